#include "engine/physics/tsunami/gauges.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "engine/base/sphere.hpp"
#include "engine/scene/attachments.hpp"
#include "kernels/equations/tsunami.hpp"

namespace wt {
namespace {

constexpr int most_rings = 200;

using Listed = ListedGauge;
using List = std::vector<Listed>;

std::optional<WaterNode> search(const Model& model, Point place, double reach, Role last) {
    const Grid& grid = model.grid();
    const Point position = grid.local(place);
    const int left = static_cast<int>(std::floor(position.x / grid.cell().x - 0.5)),
              top = static_cast<int>(std::floor(position.z / grid.cell().z - 0.5));
    const double shortest_side =
        std::min(grid.cell().x * std::cos(radians(place.z)), grid.cell().z) * metres_per_degree;
    std::optional<WaterNode> best;
    const auto consider = [&](int x, int z) {
        if (grid.lattice.wraps()) x = modulo(x, grid.nx());
        if (!grid.cells().contains(x, z)) return;
        const Material here = model.material(x, z, last);
        const WaterNode node{x, z, grid.centre_of(x, z),
                             std::max(-here[Tsunami::elevation], here[Tsunami::least_depth]),
                             distance_between(place, grid.centre_of(x, z))};
        // A millimetre's margin settles a tie the same way however the longitude is written.
        if (!model.is_masked(here) && (!best || node.moved < best->moved - 1e-3)) best = node;
    };
    for (int ring = 0; !best && ring < most_rings && ring * shortest_side <= reach; ++ring) {
        for (int z = top - ring; z <= top + 1 + ring; ++z) {
            const bool is_rim = z == top - ring || z == top + 1 + ring;
            for (int x = left - ring; x <= left + 1 + ring; x += is_rim ? 1 : 2 * ring + 1) consider(x, z);
        }
    }
    return best && best->moved <= reach ? best : std::nullopt;
}

std::string explain_stranded(const Model& model, const Record& receiver, Role last) {
    const Point place = receiver[key::place::at];
    const auto water = search(model, place, 2e7, last);
    const std::string cause =
        fmt::format("gauge \"{}\" is on land at {}", receiver[key::name], model.grid().format(place));
    if (!water) return cause + ", with no water near; move it to the sea, and mind that the longitude comes first";
    return fmt::format("{}, {} from water; move it to {}, or raise its reach", cause,
                       format_quantity(water->moved, Unit::metre, 3), model.grid().format(water->at));
}

std::string some_of(const std::vector<std::string>& names) {
    constexpr std::size_t most = 4;
    return fmt::format("{}{}", fmt::join(std::span(names).first(std::min(names.size(), most)), ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

}  // namespace

void complete_gauges(Scene& scene, const Grid& grid) {
    std::set<std::string> names;
    for (const Record& receiver : scene.receivers())
        names.insert(receiver.has(key::gauge::file) ? "" : receiver[key::name]);
    for (const Record& receiver : scene.receivers()) {
        const auto list = attach(scene, receiver, key::gauge::file, read_gauges);
        if (!list) continue;
        for (const Listed& gauge : *list) {
            if (!names.insert(gauge.name).second)
                throw InputError(receiver.origin(key::gauge::file),
                                 fmt::format("another gauge is named \"{}\"", gauge.name));
        }
        if (std::ranges::none_of(*list, [&](const Listed& gauge) { return grid.contains(gauge.place_on(grid)); }))
            throw InputError(receiver.origin(key::gauge::file),
                             "all of these gauges are off the grid: " + grid.describe_extent());
    }
}

std::vector<Channel> gauge_channels(const Scene& scene, const Record& receiver) {
    const std::string name = receiver[key::name];
    const bool in_line = key::place::is_line(receiver);
    const Grid grid = grid_of(scene);
    List gauges;
    for (const Point place : places_of(receiver, grid))
        gauges.push_back({in_line ? fmt::format("{}_{}", name, gauges.size() + 1) : name, place});
    if (const auto list = attached<List>(scene, receiver, key::gauge::file)) gauges = *list;
    std::vector<Channel> channels;
    for (const Listed& gauge : gauges) {
        const Point place = gauge.place_on(grid);
        if (!grid.contains(place)) continue;
        channels.push_back({gauge.name + ".height", name, in_line, place, Tsunami::height});
        if (receiver[key::gauge::green] && gauge.shoals)
            channels.push_back({gauge.name + ".coast", name, in_line, place, Channel::coast});
    }
    return channels;
}

double reach_of_gauge(const Record& receiver, const Grid& grid) {
    return receiver.value_or(key::gauge::reach,
                             std::max(30e3, rounded(2 * grid.cell_metres() * std::max(grid.aspect, 1.0), 2)));
}

std::optional<WaterNode> snap_to_water(const Model& model, Point place, double reach) {
    return search(model, place, reach, Role::part);
}

std::optional<WaterNode> snap_to_water(const Model& model, const Channel& channel) {
    return snap_to_water(model, channel.at,
                         reach_of_gauge(*model.scene().find("receiver", channel.receiver), model.grid()));
}

void check_gauges(const Model& model) {
    for (const Record& receiver : model.scene().receivers()) {
        if (!receiver.has(key::place::at)) continue;
        const auto finds_water = [&](Role last) {
            return search(model, receiver[key::place::at], reach_of_gauge(receiver, model.grid()), last).has_value();
        };
        if (!finds_water(Role::part) && !finds_water(Role::background))
            throw InputError(receiver.origin(key::place::at), explain_stranded(model, receiver, Role::part));
    }
}

std::vector<std::string> warnings_about_gauges(const Model& model) {
    const Grid& grid = model.grid();
    std::vector<std::string> warnings, outside, inland;
    for (const Record& receiver : model.scene().receivers()) {
        const double reach = reach_of_gauge(receiver, grid);
        if (receiver.has(key::place::at) && !snap_to_water(model, receiver[key::place::at], reach))
            warnings.push_back(explain_stranded(model, receiver, Role::part));
        const auto list = attached<List>(model.scene(), receiver, key::gauge::file);
        for (const Listed& gauge : list ? std::span(*list) : std::span<const Listed>()) {
            if (!grid.contains(gauge.place_on(grid))) {
                outside.push_back(gauge.name);
            } else if (!snap_to_water(model, gauge.place_on(grid), reach)) {
                inland.push_back(gauge.name);
            }
        }
    }
    if (!outside.empty()) warnings.push_back("these gauges are off the grid, and are left out: " + some_of(outside));
    if (!inland.empty())
        warnings.push_back("these gauges find no water, and read nothing; move them, or raise their reach: " +
                           some_of(inland));
    return warnings;
}

}  // namespace wt
