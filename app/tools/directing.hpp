// What the user can do to a film. All but the first need the workspace to have its director.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

void set_directing(Workspace& workspace, bool is_directing);

// The simulated time that the film is at, or on its way to.
double present_time(Workspace& workspace);

// The rest act at the present moment of the film, and choose what they add.
void add_cue(Workspace& workspace, CueKind kind);
// `end` is key::film::from or key::film::to.
void set_film_end(Workspace& workspace, const Param<double>& end, double time);
// A ramp of a setting from its present value.
void sweep_in_time(Workspace& workspace, const Address& address, double value);
void sweep_across_runs(Workspace& workspace, const Address& address, double value);

// Null if no cue is chosen.
const Record* chosen_cue(const Workspace& workspace);
bool has_chosen_event(const Workspace& workspace);
// Pauses the film where a cue can be seen, unless it is there already. It acts once the frame's edits are made.
void show_cue(Workspace& workspace, const std::string& name, bool from_its_start = false);
void replace_cue(Workspace& workspace, const Record& cue, const Record& changed);
// Another event in place of the chosen one.
void replace_chosen_event(Workspace& workspace, const Event& changed);
void remove_chosen(Workspace& workspace);

}  // namespace wt
