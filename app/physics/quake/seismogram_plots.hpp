// Three-component seismograms, station by station or as a record section.
#pragma once

#include "app/tools/trace_plots.hpp"

namespace wt {

void draw_seismograms(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);
void draw_record_section(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);

}  // namespace wt
