#pragma once

#include "engine/studies/theory/theory.hpp"

namespace wt::theory {

extern const Theory phases, resonance, loss;

}  // namespace wt::theory
