// The ground of a flat model that has heights, for a camera that orbits it.
#pragma once

#include <functional>
#include <glm/glm.hpp>

#include "engine/scene/param.hpp"

namespace wt {

// Heights are upward, in lengths of the model's longer side, and as they are drawn.
struct Relief {
    Range heights{0, 0};
    std::function<double(Point offset)> height_at;  // the offset is as Grid::local gives it, and may lie outside
};

// The first point of a falling ray that is no higher than the ground, which lies within `heights`.
glm::vec3 landing_of(glm::vec3 eye, glm::vec3 ray, Range heights, const std::function<double(glm::vec3)>& ground_under);

}  // namespace wt
