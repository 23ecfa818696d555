// What the Add menu puts into a scene, each sized to suit it.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

struct Addition {
    std::string_view name, help;
    std::function<void(Workspace&)> add;
    bool starts_group = false;
};

// Those that the scene's physics has.
std::vector<Addition> additions_for(const Workspace& workspace);

constexpr std::string_view plane_wave = "Plane wave";

}  // namespace wt
