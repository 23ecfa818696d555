// The cells that a source or a receiver may use, beside a surface: those of its own body of water or solid.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/model/spread.hpp"

namespace wt {

class Neighbourhood {
public:
    struct Body {
        std::function<double(int x, int z)> share;  // of a cell, from 0 to 1
        std::function<bool(Point)> holds;
    };

    // With no surface near.
    Neighbourhood() = default;
    // Within `radius` cells of a place, and joined to it there. A place may lie up to `slack` cells from such a centre.
    Neighbourhood(const Grid& grid, Point place, int radius, const Body& body, double slack = 1);

    bool is_whole() const { return is_whole_; }
    // The body's share of a cell, or 0 if that is cut off from the place.
    double share(int x, int z) const;
    // Those with a share, unless it is whole.
    std::vector<Share> cells() const;

private:
    std::size_t index(int x, int z) const {
        return static_cast<std::size_t>(z - cells_.z0) * cells_.width() + (x - cells_.x0);
    }

    bool is_whole_ = true;
    Rect cells_;
    std::vector<double> shares_;
};

// The weights with which `points` give the value at a place, or else its slope along an axis, exactly for a cubic. Each
// comes with the trust that it deserves. The place is in cells from point (0, 0).
std::vector<Share> fitted(std::vector<Share> points, Point place, std::optional<Axis> slope = {});

}  // namespace wt
