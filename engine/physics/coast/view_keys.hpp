// How a coast is shown.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/schema.hpp"

namespace wt {

namespace key::view {
extern const Param<bool> natural, floats, run_up;
}  // namespace key::view

void adapt_coast_view(Schema& schema);

}  // namespace wt
