// The sources, probes and flaws that the tools put down, sized to suit the scene.
#pragma once

#include <optional>
#include <utility>

#include "app/state/workspace.hpp"

namespace wt {

// The nearest place where a source or receiver can work: in the model, off a silent edge, and out of empty space.
Point live_place(const Model& model, Point place);
// The same for the ends of a line, which keeps its way round the world.
std::pair<Point, Point> live_line(const Model& model, Point from, Point to);

// Like the selected source if there is one, else a pulse that suits the grid, and loud enough to show.
Record new_source(const Workspace& workspace, Point from, std::optional<Point> to);
Record new_probe(const Workspace& workspace, ProbeKind kind, Point place);
// From a drag between two places. A click, where they are the same, gives one of a usual size.
Record new_flaw(const Model& model, FlawKind kind, Point from, Point to);

// Makes a source another kind, which is as loud and which rests where that kind can.
Edits change_of_kind(const Workspace& workspace, const Record& source, const std::string& kind);

}  // namespace wt
