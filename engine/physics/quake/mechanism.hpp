// What a seismic source is: its moment tensor, and the plane of a fault.
#pragma once

#include <array>

#include "engine/model/model.hpp"

namespace wt {

// Unit vectors, with x east, y north and z down.
struct Mechanism {
    Point along, down;  // the strike and the dip
    Point normal;       // into the hanging wall
    Point slip;         // of the hanging wall
    bool is_explosion = false;

    explicit Mechanism(const Record& source);

    // Between two directions, for a moment of 1. Along one ray both ways, it is the strength of the P wave, and is
    // positive where the first motion is outward.
    double tensor(Point a, Point b) const {
        return is_explosion ? a.dot(b) : normal.dot(a) * slip.dot(b) + slip.dot(a) * normal.dot(b);
    }
};

// In N m.
double moment_of(const Record& source);

struct Rupture {
    Point centre, along, down;  // the last two span it
    Point hypocentre;

    Rupture(const Record& source, const Grid& grid);

    // At shares of its length and width.
    Point at(double share_along, double share_down) const {
        return centre + along * (share_along - 0.5) + down * (share_down - 0.5);
    }
    // The upper edge first.
    std::array<Point, 4> corners() const { return {at(0, 0), at(1, 0), at(1, 1), at(0, 1)}; }
};

double rupture_speed_of(const Model& model, const Record& source);
// Where a source's first waves leave from.
Point hypocentre_of(const Record& source, const Grid& grid);

// Where the slices of the cut-away block meet.
Point cut_of(const Model& model);

// Throws an InputError for a source that cannot be, such as a fault that reaches above the ground.
void check_source(const Record& source, const Grid& grid);

}  // namespace wt
