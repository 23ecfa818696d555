// Draws lit land with water over it, from above or as a cut block.
#pragma once

#include "app/physics/coast/standing.hpp"
#include "app/physics/coast/terrain.hpp"
#include "app/view/colouring.hpp"
#include "app/view/own_renderer.hpp"
#include "app/view/presenter.hpp"

namespace wt {

class ShoreRenderer final : public OwnRenderer {
public:
    ShoreRenderer(gl::Presenter& presenter, bool is_live);

    void draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
              const ColourScale& scale) override;
    void annotate(const Simulation& simulation, const Camera& camera, ImDrawList& list) override;

private:
    using Format = gl::Texture::Format;

    // All that the picture of the land depends on.
    struct Setting {
        std::uint64_t revision = 0;
        Crop crop;
        Staging staging{};
        int fineness = 0;  // its texels along a block of the crop
        bool operator==(const Setting&) const = default;
    };
    struct Frame {
        const Simulation& simulation;
        const Scales& scales;
        const Camera& camera;
        const ColourScale& scale;
        const Terrain& terrain;
        glm::mat4 projection;
        double swell;
        bool is_lifelike, has_floats;
    };

    Setting setting_for(const Simulation& simulation, const Camera& camera) const;
    glm::vec4 cells() const;
    glm::vec2 texel_metres(const Frame& frame) const;
    gl::Program& use(gl::Program& program, const Frame& frame);

    void survey(const Frame& frame);
    void paint_land(const Frame& frame);
    void fetch(const Frame& frame);
    void find_water(const Frame& frame);
    void find_stains(const Frame& frame);
    void draw_block(const Frame& frame);
    void draw_standing(const Frame& frame);
    void draw_floats(const Frame& frame);

    gl::Presenter& presenter_;
    bool is_live_, is_sparing_;  // the second where OpenGL runs on the CPU, too
    gl::Program land_program_{"fill.vert", "shore_land.frag", "shore.glsl"},
        water_program_{"fill.vert", "shore_water.frag", "shore.glsl"},
        stains_program_{"fill.vert", "shore_stains.frag", "shore.glsl"},
        top_program_{"shore_top.vert", "shore_top.frag", "shore.glsl"},
        sides_program_{"shore_sides.vert", "shore_sides.frag", "shore.glsl"},
        standing_program_{"shore_standing.vert", "shore_standing.frag", "shore.glsl"},
        floats_program_{"shore_floats.vert", "shore_floats.frag", "shore.glsl"};
    Colouring colouring_;
    gl::Framebuffer target_;
    gl::VertexArray no_vertices_, standing_;
    gl::Buffer corners_;
    int corner_count_ = 0;

    Setting setting_;
    gl::Texture ground_{Format::number}, brim_{Format::number}, structure_{Format::number}, manning_{Format::number},
        footing_{Format::number}, land_{Format::colour};
    gl::Texture surface_{Format::number}, field_{Format::number}, deepest_{Format::number}, fastest_{Format::number},
        water_{Format::numbers}, stains_{Format::numbers};
    gl::Texture float_x_{Format::number}, float_z_{Format::number}, velocity_x_{Format::number},
        velocity_z_{Format::number};
};

}  // namespace wt
