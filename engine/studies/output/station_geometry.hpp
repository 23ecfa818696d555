#pragma once

#include <optional>

#include "engine/base/value.hpp"

namespace wt {

// A station as seen from the first source. Lengths are in metres, and angles in degrees.
struct StationGeometry {
    double distance = 0;        // along the surface, from the epicentre
    std::optional<double> arc;  // the same as an angle at the centre, on a sphere
    // Clockwise from north: of the station from the source, and of the source from the station. A section runs from
    // west to east.
    double azimuth = 90, back_azimuth = 270;
    double source_depth = 0, station_depth = 0;
    bool along_leads_away = true;  // from the source, as R does; otherwise the field `along` changes its sign
};

// With the surface at the top of the grid.
StationGeometry flat_geometry(Point source, Point station);

}  // namespace wt
