// Single traces against time, and their spectra.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/axes.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

// A line down the plot at the pointer, labelled with its place on the axis.
void draw_cursor(const ImRect& area, const ui::AxisMap& axis, Unit unit);

void draw_traces(Workspace& workspace, const MutedTraces& traces, const ImRect& area);
void draw_spectra(const Workspace& workspace, const MutedTraces& traces, const ImRect& area);

}  // namespace wt
