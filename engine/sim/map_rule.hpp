#pragma once

#include "engine/model/model.hpp"

namespace wt {

// The maps that the solver must keep beside the wave: those of the physics, or else those that the view shows.
MapRule map_rule(const Model& model, double time_step, double now);

// A map of squares, as amplitudes.
constexpr Observable root_of_map(int index = 0) {
    return {.kind = Observable::Kind::map, .index = index, .is_root = true};
}

}  // namespace wt
