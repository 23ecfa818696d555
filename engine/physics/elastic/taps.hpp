// How places in metres fall on the faces of an elastic grid, where its velocities are.
#pragma once

#include <vector>

#include "engine/model/model.hpp"

namespace wt {

// Each of these adds to a list of taps, in which one face may come up many times.
class ElasticTaps {
public:
    explicit ElasticTaps(const Model& model) : model_(model) {}

    // Reads the dot product of the velocity and `weight`.
    void add_velocity(Point place, Point weight);
    // Driven by the impulse of each step, for a force in N/m.
    void add_force(Point place, Point force);
    // Driven by the integral of a moment over each step, for a moment in N.
    void add_explosion(Point place, double moment);

    // One for each face.
    std::vector<Tap> take();

private:
    double buoyancy(Axis axis, int x, int z) const;
    std::vector<Share> shares_at(Point place, Axis axis) const;
    // `inward` is the sign of the way to the place, by axis.
    std::vector<Share> stand_ins(Share face, Axis axis, std::array<int, 2> inward) const;

    const Model& model_;
    std::array<std::vector<Share>, 2> shares_;  // by the axis of the velocity
};

}  // namespace wt
