// Smooths the edges of what is drawn in three dimensions, whatever framebuffer it is for.
#pragma once

#include <functional>

#include "app/ui/gl.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

class Multisampler {
public:
    // Lays what `draw` draws within `area` over the framebuffer that is bound, which covers ImGui's display.
    void draw(const ImRect& area, const std::function<void()>& draw);

private:
    // Returns whether OpenGL has room for it. The framebuffer is then bound.
    bool prepare(glm::ivec2 size);

    gl::Framebuffer sampled_, resolving_;
    gl::Renderbuffer colour_, depth_;
    gl::Texture resolved_{gl::Texture::Format::colour};
    gl::Program copy_program_{"fill.vert", "copy.frag"};
    gl::VertexArray no_vertices_;
    glm::ivec2 size_{};
};

}  // namespace wt
