#include "engine/base/sphere.hpp"

namespace wt {
namespace {

double squeeze_at(Point place) { return std::max(std::cos(radians(place.z)), 0.01); }

std::string with_side(double angle, int digits, const char* positive, const char* negative) {
    angle = std::round(angle * 1e6) / 1e6;
    return format_number(std::abs(angle), digits) + "°" +
           (angle == 0 || std::abs(angle) == 180 ? ""
            : angle > 0                          ? positive
                                                 : negative);
}

}  // namespace

double distance_between(Point a, Point b) {
    const auto haversine = [](double angle) { return std::pow(std::sin(radians(angle) / 2), 2); };
    const double share = haversine(b.z - a.z) + std::cos(radians(a.z)) * std::cos(radians(b.z)) * haversine(b.x - a.x);
    return 2 * earth_radius * std::asin(std::sqrt(std::min(share, 1.0)));
}

Point offset_from(Point origin, Point place) {
    return Point{std::remainder(place.x - origin.x, 360) * squeeze_at(origin), place.z - origin.z} * metres_per_degree;
}

Point moved_by(Point origin, Point offset) {
    return origin + Point{offset.x / squeeze_at(origin), offset.z} * (1 / metres_per_degree);
}

std::string format_longitude(double longitude, int digits) {
    return with_side(std::remainder(longitude, 360), digits, "E", "W");
}
std::string format_latitude(double latitude, int digits) { return with_side(latitude, digits, "N", "S"); }

}  // namespace wt
