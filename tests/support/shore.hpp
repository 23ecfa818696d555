// Coast scenes, and what is read off them.
#pragma once

#include "engine/physics/coast/inundation.hpp"
#include "kernels/equations/coast.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test {

constexpr Observable water_surface{Observable::Kind::field, Coast::surface},
    water_depth{Observable::Kind::field, Coast::depth}, water_speed{Observable::Kind::field, Coast::speed},
    ground_level{Observable::Kind::field, Coast::ground};

inline const std::string in_a_tank = "edges={ top = 'rigid', bottom = 'rigid', left = 'rigid', right = 'rigid' }";

inline std::string in_coast(std::string_view text) { return fmt::format("physics = 'coast'\n{}", text); }

// With the films that a picture of the depth leaves out.
inline std::vector<double> depths_of(const Simulation& simulation) {
    std::vector<double> depths = values_of(simulation, water_surface);
    std::ranges::transform(depths, values_of(simulation, ground_level), depths.begin(), std::minus());
    return depths;
}

inline double run_up_of(const Simulation& simulation) {
    return inundation_of(simulation).run_up.value_or(RunUp{}).height;
}

}  // namespace wt::test
