#include "engine/studies/imaging/working_model.hpp"

#include <cmath>
#include <numeric>

#include "engine/scene/imaging_keys.hpp"

namespace wt {
namespace {

// Blurs down the columns and gives them back as rows, so that twice over it blurs both ways.
std::vector<float> blurred_and_turned(const std::vector<float>& values, int width, double deviation) {
    const int height = static_cast<int>(values.size()) / width;
    const int reach = static_cast<int>(std::min(4 * deviation + 0.5, 4.0 * height));
    std::vector<double> bell;
    for (int i = -reach; i <= reach; ++i) bell.push_back(i == 0 ? 1 : std::exp(-0.5 * std::pow(i / deviation, 2)));
    const double total = std::accumulate(bell.begin(), bell.end(), 0.0);

    std::vector<float> turned(values.size());
#pragma omp parallel for
    for (int z = 0; z < height; ++z) {
        std::vector<double> sums(width);
        for (int i = -reach; i <= reach; ++i) {
            const int place = modulo(z + i, 2 * height), row = std::min(place, 2 * height - 1 - place);
            const float* from = &values[static_cast<std::size_t>(row) * width];
#pragma omp simd
            for (int x = 0; x < width; ++x) sums[x] += bell[i + reach] * from[x];
        }
        for (int x = 0; x < width; ++x)
            turned[static_cast<std::size_t>(x) * height + z] = static_cast<float>(sums[x] / total);
    }
    return turned;
}

}  // namespace

std::vector<float> blurred(const std::vector<float>& values, int width, double deviation) {
    const int height = static_cast<int>(values.size()) / width;
    return blurred_and_turned(blurred_and_turned(values, width, deviation), height, deviation);
}

std::vector<float> true_speeds(const Simulation& simulation) {
    return simulation.read({Observable::Kind::property, simulation.physics().properties().front().index});
}

double imaging_blur(const Model& model) {
    const Scene& scene = model.scene();
    const Record& imaging = scene.table("imaging");
    if (imaging.has(key::imaging::smooth)) return imaging[key::imaging::smooth];
    if (imaging_kind(scene) == ImagingKind::fwi || scene.sources().empty()) return rounded(model.grid().size.z / 10, 2);
    return rounded(background_speed(scene) / scene.sources().front()[key::source::frequency] / 3, 2);
}

std::vector<float> working_speeds(const Simulation& simulation) {
    const Grid& grid = simulation.grid();
    const auto scale = static_cast<float>(simulation.now().table("imaging")[key::imaging::scale]);
    std::vector<float> values = true_speeds(simulation);
    for (float& value : values) value = 1 / value;
    values = blurred(values, grid.nx(), imaging_blur(simulation.model()) / grid.spacing);
    for (float& value : values) value = scale / value;
    return values;
}

}  // namespace wt
