// Drawing with no window and no display.
#pragma once

#include <memory>

#include "app/ui/gl.hpp"

namespace wt::gl {

// An OpenGL 3.3 context through EGL, current on this thread for as long as it lives.
class OffscreenContext {
public:
    OffscreenContext();

private:
    std::unique_ptr<void, void (*)(void*)> display_;
};

// A framebuffer that is bound on construction.
class OffscreenTarget {
public:
    explicit OffscreenTarget(glm::ivec2 size);

private:
    Framebuffer framebuffer_;
    Renderbuffer colour_, depth_;
};

}  // namespace wt::gl
