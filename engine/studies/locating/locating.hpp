// Finding a source from how far its S wave lags behind its P wave at several stations. That needs no origin time, and
// is the same for picks on the onsets as for picks on the peaks.
#pragma once

#include "engine/scene/locating_keys.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/studies/locating/station_times.hpp"

namespace wt {

constexpr std::size_t least_stations = 3;

// The receivers that stand alone and, unless those are enough, some of a line. Each has `every_field`.
std::vector<Channel> locating_stations(const Simulation& simulation);
// The hidden source, or else the first pulse from a point; or null.
const Record* sought_source(const Simulation& simulation);

// A station at which both waves are picked.
struct Sighting {
    std::string station;
    std::shared_ptr<const StationTimes> times;
    double p = 0, lag = 0;
};
std::vector<Sighting> sightings_of(const Simulation& simulation);

// The root mean square of what is wrong with the lags of a source at this place. Infinite where there can be none.
double lag_misfit(std::span<const Sighting> sightings, Point place);
// Evenly spread over a model, and so close that a search can start from the best of them.
Points trial_places(const Grid& grid);
// The place of the least misfit, at one depth if that is given. Nothing without enough stations.
std::optional<Point> best_fit(std::span<const Sighting> sightings, const Grid& grid, std::optional<double> depth = {});
// When the part of the P wave that was picked left a source at this place.
std::optional<double> origin_time(std::span<const Sighting> sightings, Point place);

// Where the user has put the mark, and at the depth that is chosen.
std::optional<Point> marked_place(const Simulation& simulation);
double trial_depth(const Scene& scene);
Edits mark_at(const Simulation& simulation, Point place);
// Takes away the picks, the mark and the depth.
Edits cleared_search(const Scene& scene);

}  // namespace wt
