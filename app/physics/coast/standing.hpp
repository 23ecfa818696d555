// Walls, houses and trees as lit triangles, made from the cells that the water meets.
#pragma once

#include "app/physics/coast/landscape.hpp"

namespace wt {

// As shore_standing.vert takes it.
struct LitCorner {
    glm::vec3 place, colour;
};

// As shore.glsl has them.
struct Staging {
    glm::vec3 size, sun;
    float datum;
    bool operator==(const Staging&) const = default;
};

// From above they need no test of depth.
std::vector<LitCorner> standing_on(const Landscape& landscape, const Staging& staging);

}  // namespace wt
