// What is drawn on every plot of time: the present, the cursors, the arrivals that theory predicts, and a frozen copy's
// trace.
#pragma once

#include "app/state/document.hpp"
#include "app/ui/axes.hpp"
#include "engine/session/comparison.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

// Moves the run to the time under the pointer, for as long as the last item is held.
void scrub(Document& document, const ui::AxisMap& time, float pointer);
// A drag along the plot moves a cursor, or else the run, to that time.
void drag_time(Document& document, const Traces& traces, const ImRect& area, const ui::AxisMap& time, Axis along = X);
// The cursors, and the present if the plot shows more than the past.
void draw_times(const Document& document, const ImRect& area, const ui::AxisMap& time, Axis along = X);

std::vector<Arrival> arrivals_of(const Simulation& simulation);
// Down a lane that has time across it.
void draw_arrivals(const std::vector<Arrival>& arrivals, const Channel& channel, const ImRect& lane,
                   const ui::AxisMap& time, bool labelled);

// Samples that start at the first row of the frozen copy's traces, in a quiet colour.
void draw_frozen_samples(const Comparison& comparison, std::span<const float> samples, const ui::AxisMap& time,
                         const ui::AxisMap& up);
// Of the frozen copy's channel of this name; empty if it has none.
std::vector<float> frozen_column(const Comparison& comparison, const std::string& name);

}  // namespace wt
