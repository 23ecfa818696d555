// AWP-ODC's meshes and kinematic sources, in a scene.
#pragma once

#include "engine/files/awp.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/wavelet_table.hpp"

namespace wt {

// Both throw an InputError.
void load_mesh(Scene& scene);
void load_moments(Scene& scene, Record& source, const Grid& grid);

// Null without one.
std::shared_ptr<const Mesh> mesh_of(const Scene& scene);

// As a wavelet, it is the scalar moment rate of all its points.
struct Moments : WaveletTable {
    struct Part {
        Point offset;  // from the first point, in nodes
        Axis a, b;
        Signal rate;  // of that component of the moment tensor, with z down
    };

    Moments(const std::vector<MomentPoint>& points, double interval, const Input& file);

    Point first;        // in nodes from the corner of the model
    Point least, most;  // of the offsets
    std::vector<Part> parts;
};

// For a source of the kind `awp`.
const Moments& moments_of(const Record& source);

}  // namespace wt
