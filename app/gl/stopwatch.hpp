// Times the GPU's work without waiting for it.
#pragma once

#include "app/gl/objects.hpp"

namespace wt::gl {

class Stopwatch {
public:
    // Returns the seconds between the last start and stop, which the GPU has long passed; 0 at first.
    double start() {
        GLuint64 nanoseconds = 0;
        if (std::exchange(has_run_, true)) glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
        glBeginQuery(GL_TIME_ELAPSED, query_.id());
        return 1e-9 * static_cast<double>(nanoseconds);
    }
    static void stop() { glEndQuery(GL_TIME_ELAPSED); }

private:
    Object<glGenQueries, glDeleteQueries> query_;
    bool has_run_ = false;
};

}  // namespace wt::gl
