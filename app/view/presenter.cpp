#include "app/view/presenter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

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

bool Presenter::subtracts(const Picture& picture) const {
    const Observable observable = picture.observable;
    return is_subtracting() && !picture.is_absolute && observable.kind != Observable::Kind::property &&
           observable.kind != Observable::Kind::mask && !observable.has_gaps;
}

void Presenter::read(const Solver& solver, const Picture& picture, std::span<float> pixels) const {
    if (!subtracts(picture)) return solver.read(picture.observable, picture.crop, pixels);
    std::vector<float> own(pixels.size()), other(pixels.size());
    solver.read(picture.observable, picture.crop, own);
    subtrahend_->read(picture.observable, picture.crop, other);
    std::ranges::transform(own, other, pixels.begin(), std::minus());
}

void Presenter::present(const Solver& solver, std::span<const Picture> pictures) {
    // Each has a place of its own in the buffer.
    const auto for_each = [&](const auto& use) {
        std::size_t offset = 0;
        for (const Picture& picture : pictures) use(picture, std::exchange(offset, offset + picture.crop.pixels()));
        return offset;
    };
    const std::size_t total = for_each([](const Picture& picture, std::size_t /*offset*/) {
        if (picture.texture->target() == GL_TEXTURE_2D) picture.texture->resize(picture.size);
    });
    reserve(total);
    try_sharing([&] {
        shared_->fill([&](float* pixels) {
            for_each([&](const Picture& picture, std::size_t offset) {
                Crop crop = picture.crop;
                solver.draw(picture.observable, crop, pixels + offset);
                crop.subtracts = subtracts(picture);
                if (crop.subtracts) subtrahend_->draw(picture.observable, crop, pixels + offset);
            });
        });
    });

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.id());
    if (!uses_interop()) {
        auto* pixels = static_cast<float*>(glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0,
                                                            static_cast<GLsizeiptr>(total * sizeof(float)),
                                                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
        if (pixels == nullptr) throw std::runtime_error("OpenGL cannot map its pixel buffer");
        for_each([&](const Picture& picture, std::size_t offset) {
            read(solver, picture, {pixels + offset, picture.crop.pixels()});
        });
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
    }
    for_each([](const Picture& picture, std::size_t offset) {
        const auto* pixels = reinterpret_cast<const void*>(offset * sizeof(float));
        picture.column ? picture.texture->upload_columns(*picture.column, picture.crop.width(), pixels)
                       : picture.texture->upload_voxels(picture.size, pixels);
    });
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Presenter::present(const Solver& solver, int columns, Observable observable, const Crop& crop, Texture& texture) {
    const glm::ivec3 size{crop.width(), crop.height(), 1};
    if (crop.cells.x0 >= 0) return present(solver, std::array{Picture{observable, crop, &texture, size}});
    Crop west = crop, east = crop;
    west.cells.x0 += columns;
    west.cells.x1 = columns;
    east.cells.x0 = 0;
    present(solver, std::array{Picture{observable, west, &texture, size, 0},
                               Picture{observable, east, &texture, size, west.width()}});
}

}  // namespace wt::gl
