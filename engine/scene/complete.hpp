#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// Makes a scene ready to run, or throws an InputError: loads its model files, fills in the names and defaults that
// depend on the rest of it, and checks it as a whole, before and after each event.
Scene complete(Scene scene);

// The same for the scene as it stands, whatever its events would do.
Scene complete_without_events(Scene scene);

}  // namespace wt
