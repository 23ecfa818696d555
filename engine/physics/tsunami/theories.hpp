#pragma once

#include "engine/studies/theory/theory.hpp"

namespace wt::theory {

extern const Theory long_waves, green;

}  // namespace wt::theory
