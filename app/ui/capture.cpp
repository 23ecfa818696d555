#include "app/ui/capture.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace wt::gl {

Capture::Capture(PixelSize size) : size_(size) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
    glBufferData(GL_PIXEL_PACK_BUFFER, bytes(), nullptr, GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    fitted_.resize({size.width, size.height});
}

// It leaves OpenGL as it found it, since it may be called while ImGui is drawing.
void Capture::grab(glm::ivec4 part) {
    GLint source = 0;
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &source);
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    {
        const DrawInto into(framebuffer_, fitted_);
        const glm::ivec2 whole(size_.width, size_.height), own(part.z, part.w);
        const glm::dvec2 ratios = glm::dvec2(whole) / glm::dvec2(own);
        const glm::ivec2 fitted = glm::round(glm::dvec2(own) * std::min(ratios.x, ratios.y)),
                         margin = (whole - fitted) / 2;
        if (fitted != whole) glClear(GL_COLOR_BUFFER_BIT);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
        // Upside down, since OpenGL's first row is the lowest.
        glBlitFramebuffer(part.x, part.y, part.x + own.x, part.y + own.y, margin.x, margin.y + fitted.y,
                          margin.x + fitted.x, margin.y, GL_COLOR_BUFFER_BIT, own == whole ? GL_NEAREST : GL_LINEAR);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
    if (std::exchange(mapped_, nullptr) != nullptr) glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

std::span<const std::uint8_t> Capture::pixels() {
    if (mapped_ == nullptr) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
        mapped_ = static_cast<const std::uint8_t*>(glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes(), GL_MAP_READ_BIT));
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    }
    if (mapped_ == nullptr) throw std::runtime_error("OpenGL cannot read the picture back");
    return {mapped_, static_cast<std::size_t>(bytes())};
}

}  // namespace wt::gl
