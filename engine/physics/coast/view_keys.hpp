// How a coast is shown.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/schema.hpp"

namespace wt {

void adapt_coast_view(Schema& schema);

}  // namespace wt
