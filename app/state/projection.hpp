// Bringing a session to what a film shows. The window's preview and `render` both do it this way.
#pragma once

#include "app/state/session.hpp"
#include "engine/film/clip.hpp"

namespace wt {

struct Projection {
    Moment moment;
    double time = 0;                  // of the run
    SideRunMaker side_run = nullptr;  // if the film is of that, and not of the scene's own run
};

// Computes for about `budget` seconds at most, and returns whether it got there.
bool project(Session& session, const Clip& clip, const Projection& aim, double budget);

}  // namespace wt
