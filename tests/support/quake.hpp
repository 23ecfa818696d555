// Scenes and closed forms for earthquakes. Vectors here are east, north and up, as the stations record.
#pragma once

#include <array>

#include "tests/support/lab.hpp"

namespace wt::test {

constexpr double alpha = 6000, beta = 3464, rho = 2700;
constexpr std::array<const char*, 3> components{"east", "north", "up"};

inline std::string in_rock(std::string_view text) {
    return fmt::format("physics = 'quake'\nmedium.vp = {}\nmedium.vs = {}\n{}", alpha, beta, text);
}

inline std::string with_xyz(std::string_view path, Point place) {
    return fmt::format("{}=[{}, {}, {}]", path, place.x, place.y, place.z);
}

// The largest difference in any channel, as a share of the largest value in any.
inline double difference_between(const Recording& actual, const Recording& expected) {
    double worst = 0, peak = 0;
    for (const auto& [name, trace] : expected) {
        worst = std::max(worst, actual.at(name).largest_difference(trace));
        peak = std::max(peak, trace.largest());
    }
    return worst / peak;
}

}  // namespace wt::test
