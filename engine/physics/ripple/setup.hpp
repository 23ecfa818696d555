// The units, words and defaults of water, sound and light.
#pragma once

#include "engine/model/setup.hpp"

namespace wt {

const Setup& tank_setup();

// In sound and light, a source is by default a steady tone of a usual pitch or colour, and of a usual strength.
// `suited` is the suited_frequency() of the scene, for a source that has none.
void complete_tone(Record& source, const Scene& scene, double suited);

double drop_radius(const Record& source, const Grid& grid);

constexpr double speed_of_light = 299'792'458;

}  // namespace wt
