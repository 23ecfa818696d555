#pragma once

#include "engine/studies/theory/theory.hpp"

namespace wt::theory {

extern const Theory echoes, beam;

}  // namespace wt::theory
