#include "tests/app/image.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace wt::test {

bool is_vivid(Rgb colour) {
    return std::max({colour.r, colour.g, colour.b}) - std::min({colour.r, colour.g, colour.b}) > 95;
}

std::vector<Pixel> Image::find(const Rect& part, const std::function<bool(Rgb)>& test) const {
    const Rect area = part.cut_to(whole());
    std::vector<Pixel> found;
    for (int y = area.z0; y < area.z1; ++y) {
        for (int x = area.x0; x < area.x1; ++x) {
            if (test(at({x, y}))) found.push_back({x, y});
        }
    }
    return found;
}

Image read_png(const std::filesystem::path& path) {
    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(path.c_str(), &image.width, &image.height, nullptr, 3), stbi_image_free);
    if (!bytes) throw std::runtime_error(path.string() + " is not a picture");
    for (const stbi_uc* rgb = bytes.get(); image.pixels.size() < image.whole().area(); rgb += 3)
        image.pixels.push_back({rgb[0], rgb[1], rgb[2]});
    return image;
}

Rect bounds_of(const std::vector<Pixel>& pixels) {
    Rect bounds;
    for (const Pixel pixel : pixels) bounds = bounds.joined({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
    return bounds;
}

Pixel within(const Rect& rect, double across, double down) {
    return {rect.x0 + static_cast<int>(std::lround(across * rect.width())),
            rect.z0 + static_cast<int>(std::lround(down * rect.height()))};
}

Rect paper_in(const Image& image) {
    // Type and the colour bar have white in them too, but never in long runs.
    constexpr int long_run = 60;
    Rect paper;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0, run = 0; x < image.width; ++x) {
            const Rgb colour = image.at({x, y});
            run = std::min({colour.r, colour.g, colour.b}) > 235 ? run + 1 : 0;
            if (run >= long_run) paper = paper.joined({x + 1 - run, y, x + 1, y + 1});
        }
    }
    return paper;
}

}  // namespace wt::test
