#include "app/physics/coast/terrain.hpp"

#include "engine/scene/keys.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

// Gentle land is raised most, but not so far that its houses become towers. It goes by steps, so that an edit seldom
// changes it.
double suited_exaggeration(double relief, double length) {
    const double wanted = relief > 0 ? std::pow(0.11 * length / relief, 0.8) : 1;
    return std::max(nearest_of({1, 1.5, 2, 3, 4, 5, 7, 10}, wanted), relief < 0.4 * length ? 1.0 : 0.0);
}

}  // namespace

double nearest_of(std::initializer_list<double> steps, double wanted) {
    const double decade = decade_of(wanted);
    return decade * *std::ranges::min_element(steps, {},
                                              [&](double step) { return std::abs(std::log(step * decade / wanted)); });
}

Terrain::Terrain(const Model& model) : grid_(model.grid()), painting_{model.painting().background} {
    std::ranges::copy_if(model.painting().marks, std::back_inserter(painting_.marks), [](const Mark& mark) {
        return mark.erases || ((mark.sets & bit(Coast::elevation)) != 0 && mark.values[Coast::built] == 0);
    });
    const Material uniform = painting_.background_at(0, 0);
    tide = uniform[Coast::tide];
    head = std::max<double>(uniform[Coast::head], tide);

    constexpr int samples = 48;
    heights = {ground_at(0, 0), ground_at(0, 0)};
    for (int row = 0; row <= samples; ++row) {
        for (int column = 0; column <= samples; ++column) {
            const double ground = ground_at(column * (grid_.nx() - 1) / samples, row * (grid_.nz() - 1) / samples);
            heights = {std::min(heights.low, ground), std::max(heights.high, ground)};
        }
    }
    datum = std::max(heights.low, 0.0);
    // As the camera squeezes a map.
    const double squeeze = grid_.is_geographic() ? std::max(std::cos(radians(grid_.centre().z)), 0.4) : 1;
    cell = Point{grid_.cell().x * squeeze, grid_.cell().z} * grid_.metres();
    length = std::max(cell.x * grid_.nx(), cell.z * grid_.nz());
    // What stands in the way of a dam's water is higher than that.
    const double top = std::max({heights.high, head > tide ? head + 1.5 * (head - datum) : 0, 0.0});
    exaggeration = suited_exaggeration(top - heights.low, length);
}

double Terrain::ground_at(int x, int z) const {
    const Material material = painting_.at(x, z);
    return material[Coast::elevation] + material[Coast::bumps];
}

double Terrain::height_at(Point offset) const {
    const auto cell_at = [](double cells, int count) { return static_cast<int>(std::clamp(cells, 0.0, count - 1.0)); };
    return std::max(tide, ground_at(cell_at(offset.x / grid_.cell().x, grid_.nx()),
                                    cell_at(offset.z / grid_.cell().z, grid_.nz())));
}

std::shared_ptr<const Terrain> terrain_of(const Model& model) {
    return model.scene().contents.derived("terrain", model.revision(),
                                          [&] { return std::make_shared<const Terrain>(model); });
}

double exaggeration_of(const Model& model) {
    return terrain_of(model)->exaggeration * std::max(model.scene().view()[key::view::relief], 0.01);
}

Relief relief_of(const Model& model) {
    const std::shared_ptr<const Terrain> terrain = terrain_of(model);
    const auto drawn = [datum = terrain->datum, rise = exaggeration_of(model) / terrain->length](double height) {
        return rise * (height - datum);
    };
    // A peak may stand between the samples.
    const double low = std::max(terrain->heights.low, terrain->tide), high = std::max(terrain->heights.high, low);
    return {{drawn(low) - 0.01, drawn(high) + 0.02}, [=](Point offset) { return drawn(terrain->height_at(offset)); }};
}

}  // namespace wt
