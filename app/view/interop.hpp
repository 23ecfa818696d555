// Lets CUDA write into an OpenGL buffer. Everything here throws a runtime_error where that cannot be done.
#pragma once

#include <functional>
#include <memory>

struct cudaGraphicsResource;

namespace wt::gl {

// Makes the GPU that drives the current OpenGL context the one that CUDA allocates on.
void use_gpu_of_context();

class SharedBuffer {
public:
    explicit SharedBuffer(unsigned buffer);

    // The buffer is mapped only while `write` runs, and OpenGL sees all that it queued.
    void fill(const std::function<void(float* pixels)>& write);

private:
    std::shared_ptr<cudaGraphicsResource> resource_;
};

}  // namespace wt::gl
