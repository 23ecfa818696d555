// Draws a flat wavefield as lit water in a tank, with its caustics on the floor and its walls standing in it.
#pragma once

#include <array>
#include <functional>

#include "app/ui/gl.hpp"
#include "app/view/camera.hpp"

namespace wt {

class WaterRenderer {
public:
    // A `live` one must keep up with the hand. Where OpenGL runs on the CPU, it then has no floor.
    explicit WaterRenderer(bool is_live);

    struct Tank {
        const Camera& camera;
        std::function<gl::Program&(gl::Program&)> use;  // with the field, the backdrop and their colours
        glm::ivec2 texels;                              // of the field
        const gl::Texture* walls;                       // see walls.frag; null if there is none
        std::array<Point, 2> wall_bounds;               // two corners of the part that they are in
        double relief, wavelength;                      // the second as a share of the longer side
    };

    void draw(const Tank& tank);

private:
    using Format = gl::Texture::Format;

    // The most along a side.
    struct Finish {
        double surface_quads, caustic_quads, caustic_texels;  // without the last two, the water is plain
        int wall_rays, wall_steps;                            // for each pixel, and for each ray
    };

    static Finish finish_for(bool is_live);
    bool is_plain() const { return finish_.caustic_quads == 0; }

    void find_slopes(const Tank& tank);
    void cast_caustics(const Tank& tank);
    void raise_walls(const Tank& tank);
    gl::Program& use_lit(gl::Program& program, const Tank& tank) const;

    Finish finish_;
    gl::Program slopes_program_{"fill.vert", "slopes.frag", "tank.glsl"},
        caustics_program_{"caustics.vert", "caustics.frag", "tank.glsl"}, surface_program_,
        stones_program_{"fill.vert", "stones.frag", "tank.glsl"};
    gl::Framebuffer target_;
    gl::Texture slopes_{Format::numbers}, caustics_{Format::number};
};

}  // namespace wt
