// Carries a solver's picture into a texture, through a pixel buffer, by the best of three ways.
#pragma once

#include <optional>
#include <string>

#include "app/ui/gl.hpp"
#include "app/view/interop.hpp"
#include "kernels/solver.hpp"

namespace wt::gl {

class Presenter {
public:
    // Make it before any solver, because it chooses the GPU.
    Presenter(Backend backend, bool try_interop);

    struct Picture {
        Observable observable;
        Crop crop;
        Texture* texture;
        glm::ivec3 size;            // of the texture, which has as many texels as the crop has pixels
        std::optional<int> column;  // or else is wider, and takes the crop from this column on
        bool is_absolute = false;   // nothing is subtracted from it
    };
    void present(const Solver& solver, std::span<const Picture> pictures);
    // Of a flat model with so many `columns`. Round the globe, the crop may start a whole number of blocks before the
    // first, among the last.
    void present(const Solver& solver, int columns, Observable observable, const Crop& crop, Texture& texture);

    // Until this is null again, waves are shown less those of another solver on the same grid.
    void subtract(const Solver* other) { subtrahend_ = other; }
    bool is_subtracting() const { return subtrahend_ != nullptr; }

    // "CUDA interop", "CUDA host copy" or "CPU"
    std::string_view path() const;
    // Why CUDA's pictures go through the host; empty if they do not.
    const std::string& interop_problem() const { return problem_; }

private:
    bool uses_interop() const { return backend_ == Backend::cuda && problem_.empty(); }
    bool subtracts(const Picture& picture) const;
    void read(const Solver& solver, const Picture& picture, std::span<float> pixels) const;
    void reserve(std::size_t pixels);
    void try_sharing(const std::function<void()>& attempt);

    Backend backend_;
    const Solver* subtrahend_ = nullptr;
    std::string problem_;
    Buffer buffer_;
    std::size_t capacity_ = 0;
    std::optional<SharedBuffer> shared_;
};

}  // namespace wt::gl
