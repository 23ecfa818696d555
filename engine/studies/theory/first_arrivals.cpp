// The earliest that a pulse can reach each receiver, through the medium as it is painted.
#include <fmt/format.h>

#include "engine/studies/theory/eikonal.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

// Few enough to follow a slider. A larger grid is taken in blocks of cells.
constexpr double most_nodes = 80'000;

Eikonal first_arrivals_from(const Simulation& simulation, Point source) {
    const Grid& grid = simulation.grid();
    const Crop crop{grid.cells(),
                    static_cast<int>(std::ceil(std::sqrt(static_cast<double>(grid.cells().area()) / most_nodes)))};
    std::vector<float> values(crop.pixels());
    std::vector<Material> materials(values.size());
    for (const Property& property : simulation.physics().properties()) {
        simulation.solver().read({Observable::Kind::property, property.index}, crop, values);
        for (std::size_t i = 0; i < values.size(); ++i) materials[i][property.index] = values[i];
    }
    // A block is a wall if a crack could run right across it.
    simulation.solver().read({Observable::Kind::mask}, crop, values);
    std::vector<Rock> rocks(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] * static_cast<float>(crop.block) < 0.5F) rocks[i] = rock_of(simulation.physics(), materials[i]);
    }
    return {crop.width(), crop.block * grid.spacing, rocks, source};
}

Prediction predict_first_arrivals(const Simulation& simulation) {
    const Record* source = point_pulse(simulation);
    if (source == nullptr) return not_applicable(needs_point_pulse);
    const Point from = (*source)[key::place::at];
    const auto times = simulation.now().contents.derived(
        "first arrivals", std::pair(simulation.model().revision(), from),
        [&] { return std::make_shared<const Eikonal>(first_arrivals_from(simulation, from)); });
    const double zero = peak_time(simulation, *source), period = 1 / (*source)[key::source::frequency];

    Prediction prediction{"It is where the peak of the first wave should be, however weak that is."};
    prediction.arrivals.push_back(arrival_after(zero, "first", [=](Point place) { return times->time_at(place); }));
    std::vector<Channel> receivers = tabled_receivers(simulation);
    if (const std::vector<Channel> line = first_line(simulation); !line.empty())
        receivers.push_back(std::ranges::max(line, {}, [&](const Channel& own) { return (own.at - from).length(); }));
    for (const Channel& own : receivers) {
        if (const std::optional<double> time = times->time_at(own.at); time > 0)
            prediction.findings.push_back(
                {fmt::format("First at {}", name_of(own)), Unit::second, *time, picked_time(own, zero, *time, period)});
    }
    return prediction;
}

}  // namespace

const Theory theory::first_arrivals{"first-arrivals", "First arrivals",
                                    "The earliest P wave at each receiver, through any model.", predict_first_arrivals};

}  // namespace wt
