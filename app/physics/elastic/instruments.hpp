// The inspector's sections for probes, flaws, the gate and scans.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

// What the Probe or the Flaw tool will put down.
void draw_probe_kinds(Workspace& workspace);
void draw_flaw_kinds(Workspace& workspace);

// Figures that follow from a probe's settings, such as its wedge angle.
void draw_probe_figures(const Probe& probe, double frequency);

void draw_instruments(Workspace& workspace);

// Starts the scan, or cancels the one that is running.
void draw_scan_button(Workspace& workspace, float width);
// Hides all the flaws, or reveals them.
void draw_reveal_button(Workspace& workspace, float width);

// The probe that the A-scan shows: the selected one, or else the first. Null if there is none.
const Probe* shown_probe(const Workspace& workspace, const Simulation& simulation);

}  // namespace wt
