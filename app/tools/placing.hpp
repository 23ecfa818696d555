// The sources that the tools put down, sized to suit the scene.
#pragma once

#include <optional>

#include "app/state/session.hpp"

namespace wt {

// The amplitude that fills the colour scale.
double showing_amplitude(const Session& session, Record source);

// The selected source or the scene's only one, if a new one can be like it; or null.
const Record* source_to_copy(const Session& session, bool for_line);
// A copy of `like`, or a plain source if that is null, at a place or along a line.
Record placed_source(const Model& model, const Record* like, Point from, std::optional<Point> to);
// The same, with a pulse that suits the grid, and loud enough to show.
Record audible_source(const Session& session, const Record* like, Point from, std::optional<Point> to);

}  // namespace wt
