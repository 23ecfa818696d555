#include "engine/physics/tsunami/water_column.hpp"

#include <numbers>

#include "kernels/equations/tsunami.hpp"

namespace wt {
namespace {

// Solves  surface - div(share D^2 grad surface) = floor,  which divides each wave by 1 + share (k D)^2.
class Column {
public:
    Column(const Rect& cells, const Model& model) : width_(cells.width()), height_(cells.height()) {
        const Grid& grid = model.grid();
        aspect_ = grid.aspect;
        wraps_ = grid.lattice.wraps() && width_ == grid.nx();
        for (int z = cells.z0; z < cells.z1; ++z) {
            cosines_.push_back(std::cos(radians(grid.centre_of(0, std::clamp(z, 0, grid.nz() - 1)).z)));
            for (int x = cells.x0; x < cells.x1; ++x)
                depths_.push_back(
                    static_cast<float>(std::max(-model.material(x, z)[Tsunami::elevation] / grid.cell_metres(), 0.0)));
        }
    }

    // By successive over-relaxation, which needs as many sweeps as the depth has cells.
    std::vector<float> filtered(const std::vector<float>& floor, double share) const {
        const double narrowest = std::min(std::ranges::min(cosines_), aspect_);
        const double depth =
            std::min<double>(std::ranges::max(depths_) * std::sqrt(share) / narrowest, std::max(width_, height_));
        const double jacobi = 4 * depth * depth / (1 + 4 * depth * depth),
                     haste = 2 / (1 + std::sqrt(1 - jacobi * jacobi));
        std::vector<float> surface = floor;
        for (int sweep = 0; sweep < 8 + 12 * depth; ++sweep) {
            for (int z = 0; z < height_; ++z) {
                for (int x = 0; x < width_; ++x) {
                    float& own = surface[index(x, z)];
                    own += static_cast<float>(haste * (balanced(surface, floor[index(x, z)], x, z, share) - own));
                }
            }
        }
        return surface;
    }

private:
    std::size_t index(int x, int z) const { return static_cast<std::size_t>(z) * width_ + x; }

    double balanced(const std::vector<float>& surface, double floor, int x, int z, double share) const {
        double sum = cosines_[z] * floor, total = cosines_[z];
        const auto meet = [&](int other_x, int other_z, double shape) {
            if (!Rect{0, 0, width_, height_}.contains(other_x, other_z)) return;
            const double weight = share * shape * depths_[index(x, z)] * depths_[index(other_x, other_z)];
            sum += weight * surface[index(other_x, other_z)];
            total += weight;
        };
        for (const int step : {-1, 1}) {
            meet(wraps_ ? modulo(x + step, width_) : x + step, z, 1 / cosines_[z]);
            meet(x, z + step, (cosines_[z] + cosines_[std::clamp(z + step, 0, height_ - 1)]) / (2 * aspect_ * aspect_));
        }
        return sum / total;
    }

    int width_, height_;
    double aspect_ = 1;
    bool wraps_ = false;
    std::vector<double> cosines_;  // of each row's latitude
    std::vector<float> depths_;    // in cells at the equator; 0 on land
};

}  // namespace

// The first two factors of the product for cosh, and one for all the rest, come within 0.003 of it.
void smooth_by_water(Uplift& uplift, const Model& model) {
    if (uplift.cells.empty()) return;
    const Column column(uplift.cells, model);
    constexpr double first = 4 / (std::numbers::pi * std::numbers::pi), second = first / 9;
    for (const double share : {first, second, 0.5 - first - second})
        uplift.heights = column.filtered(uplift.heights, share);
}

}  // namespace wt
