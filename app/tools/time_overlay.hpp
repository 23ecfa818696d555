// What is drawn on every plot of time: the present, the cursors, the arrivals that theory predicts, and a twin's trace.
#pragma once

#include "app/ui/axes.hpp"
#include "app/state/workspace.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

// A drag along the plot moves a cursor, or else the run, to that time.
void drag_time(Workspace& workspace, const Traces& traces, const ImRect& area, const ui::AxisMap& time, Axis along = X);
// The cursors, and the present if the plot shows more than the past.
void draw_times(const Workspace& workspace, const ImRect& area, const ui::AxisMap& time, Axis along = X);

std::vector<Arrival> arrivals_of(const Simulation& simulation);
// Down a lane that has time across it.
void draw_arrivals(const std::vector<Arrival>& arrivals, const Channel& channel, const ImRect& lane,
                   const ui::AxisMap& time, bool labelled);

// Samples that start at the first row of the twin's traces, in a quiet colour.
void draw_twin_samples(const Twin& twin, std::span<const float> samples, const ui::AxisMap& time,
                       const ui::AxisMap& up);
// Of the twin's channel of this name; empty if it has none.
std::vector<float> twin_column(const Twin& twin, const std::string& name);

}  // namespace wt
