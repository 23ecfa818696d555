// Where the stations of a run lie from its first source, which way their components point, and when it all happens.
#pragma once

#include <optional>

#include "engine/model/model.hpp"
#include "engine/model/seed_codes.hpp"
#include "engine/studies/output/station_geometry.hpp"

namespace wt {

class Simulation;

// Nothing if there is no source.
std::optional<StationGeometry> geometry_at(const Model& model, Point station);

// A channel as a component of a seismogram.
struct Orientation {
    SeedComponent component;
    std::optional<double> azimuth, incidence;  // in degrees: clockwise from north, and from up
};
Orientation orientation_of(std::string_view field, const std::optional<StationGeometry>& geometry);

// When the first source appeared, which its delay counts from: 0 unless an event or a click added it.
double first_birth(const Simulation& simulation);
// The time of the run at which the first source peaks. Nothing if there is none.
std::optional<double> origin_in_run(const Model& model, double birth);
// The date of the run's time 0: that which `origin_time` gives, or else the start of 1970.
Microseconds start_date(const Model& model, double birth);

}  // namespace wt
