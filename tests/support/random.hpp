// Random scenes and edits, drawn inside a RapidCheck property so that a failure shrinks to a small case.
#pragma once

#include <functional>

#include "engine/sim/scales.hpp"

namespace wt::test {

// Fails the test unless `property` holds for so many cases, which are the same in every run. It reports with
// require(); RC_PARAMS="seed=N" in the environment tries other cases, and "seed=2024 noshrink=1" fails sooner.
void for_all(int cases, const std::function<void()>& property);
void require(bool holds, const std::string& otherwise);

// From 0 to count - 1.
int pick(int count);

// A small scene with any edges, shapes, flaws, sources and receivers, and with events if they are wanted.
Scene random_scene(std::string_view physics, bool with_events);

// What a hand can do without a restart: move a slider anywhere on its span, or add, drag or remove something.
// The scene as a whole may still refuse it.
Edit random_edit(const Scene& scene, const Scales& scales);

}  // namespace wt::test
