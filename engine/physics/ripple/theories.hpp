#pragma once

#include "engine/studies/theory/theory.hpp"

namespace wt::theory {

extern const Theory interference, doppler, focus;

}  // namespace wt::theory
