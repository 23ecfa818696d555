// How places in metres fall on the faces of an elastic grid, where its velocities are.
#pragma once

#include <map>
#include <vector>

#include "engine/model/host_medium.hpp"
#include "engine/model/neighbourhood.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {

// The part of a moment tensor that lies in the section.
struct MomentTensor {
    double xx = 0, zz = 0, xz = 0;

    static MomentTensor of_explosion(double size) { return {size, size}; }
    // `slip` is that of the side which `normal` points into. Both are unit vectors.
    static MomentTensor of_fault(Point normal, Point slip) {
        return {2 * normal.x * slip.x, 2 * normal.z * slip.z, normal.x * slip.z + normal.z * slip.x};
    }
    friend MomentTensor operator*(MomentTensor moment, double size) {
        return {moment.xx * size, moment.zz * size, moment.xz * size};
    }
    double of(Axis a, Axis b) const { return a != b ? xz : a == X ? xx : zz; }
};

// Each of these adds to a list of taps, in which one face may come up many times.
class ElasticTaps {
public:
    explicit ElasticTaps(const Model& model) : model_(model), medium_(model) {}

    // Reads the dot product of the velocity and `weight`.
    void add_velocity(Point place, Point weight) { add_point(place, weight, false); }
    // Driven by the impulse of each step, for a force in N/m.
    void add_force(Point place, Point force) { add_point(place, force, true); }
    // Driven by the integral of a moment over each step, for a moment in N.
    void add_moment(Point place, const MomentTensor& moment, double frequency);

    // One for each face.
    std::vector<Tap> take();

private:
    Neighbourhood neighbourhood(Point place, bool keeps_to_model);
    double buoyancy(Axis axis, int x, int z);
    void add(Axis axis, Share face, bool is_force);
    std::vector<Share> slope_of(Axis axis, Axis along, Point place, const Neighbourhood& near) const;
    void add_point(Point place, Point weight, bool is_force);

    const Model& model_;
    HostMedium<Elastic> medium_;
    std::map<std::tuple<Axis, int, int>, double> buoyancies_;
    std::array<std::vector<Share>, 2> shares_;  // by the axis of the velocity
};

}  // namespace wt
