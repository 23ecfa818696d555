// Processing and imaging take each record to be the answer of a still ground to one pulse.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// With only its first source, and without what would change the run as it goes. Throws an InputError if that source
// never stops.
Scene with_lone_shot(Scene scene);

// For traces that come from the scene as it is. Throws an InputError unless that makes no difference.
void check_lone_shot(const Scene& scene);

}  // namespace wt
