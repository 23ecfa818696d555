#include "app/gl/presenter.hpp"

#include <stdexcept>

namespace wt::gl {

Presenter::Presenter(Backend backend, bool try_interop) : backend_(backend) {
    if (backend == Backend::cuda && !try_interop) problem_ = "turned off by --no-interop";
    try_sharing(use_gpu_of_context);
    reserve(std::size_t{1920} * 1080);
}

std::string_view Presenter::path() const {
    if (backend_ == Backend::cpu) return "CPU";
    return uses_interop() ? "CUDA interop" : "CUDA host copy";
}

void Presenter::try_sharing(const std::function<void()>& attempt) {
    try {
        if (uses_interop()) attempt();
    } catch (const std::runtime_error& error) {
        problem_ = error.what();
        shared_.reset();
    }
}

// Registering is slow, so the buffer only grows, and by a good margin.
void Presenter::reserve(std::size_t pixels) {
    if (pixels <= capacity_) return;
    shared_.reset();
    capacity_ = std::max(pixels, 2 * capacity_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.id());
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(capacity_ * sizeof(float)), nullptr, GL_STREAM_DRAW);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    try_sharing([&] { shared_.emplace(buffer_.id()); });
}

void Presenter::present(const Solver& solver, Layer layer, const Crop& crop, Texture& texture) {
    const glm::ivec2 size{crop.width(), crop.height()};
    reserve(crop.pixels());
    texture.resize(size);
    try_sharing([&] { shared_->fill([&](float* pixels) { solver.draw(layer, crop, pixels); }); });

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.id());
    if (!uses_interop()) {
        const auto bytes = static_cast<GLsizeiptr>(crop.pixels() * sizeof(float));
        void* pixels =
            glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
        if (pixels == nullptr) throw std::runtime_error("OpenGL cannot map its pixel buffer");
        solver.read(layer, crop, {static_cast<float*>(pixels), crop.pixels()});
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
    }
    texture.upload(size, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

}  // namespace wt::gl
