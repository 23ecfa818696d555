#pragma once

#include <span>

#include "engine/base/value.hpp"

namespace wt {

// The lines along which values in rows of `nx` are at a level, in columns and rows. They end where a value is NaN.
std::vector<Points> contours_of(std::span<const float> values, int nx, double level);

}  // namespace wt
