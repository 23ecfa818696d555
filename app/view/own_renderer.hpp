// What draws the picture of a physics that is more than a field over a backdrop.
#pragma once

#include "app/view/camera.hpp"
#include "app/view/palette.hpp"
#include "engine/sim/scales.hpp"

namespace wt {

class OwnRenderer {
public:
    virtual ~OwnRenderer() = default;

    // Into the framebuffer that is bound, which covers ImGui's display.
    virtual void draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
                      const ColourScale& scale) = 0;
    // Over that picture, and under the usual markers.
    virtual void annotate(const Simulation& simulation, const Camera& camera, ImDrawList& list) = 0;
};

}  // namespace wt
