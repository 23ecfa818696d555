// Picking P and S on the seismograms, and marking the place that they point to.
#pragma once

#include "app/state/session.hpp"
#include "app/tools/handles.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

// Whether there is an earthquake, and stations to find it with.
bool can_locate(const Session& session);

// A row for each station. A click picks, a drag moves a pick, and a right click takes one away.
void draw_phase_picker(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);

// That of the cross on the map, if it is there.
std::vector<Handle> search_handles(const Simulation& simulation);

}  // namespace wt
