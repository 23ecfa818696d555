// Every command but those of the File menu.
#pragma once

#include "app/panels/command.hpp"
#include "app/state/workspace.hpp"

namespace wt {

Commands workspace_commands(Workspace& workspace);
// The buttons of the film's strip, for a workspace that has its director.
Commands film_commands(Workspace& workspace);

// The transport's actions, which its buttons share.
bool can_reverse(const Scene& scene);
void toggle_playing(Player& player);
void step_once(Player& player);
void restart_run(Player& player);

}  // namespace wt
