#include "app/ui/picture.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <stdexcept>

namespace wt {

std::string to_png(const Picture& picture) {
    const int channels = picture.is_transparent ? 4 : 3;
    std::vector<std::uint8_t> rgb(picture.bytes.size() / 4 * channels);
    for (std::size_t i = 0; i < picture.bytes.size() / 4; ++i) {
        std::copy_n(&picture.bytes[4 * i], channels, &rgb[channels * i]);
        const int alpha = picture.is_transparent ? picture.bytes[4 * i + 3] : 0;
        for (std::size_t own = 4 * i; alpha > 0 && own < 4 * i + 3; ++own)
            rgb[own] = static_cast<std::uint8_t>(std::min(255, (255 * rgb[own] + alpha / 2) / alpha));
    }
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &png, picture.size.width, picture.size.height, channels, rgb.data(), 0) == 0)
        throw std::runtime_error("cannot encode the picture");
    return png;
}

}  // namespace wt
