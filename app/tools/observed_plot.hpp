// A real seismogram under a synthetic one.
#pragma once

#include "app/state/session.hpp"
#include "app/ui/axes.hpp"
#include "engine/session/muted_traces.hpp"
#include "engine/studies/import/observed_motion.hpp"

namespace wt {

// What a record without a unit is scaled to: the peak of a trace, and until the run is over, at least `floor`.
double peak_to_match(const Session& session, std::span<const float> trace, double floor);

// With the one trace that goes under this channel's. Nothing unless its receiver names miniSEED or SAC.
std::optional<ObservedTraces> observed_under(const Session& session, const MutedTraces& traces, std::size_t channel,
                                             double floor);

// As a thin line in a quiet colour.
void draw_observed_trace(const ObservedTraces& observed, std::size_t index, const ui::AxisMap& time,
                         const ui::AxisMap& up);
void draw_observed_caption(const ObservedTraces& observed, ImVec2 top_right);

}  // namespace wt
