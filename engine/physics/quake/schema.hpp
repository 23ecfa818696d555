// How the settings that every physics shares differ in three dimensions.
#pragma once

#include "engine/model/physics.hpp"

namespace wt {

constexpr int usual_absorber = 10;  // cells

void adapt_keys_to_space(Schema& schema);

}  // namespace wt
