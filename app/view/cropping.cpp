#include "app/view/cropping.hpp"

#include "app/view/colouring.hpp"

namespace wt {
namespace {

// Blocks keep their place as the view pans, so nothing shimmers. Across the seam of a globe, x0 is negative.
Rect cells_in_view(const Camera& camera, const Grid& grid, int block) {
    const auto [from, to] = camera.window();
    const auto edge = [&](float cells, int margin) { return (static_cast<int>(cells) / block + margin) * block; };
    const Spot first = grid.cells_in(from), last = grid.cells_in(to);
    const Rect wanted{edge(first.x, -2), edge(first.z, -2), edge(last.x, 3), edge(last.z, 3)};
    Rect cells = wanted.cut_to(grid.cells());
    if (cells.empty()) return {0, 0, 1, 1};
    if (from.x >= 0 || !camera.is_round_the_world()) return cells;
    return wanted.width() < grid.nx() ? Rect{wanted.x0, cells.z0, cells.x1, cells.z1}
                                      : Rect{0, cells.z0, grid.nx(), cells.z1};
}

}  // namespace

int largest_detail() { return std::min(4096, gl::Texture::largest_side()); }

Crop crop_for(const Camera& camera, const Grid& grid) {
    const double cell_pixels = pixels_per_texel(camera, grid, {});
    int block = static_cast<int>(std::clamp(std::ceil(0.98 / cell_pixels), 1.0, 1e6));
    if (camera.is_orbiting())
        return {grid.cells(), std::max(block, std::max(grid.nx(), grid.nz()) / largest_detail() + 1)};
    for (const int most = gl::Texture::largest_side();; ++block) {
        const Crop crop{cells_in_view(camera, grid, block), block};
        if (std::max(crop.width(), crop.height()) <= most) return crop;
    }
}

double pixels_per_texel(const Camera& camera, const Grid& grid, const Crop& crop) {
    return grid.spacing * crop.block * camera.pixels_per_metre() * pixel_ratio();
}

glm::vec4 window_of(const Camera& camera, const Grid& grid, const Crop& crop) {
    const glm::dvec2 corner(crop.cells.x0, crop.cells.z0),
        cells = glm::dvec2(crop.width(), crop.height()) * double(crop.block);
    const auto uv = [&](double x, double z) {
        return (glm::dvec2(x / grid.cell().x, z / grid.cell().z) - corner) / cells;
    };
    const auto [from, to] = camera.window();
    return {uv(from.x, to.z), uv(to.x, from.z)};
}

}  // namespace wt
