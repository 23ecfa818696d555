// Places on the Earth: a Point's x is its longitude and its z its latitude, in degrees.
#pragma once

#include <string>

#include "engine/base/units.hpp"
#include "engine/base/value.hpp"

namespace wt {

constexpr double earth_radius = 6'384'000;  // easyWave's, so that the two can be compared
constexpr double metres_per_degree = earth_radius * radians(1);

// Along the great circle, in metres.
double distance_between(Point a, Point b);

// Metres east and north on a flat map around `origin`, and back.
Point offset_from(Point origin, Point place);
Point moved_by(Point origin, Point offset);

// "72.67°W", "35.83°S"
std::string format_longitude(double longitude, int digits = 5);
std::string format_latitude(double latitude, int digits = 5);

}  // namespace wt
