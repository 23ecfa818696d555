// Three-component seismograms, station by station or as a record section.
#pragma once

#include "app/tools/trace_plots.hpp"

namespace wt {

void draw_seismograms(Workspace& workspace, const MutedTraces& traces, const ImRect& area);
void draw_record_section(Workspace& workspace, const MutedTraces& traces, const ImRect& area);

}  // namespace wt
