// Draws the wavefield over its model with OpenGL, flat or as a surface.
#pragma once

#include "app/gl/presenter.hpp"
#include "app/view/camera.hpp"
#include "app/view/palette.hpp"
#include "engine/run/scales.hpp"

namespace wt {

// The layer that the scene's view shows.
Layer shown_layer(const Simulation& simulation);

class FieldRenderer {
public:
    explicit FieldRenderer(gl::Presenter& presenter);

    // Into the framebuffer that is bound, which covers ImGui's display.
    void draw(const Simulation& simulation, const Scales& scales, const Camera& camera, const ColourScale& scale);

private:
    struct BackdropKey {
        std::uint64_t revision = 0;
        Crop crop;
        glm::ivec2 size{};
        std::string property;
        double strength = 0;
        bool operator==(const BackdropKey&) const = default;
    };

    void update_backdrop(const Simulation& simulation, const Scales& scales, const BackdropKey& key);
    gl::Program& use(gl::Program& program, const Record& view, const ColourScale& scale);

    gl::Presenter& presenter_;
    gl::Program backdrop_program_, flat_program_, surface_program_;
    gl::VertexArray no_vertices_;
    gl::Framebuffer backdrop_target_;
    gl::Texture field_, property_, walls_, damping_, backdrop_, palette_;
    BackdropKey backdrop_key_;
    int most_quads_;
};

}  // namespace wt
