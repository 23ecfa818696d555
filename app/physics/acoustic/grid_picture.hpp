// A picture of arrays over the grid, coloured on the host.
#pragma once

#include <span>

#include "app/ui/axes.hpp"
#include "app/ui/gl.hpp"
#include "engine/model/grid.hpp"

namespace wt {

class GridPicture {
public:
    // `colour_of` is given the index of a cell. A large grid is sampled down to what a screen can show.
    template <class ColourOf>
    void paint(const Grid& grid, ColourOf colour_of) {
        const int block = std::max(grid.nx(), grid.nz()) / 2048 + 1;
        const glm::ivec2 size{std::max(grid.nx() / block, 1), std::max(grid.nz() / block, 1)};
        pixels_.clear();
        for (int row = 0; row < size.y; ++row) {
            for (int column = 0; column < size.x; ++column)
                pixels_.push_back(colour_of((static_cast<std::size_t>(row) * grid.nx() + column) * block));
        }
        texture_.upload(size, pixels_.data());
        covered_ = Point{1.0 * size.x, 1.0 * size.y} * (block * grid.spacing);
    }

    bool empty() const { return pixels_.empty(); }
    // The part that two axes, in metres, span.
    void draw(const ui::AxisMap& across, const ui::AxisMap& down) const;

private:
    gl::Texture texture_{gl::Texture::Format::colour};
    std::vector<ImU32> pixels_;
    Point covered_;
};

// The magnitude that all but a share of the values stay under; never quite zero.
float usual_peak(std::span<const float> values, double share);

// The value under the pointer, if that is in a picture with these axes.
std::optional<float> value_at_pointer(std::span<const float> values, const Grid& grid, const ui::AxisMap& across,
                                      const ui::AxisMap& down);

inline ImRect area_of(const ui::AxisMap& across, const ui::AxisMap& down) {
    return {across.first_pixel, down.first_pixel, across.last_pixel, down.last_pixel};
}

}  // namespace wt
