#include "app/gl/interop.hpp"

#if WT_HAS_CUDA
#include <glad/gl.h>
// After glad, which stands in for the system's GL header.
#include <cuda_gl_interop.h>

#include <memory>

#include "kernels/cuda/check.hpp"

namespace wt::gl {

using cuda::check;

void use_gpu_of_context() {
    unsigned count = 0;
    int device = 0;
    check(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll), "looking for the GPU that draws the window");
    if (count == 0) throw std::runtime_error("OpenGL does not run on an NVIDIA GPU");
    check(cudaSetDevice(device), "choosing the GPU");
}

SharedBuffer::SharedBuffer(unsigned buffer) {
    check(cudaGraphicsGLRegisterBuffer(&resource_, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
          "registering the pixel buffer");
}

SharedBuffer::~SharedBuffer() { cudaGraphicsUnregisterResource(resource_); }

void SharedBuffer::fill(const std::function<void(float*)>& write) {
    check(cudaGraphicsMapResources(1, &resource_), "mapping the pixel buffer");
    const auto unmap = [](cudaGraphicsResource* resource) { cudaGraphicsUnmapResources(1, &resource); };
    const std::unique_ptr<cudaGraphicsResource, decltype(unmap)> mapping(resource_, unmap);
    void* pixels = nullptr;
    std::size_t bytes = 0;
    check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource_), "finding the pixel buffer");
    write(static_cast<float*>(pixels));
}

}  // namespace wt::gl

#else
#include <stdexcept>

// NOLINTBEGIN: a build without CUDA can share nothing.
namespace wt::gl {

void use_gpu_of_context() { throw std::runtime_error("this build has no CUDA back end"); }
SharedBuffer::SharedBuffer(unsigned) { use_gpu_of_context(); }
SharedBuffer::~SharedBuffer() = default;
void SharedBuffer::fill(const std::function<void(float*)>&) { use_gpu_of_context(); }

}  // namespace wt::gl
   // NOLINTEND
#endif
