#include "app/view/zoomed_scale.hpp"

#include "engine/sim/map_rule.hpp"

namespace wt {

double zoomed_clip(const Simulation& simulation, const Camera& camera, double usual) {
    const Record& view = simulation.now().view();
    const double weight = std::clamp(std::log(view[key::view::zoom] / 1.2) / std::log(2.5), 0.0, 1.0);
    const Grid& grid = simulation.grid();
    const Spot first = grid.cells_in(camera.window()[0]), last = grid.cells_in(camera.window()[1]);
    const Rect cells = Rect{static_cast<int>(first.x), static_cast<int>(first.z), static_cast<int>(last.x) + 1,
                            static_cast<int>(last.z) + 1}
                           .cut_to(grid.cells());
    if (weight == 0 || cells.empty()) return usual;

    const Crop crop{cells, std::max(cells.width(), cells.height()) / 96 + 1};
    std::vector<float> peaks(crop.pixels());
    simulation.solver().read(root_of_map(), crop, peaks);
    std::erase_if(peaks, [&](float peak) { return !(peak > usual / 100); });
    // A few cells at the front of the wave say little.
    const double certainty =
        std::min(1.0, 20.0 * static_cast<double>(peaks.size()) / static_cast<double>(crop.pixels()));
    if (peaks.empty()) return usual;
    const auto high = peaks.begin() + std::ssize(peaks) * 4 / 5;
    std::ranges::nth_element(peaks, high);
    return usual * std::pow(*high / usual, weight * certainty);
}

}  // namespace wt
