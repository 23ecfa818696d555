// Times the GPU's work without waiting for it.
#pragma once

#include <utility>

#include "app/ui/gl.hpp"

namespace wt::gl {

class Stopwatch {
public:
    template <class Draw>
    void time(Draw draw) {
        if (!is_on) return draw();
        GLuint64 nanoseconds = 0;
        if (std::exchange(has_run_, true)) glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
        seconds_ = 1e-9 * static_cast<double>(nanoseconds);
        glBeginQuery(GL_TIME_ELAPSED, query_.id());
        draw();
        glEndQuery(GL_TIME_ELAPSED);
    }
    // Of the time before the last.
    double seconds() const { return seconds_; }

    bool is_on = false;

private:
    Object<glGenQueries, glDeleteQueries> query_;
    bool has_run_ = false;
    double seconds_ = 0;
};

}  // namespace wt::gl
