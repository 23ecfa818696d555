// What a map has besides its waves: a scale bar, and the names of towns with their credit.
#pragma once

#include <optional>
#include <vector>

#include "app/view/camera.hpp"

namespace wt {

struct ScaleBar {
    double metres = 0;  // a round number
    float pixels = 0;
    std::string words;
};

// True from west to east through the middle of the picture. A view in perspective has none.
std::optional<ScaleBar> scale_bar_for(const Camera& camera);

// Nothing unless the grid is geographic. The names keep clear of what is `taken`, and of the scene's labels.
void draw_map_furniture(const Model& model, const Camera& camera, std::vector<ImRect> taken, ImDrawList& list,
                        bool may_scale, bool may_name);

}  // namespace wt
