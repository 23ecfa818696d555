#include "app/ui/picture.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <stdexcept>

namespace wt {

std::string to_png(const Picture& picture) {
    std::vector<std::uint8_t> rgb(picture.bytes.size() / 4 * 3);
    for (std::size_t i = 0; i < rgb.size() / 3; ++i) std::copy_n(&picture.bytes[4 * i], 3, &rgb[3 * i]);
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &png, picture.size.width, picture.size.height, 3, rgb.data(), 0) == 0)
        throw std::runtime_error("cannot encode the picture");
    return png;
}

}  // namespace wt
