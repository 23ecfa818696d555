#include "app/view/interop.hpp"

#if WT_HAS_CUDA
#include <glad/gl.h>
// After glad, which stands in for the system's GL header.
#include <cuda_gl_interop.h>

#include "kernels/cuda/check.hpp"

namespace wt::gl {

using cuda::check;

void use_gpu_of_context() {
    unsigned count = 0;
    int device = 0;
    check(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll), "looking for the GPU that draws the window");
    if (count == 0) throw std::runtime_error("OpenGL does not run on an NVIDIA GPU");
    use_gpu(device);
}

SharedBuffer::SharedBuffer(unsigned buffer) {
    cudaGraphicsResource* resource = nullptr;
    check(cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
          "registering the pixel buffer");
    resource_.reset(resource, cudaGraphicsUnregisterResource);
}

void SharedBuffer::fill(const std::function<void(float*)>& write) {
    cudaGraphicsResource* resource = resource_.get();
    check(cudaGraphicsMapResources(1, &resource), "mapping the pixel buffer");
    const auto unmap = [](cudaGraphicsResource* mapped) { cudaGraphicsUnmapResources(1, &mapped); };
    const std::unique_ptr<cudaGraphicsResource, decltype(unmap)> mapping(resource, unmap);
    void* pixels = nullptr;
    std::size_t bytes = 0;
    check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource), "finding the pixel buffer");
    write(static_cast<float*>(pixels));
}

}  // namespace wt::gl

#else
#include <stdexcept>

// NOLINTBEGIN: a build without CUDA can share nothing.
namespace wt::gl {

void use_gpu_of_context() { throw std::runtime_error("this build has no CUDA back end"); }
SharedBuffer::SharedBuffer(unsigned) { use_gpu_of_context(); }
void SharedBuffer::fill(const std::function<void(float*)>&) { use_gpu_of_context(); }

}  // namespace wt::gl
   // NOLINTEND
#endif
