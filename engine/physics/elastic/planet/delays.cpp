#include "engine/physics/elastic/planet/delays.hpp"

#include "engine/base/parallel.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

// The painted speeds over the planet's own, on a lattice that is coarse enough to make again at each touch of a brush.
class SpeedRatios {
public:
    SpeedRatios(const Planet& planet, const Model& model, const std::vector<Mark>& marks)
        : grid_(model.grid()),
          stride_(std::max(1, static_cast<int>(planet.radius() / 160 / grid_.spacing))),
          width_(grid_.nx() / stride_ + 1),
          ratios_(static_cast<std::size_t>(width_) * (grid_.nz() / stride_ + 1), {1, 1}) {
        for (const Mark& mark : marks) {
            const Rect cells = mark.bounds.cut_to(grid_.cells());
            for (int z = (cells.z0 + stride_ - 1) / stride_ * stride_; z < cells.z1; z += stride_) {
                for (int x = (cells.x0 + stride_ - 1) / stride_ * stride_; x < cells.x1; x += stride_) {
                    if (const float share = mark.coverage(x, z); share > 0) paint(planet, mark, share, x, z);
                }
            }
        }
    }

    double step() const { return stride_ * grid_.spacing; }
    float at(Point place, Wave wave) const {
        const Rect cell = grid_.cell_at(place + Point{0.5, 0.5} * (step() - grid_.spacing));
        return ratios_[index_of(cell.x0, cell.z0)][static_cast<std::size_t>(wave)];
    }

private:
    std::size_t index_of(int x, int z) const { return static_cast<std::size_t>(z / stride_) * width_ + x / stride_; }

    void paint(const Planet& planet, const Mark& mark, float share, int x, int z) {
        const PlanetLevel own = planet.at((grid_.centre_of(x, z) - planet.centre).length());
        const bool empties = mark.erases || ((mark.sets & bit(Elastic::density)) != 0 &&
                                             mark.values[Elastic::density] < Elastic::lightest);
        for (const auto& [wave, property, speed] : {std::tuple(0, Elastic::vp, own.vp), {1, Elastic::vs, own.vs}}) {
            if (speed == 0 || (!empties && (mark.sets & bit(property)) == 0)) continue;
            float& ratio = ratios_[index_of(x, z)][wave];
            ratio = std::lerp(ratio, empties ? 0 : mark.values[property] / static_cast<float>(speed), share);
        }
    }

    Grid grid_;
    int stride_, width_;
    std::vector<std::array<float, 2>> ratios_;
};

std::vector<Mark> marks_over_planet(const Model& model) {
    const auto shapes = model.scene().shapes();
    Painting painting;
    for (auto shape = std::ranges::find_if(shapes, is_planet) + 1; shape != shapes.end(); ++shape)
        model.physics().medium().paint_shape(*shape, model.scene(), model.grid(), painting);
    return std::move(painting.marks);
}

// Returns false if the ray meets what its wave cannot cross.
bool delay(Ray& ray, int side, const Earthquake& earthquake, const SpeedRatios& ratios) {
    constexpr float slowest = 0.05F;
    Point from = earthquake.focus;
    float before = 0, lost = 0;
    for (RayPoint& point : ray.path) {
        const Point to = earthquake.place_of(point, side);
        const int pieces = static_cast<int>((to - from).length() / ratios.step()) + 1;
        for (int i = 0; i < pieces; ++i) {
            const float ratio = ratios.at(between(from, to, (i + 0.5) / pieces), point.wave);
            if (ratio < slowest) return false;
            lost += (point.time - before) / static_cast<float>(pieces) * (1 / ratio - 1);
        }
        from = to;
        before = point.time;
        point.time += lost;
    }
    return true;
}

std::vector<Branch> delayed(const std::vector<Branch>& branches, int side, const Earthquake& earthquake,
                            const SpeedRatios& ratios) {
    std::vector<Branch> result;
    for (const Branch& branch : branches) {
        result.emplace_back();
        for (Ray ray : branch) {
            if (delay(ray, side, earthquake, ratios)) {
                result.back().push_back(std::move(ray));
            } else {
                result.emplace_back();
            }
        }
    }
    std::erase_if(result, [](const Branch& branch) { return branch.size() < 2; });
    return result;
}

}  // namespace

bool delay_rays(Earthquake& earthquake, const Model& model) {
    const std::vector<Mark> marks = marks_over_planet(model);
    if (marks.empty()) return false;
    const SpeedRatios ratios(*earthquake.planet, model, marks);
    for_each_in_parallel(2 * earthquake.phases.size(), [&](std::size_t i) {
        auto& branches = earthquake.phases[i / 2].sides[i % 2];
        branches = std::make_shared<const std::vector<Branch>>(
            delayed(*branches, static_cast<int>(i % 2), earthquake, ratios));
    });
    return true;
}

}  // namespace wt
