// The speeds of waves in even rock with an axis of symmetry, in any direction.
#pragma once

#include "engine/model/physics.hpp"

namespace wt {

struct Rock {
    double vp = 0, vs = 0, epsilon = 0, delta = 0;
    double tilt = 0;  // radians
    double density = 0;

    bool operator==(const Rock&) const = default;
    bool is_isotropic() const { return epsilon == 0 && delta == 0; }

    // Christoffel's equation, at an angle from the axis. `sign` is 1 for qP and -1 for qS.
    double phase_speed(double angle, double sign) const;
    // Of that plane wave, in the model's axes.
    Point group_velocity(double angle, double sign) const;
    // Where a qS front folds over, this is one of its three.
    double group_speed(Point toward, double sign) const;
    // Of qP, along the model's x.
    double horizontal_speed() const;
};

// Of the part as it was made. A wall or empty space is all zeros, and a fluid among solids is isotropic.
Rock rock_at(const Model& model, Point place);
// The same for a material in which there are waves.
Rock rock_of(const Physics& physics, const Material& material);

}  // namespace wt
