#pragma once

#include "engine/model/medium.hpp"

namespace wt {

// The ground, what is built on it, and the still sea.
const Medium& coast_medium();

}  // namespace wt
