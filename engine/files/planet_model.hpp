// The speeds and the density of a planet by depth, from the .nd and .tvel files of TauP.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/files/input.hpp"

namespace wt {

constexpr std::size_t most_planet_levels = 2000;

// In SI units.
struct PlanetLevel {
    double radius = 0, vp = 0, vs = 0, density = 0;

    bool is_liquid() const { return vs == 0; }
    bool operator==(const PlanetLevel&) const = default;
};

struct PlanetModel {
    // From the surface to the centre. Values run straight from one to the next, and jump where a radius is repeated.
    std::vector<PlanetLevel> levels;
    // The radii at which these begin, where the file names them.
    std::optional<double> mantle, core, inner_core;
};

// Both throw an InputError with the line that is at fault.
PlanetModel parse_planet_model(std::string_view text, const std::string& name);
PlanetModel read_planet_model(const Input& file);

}  // namespace wt
