// Reads pictures back from OpenGL, without waiting for it until they are wanted.
#pragma once

#include "app/ui/gl.hpp"
#include "app/ui/picture.hpp"

namespace wt::gl {

class Capture {
public:
    explicit Capture(PixelSize size);

    PixelSize size() const { return size_; }
    // Part of the framebuffer that is being drawn: left, bottom, width and height. If that has another size, it is
    // fitted into the middle.
    void grab(glm::ivec4 part);
    // What was last grabbed. Any thread may read it, until the next grab.
    std::span<const std::uint8_t> pixels();
    // A copy of that, in the memory of `picture`.
    Picture take(Picture picture = {}) { return picture_of(size_, pixels(), std::move(picture)); }

private:
    GLsizeiptr bytes() const { return GLsizeiptr{4} * size_.width * size_.height; }

    PixelSize size_;
    Framebuffer framebuffer_;
    Texture fitted_{Texture::Format::colour};
    Buffer buffer_;
    const std::uint8_t* mapped_ = nullptr;
};

}  // namespace wt::gl
