// The inspector's sections for probes, flaws, the gate and scans.
#pragma once

#include "app/state/workspace.hpp"
#include "engine/physics/elastic/keys.hpp"
#include "engine/physics/elastic/probe.hpp"

namespace wt {

// What the Probe and the Flaw tool will put down.
struct ChosenKinds {
    ProbeKind probe = ProbeKind::contact;
    FlawKind flaw = FlawKind::hole;
};
void draw_probe_kinds(Workspace& workspace);
void draw_flaw_kinds(Workspace& workspace);

// Figures that follow from a probe's settings, such as its wedge angle.
void draw_probe_figures(const Probe& probe, double frequency);

void draw_instruments(Workspace& workspace);

// Starts the scan, or cancels the one that is running.
void draw_scan_button(Session& session, float width);
// Hides all the flaws, or reveals them.
void draw_reveal_button(Session& session, float width);

// The probe that the A-scan shows: the selected one, or else the first. Null if there is none.
const Probe* shown_probe(const Session& session, const Simulation& simulation);

}  // namespace wt
