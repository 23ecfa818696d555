// The names of towns on a map. Which of them show depends on the zoom, and not on where the view is centred.
#pragma once

#include <span>
#include <vector>

#include "app/view/camera.hpp"
#include "engine/model/towns.hpp"

namespace wt {

struct TownName {
    const Town* town = nullptr;
    ImVec2 dot;
    ImRect words;
    bool is_sought = false;  // the view asks for it by name
};

// Those that lie in the picture, clear of each other and of what is `taken`.
std::vector<TownName> lay_out_towns(const Model& model, const Camera& camera, std::span<const ImRect> taken);

void draw_town(const TownName& name, ImDrawList& list);

}  // namespace wt
