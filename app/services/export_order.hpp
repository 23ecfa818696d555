// What the window asks `render` for.
#pragma once

#include "app/services/exporter.hpp"
#include "app/state/workspace.hpp"

namespace wt {

// The scene that repeats the run. While it is being directed, that is the film as the guide shows it.
Scene performance_of(const Workspace& workspace, bool of_earlier_run);

// These have the comparison that the window shows, if any, but no options yet.
Exporter::Order order_of_run(const Workspace& workspace, bool of_earlier_run);
Exporter::Order order_of_lesson(const Workspace& workspace);
// Of the present moment as it is seen, with --time.
Exporter::Order order_of_still(const Workspace& workspace);

}  // namespace wt
