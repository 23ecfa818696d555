#include "engine/physics/tsunami/box_recorder.hpp"

#include <fmt/format.h>

#include "engine/physics/tsunami/keys.hpp"
#include "engine/studies/simulate.hpp"
#include "kernels/equations/tsunami.hpp"

namespace wt {
namespace {

// Those around the region, and two more each way: where the ocean has land, a finer grid may have sea.
Rect nodes_around(const Points& region, const Grid& grid) {
    constexpr int margin = 2;
    const double width = width_of_region(region);
    const Point middle = grid.local({region[0].x + width / 2, (region[1].x + region[1].z) / 2}),
                half{width / 2, (region[1].z - region[1].x) / 2};
    const Spot low = grid.cells_in(middle - half), high = grid.cells_in(middle + half);
    const auto before = [](float cells) { return static_cast<int>(std::floor(cells - 0.5F)); };
    const Rect nodes{before(low.x) - margin, before(low.z) - margin, before(high.x) + margin + 2,
                     before(high.z) + margin + 2};
    // The faces before the first row and column are outside the model.
    return nodes.cut_to(grid.lattice.wraps() ? Rect{nodes.x0, 1, nodes.x1, grid.nz()}
                                             : Rect{1, 1, grid.nx(), grid.nz()});
}

std::vector<float> read_round_seam(const Simulation& simulation, Observable observable, const Rect& nodes) {
    const int columns = simulation.grid().nx();
    std::vector<float> values(nodes.area()), part;
    for (int x = nodes.x0; x < nodes.x1;) {
        const int first = modulo(x, columns), width = std::min(nodes.x1 - x, columns - first);
        const Crop crop{{first, nodes.z0, first + width, nodes.z1}};
        part.resize(crop.pixels());
        simulation.solver().read(observable, crop, part);
        for (std::ptrdiff_t row = 0; row < nodes.height(); ++row)
            std::copy_n(part.begin() + row * width, width, values.begin() + row * nodes.width() + (x - nodes.x0));
        x += width;
    }
    return values;
}

// The flows of the solver lie half a step behind its heights.
void catch_up(std::vector<float>& velocities, std::size_t nodes, double lag) {
    for (std::size_t i = 0; i + nodes < velocities.size(); ++i)
        velocities[i] = std::lerp(velocities[i], velocities[i + nodes], static_cast<float>(lag));
}

}  // namespace

void check_box(const Scene& scene, const Grid& grid) {
    const Record& output = scene.table("output");
    if (!output.has(key::output::box)) return;
    const Points box = output[key::output::box];
    const Origin& origin = output.origin(key::output::box);
    const double width = width_of_region(box);
    if (width <= 0 || width >= 180 || box[1].z <= box[1].x)
        throw InputError(origin,
                         "a box is [west, east, south, north] in degrees, with south below north, and under 180° wide");
    if (!grid.contains({box[0].x, box[1].x}) || !grid.contains({box[0].z, box[1].z}))
        throw InputError(origin, "the coast box leaves the map; move it or remove it: " + grid.describe_extent());
}

BoxRecorder::BoxRecorder(const Simulation& simulation, const Points& region, std::int64_t last_step,
                         const Origin& origin)
    : nodes_(nodes_around(region, simulation.grid())),
      threshold_(static_cast<float>(simulation.now().table("output")[key::sea::threshold])) {
    constexpr double most_bytes = 1e9;
    const Grid& grid = simulation.grid();
    const Point corner = grid.centre_of(nodes_.x0, nodes_.z0);
    floor_ = {nodes_.width(), nodes_.height(), std::remainder(corner.x, 360), corner.z, grid.cell().x, grid.cell().z};
    floor_.values = read_round_seam(simulation, {Observable::Kind::property, Tsunami::elevation}, nodes_);
    record_.depth = floor_;
    const auto least = static_cast<float>(simulation.now().medium()[key::sea::least_depth]);
    for (float& value : record_.depth.values) value = value > 0 ? 0 : std::max(-value, least);
    const double deepest = std::ranges::max(record_.depth.values);
    if (deepest == 0) throw InputError(origin, "the coast box is all land on this map; widen it out to sea");

    // The fastest wave moves half a cell between frames, so they hold all that the grid does.
    const double cell = grid.cell_metres() * std::min(grid.aspect, std::cos(radians(corner.z))),
                 interval = 0.5 * cell / std::sqrt(Tsunami::gravity * deepest);
    stride_ = std::clamp<std::int64_t>(std::llround(interval / simulation.time_step()), 1,
                                       std::max<std::int64_t>(last_step, 1));
    record_.interval = static_cast<double>(stride_) * simulation.time_step();
    lag_ = 0.5 / static_cast<double>(stride_ * simulation.substeps());
    const double bytes = 3.0 * sizeof(float) * static_cast<double>(nodes_.area()) * static_cast<double>(last_step) /
                         static_cast<double>(stride_);
    if (bytes > most_bytes)
        throw InputError(origin,
                         fmt::format("the record of this box would take {}, and the limit is {}; draw a smaller "
                                     "box, or shorten the duration",
                                     format_bytes(bytes), format_bytes(most_bytes)));
    look_if_due(simulation);
}

void BoxRecorder::look_if_due(const Simulation& simulation) {
    if (simulation.step() != next_step()) return;
    const auto read = [&](int field, const Rect& cells) {
        return read_round_seam(simulation, {Observable::Kind::field, field}, cells);
    };
    const Rect faces{nodes_.x0 - 1, nodes_.z0 - 1, nodes_.x1, nodes_.z1};
    const std::vector<float> heights = read(Tsunami::height, nodes_), east = read(Tsunami::flow_x, faces),
                             south = read(Tsunami::flow_z, faces);
    // From the height that a flow moves in a step, to its volume in a second through a metre.
    const Grid& grid = simulation.grid();
    const double to_flux = grid.cell_metres() * simulation.substeps() / simulation.time_step();
    for (int z = 0, node = 0; z < nodes_.height(); ++z) {
        const double southward = grid.aspect / std::cos(radians(floor_.north - z * floor_.down));
        for (int x = 0; x < nodes_.width(); ++x, ++node) {
            const int face = (z + 1) * faces.width() + x + 1;
            const double depth = record_.depth.values[node], scale = depth > 0 ? to_flux / (2 * depth) : 0;
            record_.height.push_back(depth > 0 ? heights[node] : 0);
            record_.east.push_back(static_cast<float>(scale * (east[face - 1] + east[face])));
            record_.north.push_back(
                static_cast<float>(-scale * southward * (south[face - faces.width()] + south[face])));
            highest_ = std::max(highest_, std::abs(record_.height.back()));
        }
    }
}

OceanRecord BoxRecorder::finish() && {
    constexpr float noticeable = 0.01F;  // of the highest
    constexpr std::ptrdiff_t frames_before = 4;
    const auto nodes = static_cast<std::ptrdiff_t>(record_.nodes());
    for (std::vector<float>* velocities : {&record_.east, &record_.north}) catch_up(*velocities, nodes, lag_);
    const auto first =
        std::ranges::find_if(record_.height, [&](float own) { return std::abs(own) >= noticeable * highest_; });
    const std::ptrdiff_t quiet = std::max<std::ptrdiff_t>((first - record_.height.begin()) / nodes - frames_before, 0);
    for (std::vector<float>* values : {&record_.height, &record_.east, &record_.north})
        values->erase(values->begin(), values->begin() + quiet * nodes);
    record_.start = static_cast<double>(quiet) * record_.interval;
    return std::move(record_);
}

BoxStudy::BoxStudy(const Scene& scene, Backend backend, const Points& region)
    : Study(1),
      simulation_(scene, backend),
      steps_(steps_until(simulation_, scene.duration())),
      recorder_(simulation_, region, steps_) {}

void BoxStudy::take_steps(std::int64_t steps) {
    for (const std::int64_t end = simulation_.step() + steps; simulation_.step() < end;) {
        simulation_.advance(std::min(end, recorder_.next_step()) - simulation_.step());
        recorder_.look_if_due(simulation_);
    }
}

}  // namespace wt
