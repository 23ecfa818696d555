#include "app/video/cross_fade.hpp"

#include <algorithm>
#include <cmath>

#include "engine/scene/easing.hpp"

namespace wt {

int CrossFade::affordable(int frames, PixelSize size) {
    constexpr double most_bytes = 5e8;
    return std::min(frames, std::max(1, static_cast<int>(most_bytes / (4.0 * size.width * size.height))));
}

void CrossFade::fade_from(int index, Picture& picture) const {
    mix(index, 1 - (index + 1.0) / (frames() + 1), picture);
}

void CrossFade::fade_to(int index, Picture& picture) const {
    mix(index, (index + 1.0) / std::max(frames(), 1), picture);
}

void CrossFade::mix(int index, double share, Picture& picture) const {
    if (index < 0 || index >= frames()) return;
    const auto weight = static_cast<unsigned>(std::lround(256 * eased(share, Ease::smooth)));
    std::ranges::transform(picture.bytes, kept_[index].bytes, picture.bytes.begin(), [=](unsigned own, unsigned kept) {
        return static_cast<std::uint8_t>((own * (256 - weight) + kept * weight + 128) / 256);
    });
}

}  // namespace wt
