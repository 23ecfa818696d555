// A rectangular fault with uniform slip, and how it moves the sea floor.
#pragma once

#include "engine/physics/tsunami/keys.hpp"

namespace wt {

// Okada's (1985) vertical displacement of a half-space with λ = μ. In his axes the fault runs from x = 0 to `length`,
// and rises by `width` from its lower edge, which lies at y = 0 and `depth`. Angles are in degrees.
struct Dislocation {
    double depth = 0, dip = 0, length = 0, width = 0, strike_slip = 0, dip_slip = 0;

    double uplift(double x, double y) const;
};

struct Fault {
    Point at;
    double depth = 0;
    Anchor anchor = Anchor::centre;
    double strike = 0, dip = 0, rake = 0, length = 0, width = 0, slip = 0, rigidity = 0;
    double time = 0;        // at which it is half way through its slip
    bool is_round = false;  // it has no strike, and stands for a round hump of the same energy

    double magnitude() const;
    double top() const;
    // The place above a point of the fault, by its share of the length, and of the width up from the lower edge.
    Point above(double along, double up) const;
    // The upper edge, in the direction of the strike, and then the lower one back.
    Points outline() const;
    double uplift(Point place) const;
    bool operator==(const Fault&) const = default;
};

// Of a source that is a single fault, with what it leaves out worked out from the rest. Throws an InputError if its
// figures disagree, or if it would stand out of the ground.
Fault fault_of(const Record& source);

}  // namespace wt
