// Frames that are kept in order to be mixed into others.
#pragma once

#include <vector>

#include "app/ui/picture.hpp"

namespace wt {

class CrossFade {
public:
    // As many frames as are wanted, or as fit its memory.
    static int affordable(int frames, PixelSize size);

    void keep(Picture picture) { kept_.push_back(std::move(picture)); }
    int frames() const { return static_cast<int>(kept_.size()); }

    // These mix a kept frame into one that stands at the same place of the fade, and do nothing outside it. The first
    // starts near the kept frames, and the second ends at the last of them.
    void fade_from(int index, Picture& picture) const;
    void fade_to(int index, Picture& picture) const;

private:
    void mix(int index, double share, Picture& picture) const;

    std::vector<Picture> kept_;
};

}  // namespace wt
