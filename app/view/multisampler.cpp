#include "app/view/multisampler.hpp"

#include <array>
#include <utility>

#include "app/view/colouring.hpp"

namespace wt {

bool Multisampler::prepare(glm::ivec2 size) {
    // In a larger picture the steps of an edge are too small to see, and the samples would take gigabytes.
    constexpr int samples = 4, most_pixels = 4096 * 4096;
    if (size.x * size.y > most_pixels) return false;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sampled_.id());
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    };
    if (std::exchange(size_, size) != size) {
        attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        resolved_.resize(size);
    }
    return glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void Multisampler::draw(const ImRect& area, const std::function<void()>& draw) {
    const glm::ivec4 whole = pixels_of({{}, ImGui::GetIO().DisplaySize}), part = pixels_of(area);
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    if (!prepare({whole.z, whole.w})) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        return draw();
    }
    glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{}.data());
    glClear(GL_DEPTH_BUFFER_BIT);
    draw();

    const glm::ivec4 corners{part.x, part.y, part.x + part.z, part.y + part.w};
    {
        const gl::DrawInto into(resolving_, resolved_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_.id());
        glBlitFramebuffer(corners.x, corners.y, corners.z, corners.w, corners.x, corners.y, corners.z, corners.w,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    set_viewport(area);
    gl::blend_over();
    glBindVertexArray(no_vertices_.id());
    copy_program_.use().set("field", resolved_).set("window", glm::vec4(corners) / glm::vec4(size_, size_));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace wt
