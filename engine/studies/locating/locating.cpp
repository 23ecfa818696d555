#include "engine/studies/locating/locating.hpp"

#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

constexpr std::size_t most_located_stations = 40, most_of_line = 8;

double trial_spacing(const Grid& grid) {
    constexpr double count = 12'000;
    const Point size = grid.size;
    return grid.is_3d() ? std::cbrt(size.x * size.y * size.z / count) : std::sqrt(size.x * size.z / count);
}

// To every neighbour on a lattice, so that a slanting valley can be followed.
Points search_steps(bool has_y, bool has_z) {
    Points steps;
    for (int i = 0; i < 27; ++i) {
        const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        if ((has_y || y == 0) && (has_z || z == 0)) steps.push_back(Point::xyz(x, y, z));
    }
    return steps;
}

}  // namespace

std::vector<Channel> locating_stations(const Simulation& simulation) {
    std::vector<Channel> stations = lone_receivers(simulation);
    stations.resize(std::min(stations.size(), most_located_stations));
    if (stations.size() >= least_stations) return stations;
    const std::vector<Channel> line = first_line(simulation);
    const std::size_t count = std::min(line.size(), most_of_line);
    for (std::size_t i = 0; i < count; ++i)
        stations.push_back(line[count > 1 ? i * (line.size() - 1) / (count - 1) : 0]);
    return stations;
}

const Record* sought_source(const Simulation& simulation) {
    const Record* hidden = hidden_source(simulation.model().scene());
    return hidden != nullptr ? hidden : point_pulse(simulation);
}

std::vector<Sighting> sightings_of(const Simulation& simulation) {
    std::vector<Sighting> sightings;
    const std::vector<StationPicks> picks = picks_of(simulation.now());
    for (const Channel& station : picks.empty() ? std::vector<Channel>{} : locating_stations(simulation)) {
        const auto own = std::ranges::find(picks, name_of(station), &StationPicks::station);
        if (own == picks.end() || own->times.size() < 2) continue;
        sightings.push_back({own->station, StationTimes::of(simulation.model(), station.at), own->times[0],
                             own->times[1] - own->times[0]});
    }
    return sightings;
}

double lag_misfit(std::span<const Sighting> sightings, Point place) {
    double sum = 0;
    for (const Sighting& own : sightings) sum += std::pow(own.times->lag(place).value_or(INFINITY) - own.lag, 2);
    return std::sqrt(sum / static_cast<double>(sightings.size()));
}

Points trial_places(const Grid& grid) {
    const auto along = [spacing = trial_spacing(grid)](double length) {
        std::vector<double> places(static_cast<std::size_t>(std::max(1.0, std::round(length / spacing))));
        for (std::size_t i = 0; i < places.size(); ++i)
            places[i] = (static_cast<double>(i) + 0.5) * length / static_cast<double>(places.size());
        return places;
    };
    Points places;
    for (const double z : along(grid.size.z)) {
        for (const double y : along(grid.size.y)) {
            for (const double x : along(grid.size.x)) places.push_back(Point::xyz(x, y, z));
        }
    }
    return places;
}

std::optional<Point> best_fit(std::span<const Sighting> sightings, const Grid& grid, std::optional<double> depth) {
    if (sightings.size() < least_stations) return std::nullopt;
    Point best;
    double least = INFINITY;
    const auto improves = [&](Point place) {
        place = grid.nearest_inside(Point::xyz(place.x, place.y, depth.value_or(place.z)));
        const double misfit = lag_misfit(sightings, place);
        if (misfit >= least) return false;
        best = place, least = misfit;
        return true;
    };
    std::ranges::for_each(trial_places(grid), improves);
    if (std::isinf(least)) return std::nullopt;
    const Points steps = search_steps(grid.is_3d(), !depth);
    double stride = trial_spacing(grid);
    for (int round = 0; round < 2000 && stride > grid.spacing / 100; ++round) {
        if (std::ranges::none_of(steps, [&](Point step) { return improves(best + step * stride); })) stride /= 2;
    }
    return best;
}

std::optional<double> origin_time(std::span<const Sighting> sightings, Point place) {
    double sum = 0;
    for (const Sighting& own : sightings) sum += own.p - own.times->p_time(place).value_or(NAN);
    if (sightings.empty() || std::isnan(sum)) return std::nullopt;
    return sum / static_cast<double>(sightings.size());
}

double trial_depth(const Scene& scene) {
    return locating_of(scene).has(key::locate::depth) ? locating_of(scene)[key::locate::depth] : 0;
}

std::optional<Point> marked_place(const Simulation& simulation) {
    const Scene& scene = simulation.now();
    if (!locating_of(scene).has(key::locate::mark)) return std::nullopt;
    const Grid& grid = simulation.grid();
    return grid.nearest_inside(place_of_pair(locating_of(scene)[key::locate::mark], grid) +
                               Point{0, trial_depth(scene)});
}

Edits mark_at(const Simulation& simulation, Point place) {
    const Grid& grid = simulation.grid();
    const Record& search = locating_of(simulation.now());
    place = tidy(grid.nearest_inside(place), grid);
    Edits edits{set_value(search, key::locate::mark, pair_of_place(place, grid))};
    if (grid.is_3d()) edits.emplace_back(set_value(search, key::locate::depth, place.z));
    return edits;
}

Edits cleared_search(const Scene& scene) {
    const Record& search = locating_of(scene);
    Edits edits;
    for (const ParamInfo& param : search.section().params) {
        if (search.has(param) && param.key != key::locate::seed.key)
            edits.emplace_back(set_value(search, param, std::nullopt));
    }
    return edits;
}

}  // namespace wt
