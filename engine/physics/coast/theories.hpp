#pragma once

#include "engine/studies/theory/theory.hpp"

namespace wt::theory {

extern const Theory run_up, ritter;

}  // namespace wt::theory
