// What the built-in physics add to the window. One that adds nothing needs no line here.
#pragma once

namespace wt {

// Once, before any scene is shown.
void register_built_in_uis();

}  // namespace wt
