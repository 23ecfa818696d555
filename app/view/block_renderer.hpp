// Draws a 3D wavefield with OpenGL: on the moving ground, on the faces of a cut block, or as translucent fronts.
#pragma once

#include "app/view/camera.hpp"
#include "app/view/colouring.hpp"
#include "app/view/presenter.hpp"

namespace wt {

class BlockRenderer {
public:
    // A `live` view gives up some sharpness where OpenGL runs on the CPU.
    BlockRenderer(gl::Presenter& presenter, bool live);

    // Into the framebuffer that is bound, which covers ImGui's display.
    void draw(const Simulation& simulation, const Scales& scales, const Camera& camera, const ColourScale& scale);

private:
    using Format = gl::Texture::Format;
    struct Frame {
        const Simulation& simulation;
        const Scales& scales;
        const Camera& camera;
        const ColourScale& scale;
        BlockLook look;
        Display display;
    };
    struct FaceTextures {
        gl::Texture field{Format::number}, second{Format::number}, property{Format::number};
    };

    void fetch(const Frame& frame, const std::vector<Block::Face>& faces);
    void draw_face(const Frame& frame, const Block::Face& face, const FaceTextures& textures);
    void draw_fronts(const Frame& frame);

    gl::Presenter& presenter_;
    gl::Program face_program_, fronts_program_, copy_program_;
    gl::VertexArray no_vertices_;
    gl::Framebuffer target_;
    Colouring colouring_;
    std::array<FaceTextures, 6> faces_;
    std::array<gl::Texture, 3> displacement_{gl::Texture(Format::number), gl::Texture(Format::number),
                                             gl::Texture(Format::number)};
    gl::Texture p_wave_{Format::volume}, s_wave_{Format::volume}, fronts_{Format::colour};
    bool is_live_, is_sparing_;
};

}  // namespace wt
