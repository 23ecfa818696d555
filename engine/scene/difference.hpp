// The edits that lead from one state of a running scene to another.
#pragma once

#include <functional>

#include "engine/scene/scene.hpp"

namespace wt {

// Whether an edit changes only how the run is shown, such as the camera or the colours, and not its waves.
bool is_view_edit(const Edit& edit);
Edits view_edits_among(Edits edits);
Edits without_view_edits(Edits edits);

// Items are matched by name. By default they are as an event would hold them, without what holds for a whole run.
Edits edits_between(const Scene& before, const Scene& after, Effect dearest = Effect::medium);

// The order in which an event acts, and is saved: add, set, move, remove.
void put_in_order(Edits& edits);

// Those of the others that are wanted, unless one of the edits sets the same value.
void add_unless_set(Edits& edits, const Edits& others, const std::function<bool(const Set&)>& is_wanted);

}  // namespace wt
