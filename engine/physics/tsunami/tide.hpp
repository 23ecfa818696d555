#pragma once

#include <span>

#include "engine/files/series.hpp"

namespace wt {

// Takes the mean level, its drift and the tide out of a record of the sea's height, of minutes to a few days.
void remove_tide(std::span<Sample> samples);

}  // namespace wt
