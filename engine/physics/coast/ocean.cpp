#include "engine/physics/coast/ocean.hpp"

#include <fmt/format.h>

#include <deque>

#include "engine/base/sphere.hpp"
#include "engine/files/ocean_record.hpp"
#include "engine/model/complete.hpp"
#include "engine/physics/coast/edge_waves.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/sources.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/scene/attachments.hpp"
#include "kernels/flood/gates.hpp"

namespace wt {
namespace {

struct Ocean : OceanRecord {
    // For each node, itself or the nearest in the sea: where a coarse model has land, a fine one may have a bay.
    std::vector<int> sea_nodes;
    double peak = 0;
};

// A value between nodes or frames is a weighted sum of four.
using Blend = std::array<std::pair<int, double>, 4>;

std::vector<int> nearest_sea_nodes(const GeoGrid& depth) {
    std::vector<int> nearest(depth.values.size(), -1);
    std::deque<int> front;
    for (int node = 0; node < std::ssize(nearest); ++node) {
        if (depth.values[node] > 0) front.push_back(nearest[node] = node);
    }
    for (; !front.empty(); front.pop_front()) {
        const int x = front.front() % depth.nx, y = front.front() / depth.nx;
        for (const auto& [across, down] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            const int next = std::clamp(down, 0, depth.ny - 1) * depth.nx + std::clamp(across, 0, depth.nx - 1);
            if (nearest[next] >= 0) continue;
            nearest[next] = nearest[front.front()];
            front.push_back(next);
        }
    }
    return nearest;
}

Ocean read_ocean(const Input& file) {
    Ocean ocean{read_ocean_record(file)};
    ocean.sea_nodes = nearest_sea_nodes(ocean.depth);
    for (const float height : ocean.height) ocean.peak = std::max<double>(ocean.peak, std::abs(height));
    return ocean;
}

const Ocean& ocean_of(const Record& source) { return *source.content<Ocean>(key::surge::file); }

// In nodes from the first.
Point position_among(const GeoGrid& nodes, Point place) {
    const double middle = (nodes.west + nodes.east()) / 2;
    return {(middle + std::remainder(place.x - middle, 360) - nodes.west) / nodes.across,
            (nodes.north - place.z) / nodes.down};
}

Blend nodes_around(const Ocean& ocean, Point place) {
    const GeoGrid& nodes = ocean.depth;
    const Point at = position_among(nodes, place);
    const int x = std::clamp(static_cast<int>(at.x), 0, nodes.nx - 2),
              y = std::clamp(static_cast<int>(at.z), 0, nodes.ny - 2);
    const double right = std::clamp(at.x - x, 0.0, 1.0), down = std::clamp(at.z - y, 0.0, 1.0);
    const auto node = [&](int dx, int dy) { return ocean.sea_nodes[(y + dy) * nodes.nx + x + dx]; };
    return {{{node(0, 0), (1 - right) * (1 - down)},
             {node(1, 0), right * (1 - down)},
             {node(0, 1), (1 - right) * down},
             {node(1, 1), right * down}}};
}

// By Catmull and Rom's cubic: a fine grid would carry the corners of straight lines as short waves. The sea is still
// before the record, and settles after it.
Blend frames_around(const Ocean& ocean, double time) {
    constexpr double frames_to_settle = 10;
    const int last = ocean.frames() - 1;
    const double position = (time - ocean.start) / ocean.interval, held = std::clamp(position, 0.0, 1.0 * last);
    const double share = position < -0.5 ? 0 : std::clamp(1 - (position - last) / frames_to_settle, 0.0, 1.0);
    const int frame = static_cast<int>(held);
    const double t = held - frame, s = 1 - t;
    return {{{std::max(frame - 1, 0), share * -0.5 * t * s * s},
             {frame, share * (1 + t * t * (1.5 * t - 2.5))},
             {std::min(frame + 1, last), share * (1 + s * s * (1.5 * s - 2.5))},
             {std::min(frame + 2, last), share * -0.5 * s * t * t}}};
}

double value_of(const Ocean& ocean, const std::vector<float>& values, int node, const Blend& frames) {
    double sum = 0;
    for (const auto& [frame, weight] : frames) sum += weight * values[frame * ocean.nodes() + node];
    return sum;
}

// The part of the wave that travels in across a border.
double incoming_height(const Ocean& ocean, int border, int node, const Blend& frames) {
    const double velocity = value_of(ocean, flood::axis_across(border) == X ? ocean.east : ocean.north, node, frames);
    const double inward = border == flood::left || border == flood::bottom ? velocity : -velocity;
    return 0.5 * (value_of(ocean, ocean.height, node, frames) +
                  inward * std::sqrt(ocean.depth.values[node] / flood::gravity));
}

Point place_of_gate(const Grid& grid, int border, int gate) {
    const Point edge = flood::side_of(border) == low_side ? Point{} : grid.size;
    return grid.place_of(flood::axis_across(border) == X ? Point{edge.x, (gate + 0.5) * grid.cell().z}
                                                         : Point{(gate + 0.5) * grid.cell().x, edge.z});
}

bool is_open(const Grid& grid, int border) {
    return grid.lattice.edges[flood::axis_across(border)][flood::side_of(border)] == Edge::open;
}

struct Gate {
    int border = 0, number = 0;
    Blend nodes;
    // The ocean may be far deeper than the edge of the grid. That change lies within one of its cells, which is much
    // less than a wavelength, so it is a step and not Green's slope. By Lamb's law a step returns this share of a wave
    // that leaves, upside down, and raises one that comes in by as much.
    double echo = 0;
};

// The channels beyond the corners are left still, since what runs along an edge is already in the wave that comes in.
std::vector<Gate> gates_to(const Ocean& ocean, const Model& model) {
    std::vector<Gate> gates;
    for (int border = 0; border < flood::border_count; ++border) {
        for (int i = 0; i < length_of_border(model.grid(), border) && is_open(model.grid(), border); ++i) {
            Gate gate{border, i, nodes_around(ocean, place_of_gate(model.grid(), border, i))};
            const double own =
                still_depth_in(model.material_at_edge(flood::axis_across(border), flood::side_of(border), i));
            if (own <= 0) continue;
            double outside = 0;
            for (const auto& [node, weight] : gate.nodes) outside += weight * ocean.depth.values[node];
            const double speed_ratio = std::sqrt(std::min(own / outside, 1.0));
            gate.echo = (1 - speed_ratio) / (1 + speed_ratio);
            gates.push_back(gate);
        }
    }
    return gates;
}

class OceanEmitter final : public Emitter {
public:
    OceanEmitter(Record source, double now) : source_(std::move(source)), born_(now) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<OceanEmitter>(*this); }
    void change(const Record& source, double /*now*/) override {
        source_ = source;
        gates_.reset();
    }
    void stop(double /*now*/) override { is_stopped_ = true; }
    bool finished() const override { return is_stopped_; }

    // Each node has one signal for a border, which the gates near it share.
    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) override {
        if (is_stopped_) return;
        if (!gates_ || revision_ != model.revision())
            gates_ = std::make_shared<const std::vector<Gate>>(gates_to(ocean_of(source_), model));
        revision_ = model.revision();
        std::vector<Blend> frames(steps.count);
        const int ones = drive.add_signal();
        for (int i = 0; i < steps.count; ++i) {
            frames[i] = frames_at(steps.time(i + 0.5));
            drive.signal(i, ones) = 1;
        }
        std::map<std::pair<int, int>, int> columns;
        for (const auto& [border, number, nodes, echo] : *gates_) {
            drive.taps().push_back({number, 0, flood::held + border, static_cast<float>(echo), ones});
            for (const auto& [node, weight] : nodes) {
                const auto [known, is_new] = columns.try_emplace({border, node});
                if (is_new) known->second = add_incoming(border, node, frames, drive);
                drive.taps().push_back({number, 0, border, static_cast<float>(weight * (1 + echo)), known->second});
            }
        }
    }

    Uplift take_uplift(const Model& model, double /*now*/) override {
        if (std::exchange(has_begun_, true) || is_stopped_) return {};
        const Ocean& ocean = ocean_of(source_);
        const Grid& grid = model.grid();
        return {grid.cells(),
                first_state(grid, ocean.height, {}, 1),
                {first_state(grid, ocean.east, {0.5, 0}, 1), first_state(grid, ocean.north, {0, 0.5}, -1)}};
    }

private:
    Blend frames_at(double time) const {
        return frames_around(ocean_of(source_), time - born_ - source_[key::surge::delay]);
    }

    // Returns its column.
    int add_incoming(int border, int node, const std::vector<Blend>& frames, DriveBuilder& drive) const {
        const Ocean& ocean = ocean_of(source_);
        const int column = drive.add_signal();
        for (int i = 0; i < std::ssize(frames); ++i)
            drive.signal(i, column) = static_cast<float>(incoming_height(ocean, border, node, frames[i]));
        return column;
    }

    // For each cell, at a `shift` in cells from its centre.
    std::vector<float> first_state(const Grid& grid, const std::vector<float>& values, Point shift, double sign) const {
        const Ocean& ocean = ocean_of(source_);
        const Blend frames = frames_at(born_);
        std::vector<double> now(ocean.nodes());
        for (int node = 0; node < std::ssize(now); ++node) now[node] = sign * value_of(ocean, values, node, frames);
        return over_cells(grid.cells(), [&](int x, int z) {
            const Point place = grid.centre_of(x, z) + Point{shift.x * grid.cell().x, -shift.z * grid.cell().z};
            double sum = 0;
            for (const auto& [node, weight] : nodes_around(ocean, place)) sum += weight * now[node];
            return sum;
        });
    }

    Record source_;
    double born_;
    std::shared_ptr<const std::vector<Gate>> gates_;
    std::uint64_t revision_ = 0;  // of the model that those were laid out for
    bool has_begun_ = false, is_stopped_ = false;
};

void check_cover(const GeoGrid& nodes, const Grid& grid, const Input& file) {
    constexpr double slack = 1.51;  // nodes: a record leaves out the outermost of its own model
    const auto covers = [&](Point place) {
        const Point at = position_among(nodes, place);
        return at.x > -slack && at.z > -slack && at.x < nodes.nx - 1 + slack && at.z < nodes.ny - 1 + slack;
    };
    if (covers(grid.centre_of(0, 0)) && covers(grid.centre_of(grid.nx() - 1, grid.nz() - 1))) return;
    file.fail(
        fmt::format("covers only {} to {} and {} to {}; record a box that holds this grid, or make grid.region smaller",
                    format_longitude(nodes.west), format_longitude(nodes.east()), format_latitude(nodes.south()),
                    format_latitude(nodes.north)));
}

}  // namespace

void load_ocean(Scene& scene, Record& source, const Grid& grid) {
    if (!grid.is_geographic())
        throw InputError(
            source.origin(key::surge::kind),
            "an ocean can only drive a grid in degrees; give a grid.region, or an elevation file in degrees");
    require(source, *source.section().find(key::surge::file.key));
    // A table for another kind of source may have been read from the same key.
    source.hold(key::surge::file, attach(scene, source, key::surge::file, read_ocean, "ocean"));
    check_cover(ocean_of(source).depth, grid, input_of(scene, source, key::surge::file));
    source.derive(key::surge::delay, 0 - ocean_of(source).start);
}

std::unique_ptr<Emitter> make_ocean_emitter(const Record& source, double now) {
    return std::make_unique<OceanEmitter>(source, now);
}

double peak_of_ocean(const Record& source) { return ocean_of(source).peak; }

double end_of_ocean(const Record& source) { return ocean_of(source).end() + source[key::surge::delay]; }

std::string doubt_about_ocean(const Model& model, const Record& source) {
    if (gates_to(ocean_of(source), model).empty())
        return "has no open edge in the sea to come in by; widen the grid out to sea, or open an edge";
    return doubt_about_times(model, {ocean_of(source).start, ocean_of(source).end()}, source[key::surge::delay]);
}

}  // namespace wt
