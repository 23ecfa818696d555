// The part of the medium that is in view, as the host needs it to stand things on it.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wt {

// Manning's number where trees begin.
constexpr float forest_roughness = 0.08F;

bool has_land(const MediumStats& stats);
bool has_sea(const MediumStats& stats);

// Its cells are the blocks of a crop.
struct Landscape {
    Landscape(const Simulation& simulation, const Crop& part);

    glm::ivec2 size() const { return {crop.width(), crop.height()}; }
    bool contains(glm::ivec2 cell) const { return Rect{0, 0, crop.width(), crop.height()}.contains(cell.x, cell.y); }
    std::size_t index(glm::ivec2 cell) const { return static_cast<std::size_t>(cell.y) * crop.width() + cell.x; }
    // A thin wall fills only part of a block.
    bool is_built(std::size_t i) const { return built[i] * static_cast<float>(crop.block) >= 0.45F; }
    // As a house is. A quay or a wall with a level top is not.
    bool stands_on_ground(std::size_t i) const { return structure[i] > 0; }
    // The level above which water is drawn. A film on top of a wall would hang down its sides like a tent.
    std::vector<float> brim() const;
    // As shore_stains.frag takes it.
    std::vector<float> footing() const;

    Crop crop;
    float tide;
    std::vector<float> ground, structure, built, manning;
    std::vector<float> works;  // how far what is built rises above the bare ground

private:
    void find_works();
};

}  // namespace wt
