// The plan of one wall or house: its cells, and an outline with their stairs smoothed away.
#pragma once

#include <array>
#include <optional>

#include "app/physics/coast/landscape.hpp"

namespace wt {

// In cells.
struct Oblong {
    glm::vec2 centre, along, across;  // the last two reach to its sides, and the first is the longer
};

class Footprint {
public:
    // From one corner of a cell to the next, with the building on its right.
    using Side = std::array<glm::ivec2, 2>;

    explicit Footprint(std::vector<glm::ivec2> cells);

    const std::vector<glm::ivec2>& cells() const { return cells_; }
    const std::vector<Side>& outline() const { return outline_; }
    bool covers(glm::ivec2 cell) const { return corners_[index(cell)].is_covered; }
    glm::vec2 place_of(glm::ivec2 corner) const { return glm::vec2(corner) + corners_[index(corner)].shift; }
    // Nothing unless it is much like a box, and no more than three times as long as it is wide.
    std::optional<Oblong> as_oblong() const;

private:
    // And the cell whose top left corner it is.
    struct Corner {
        bool is_covered = false;
        glm::vec2 shift{};
    };

    std::size_t index(glm::ivec2 corner) const {
        return static_cast<std::size_t>(corner.y - first_.y) * size_.x + corner.x - first_.x;
    }
    int cells_at(glm::ivec2 corner) const;
    void trace_outline();
    void smooth_outline();

    std::vector<glm::ivec2> cells_;
    glm::ivec2 first_{}, size_{};  // of the corners that are kept, which go a cell beyond on each side
    std::vector<Corner> corners_;
    std::vector<Side> outline_;
};

// Clockwise from the top left.
constexpr std::array<glm::ivec2, 4> cell_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

// Cells that touch are of one, but a house is no part of the quay that it stands on.
std::vector<Footprint> footprints_in(const Landscape& landscape);

}  // namespace wt
