// Draws the wavefield over its model with OpenGL, flat, as a surface, as a map or on a globe.
#pragma once

#include "app/view/backdrop.hpp"
#include "app/view/camera.hpp"
#include "app/view/colouring.hpp"
#include "app/view/view_facet.hpp"
#include "app/view/water_renderer.hpp"

namespace wt {

class FieldRenderer {
public:
    // `is_live` is as for a WaterRenderer.
    FieldRenderer(gl::Presenter& presenter, bool is_live);

    // Into the framebuffer that is bound, which covers ImGui's display.
    void draw(const Simulation& simulation, const Scales& scales, const Camera& camera, const ColourScale& scale);

private:
    struct Frame {
        const Simulation& simulation;
        const Scales& scales;
        const Camera& camera;
        const ColourScale& scale;
        Display display;
        MapStyle map;
        Crop crop;
        glm::vec4 window;  // see fill.vert
    };

    gl::Program& use(gl::Program& program, const Frame& frame);
    void draw_surface(const Frame& frame);
    void draw_map(const Frame& frame, bool magnified);
    void draw_dots(const Frame& frame);

    gl::Presenter& presenter_;
    gl::Program flat_program_, dots_program_, map_program_;
    gl::VertexArray no_vertices_;
    Backdrop backdrop_;
    Colouring colouring_;
    gl::Texture field_, second_, world_;
    bool is_live_;
    std::optional<WaterRenderer> water_;  // made when it is first needed
};

}  // namespace wt
