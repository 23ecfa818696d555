// The input files of AWP-ODC, which have no headers.
#pragma once

#include <array>

#include "engine/files/input.hpp"

namespace wt {

// A mesh has vp, vs and density at each node; then Qp and Qs if it has 5 values; and three unused ones first if it
// has 8. Returns 0 unless the first nodes of the file hold rock in one of those ways.
int values_per_node(const Input& file);

// Nodes from the south-west of the surface: x fastest, then y, then down.
struct AwpMesh {
    int properties = 3;  // or 5
    std::vector<float> values;

    std::size_t nodes() const { return values.size() / properties; }
};
// Every node is checked, after `adjust` has had it.
AwpMesh read_awp_mesh(const Input& file, int values_per_node, void (*adjust)(float*) = nullptr);
// Counts east, north and down.
std::vector<std::array<int, 3>> likely_shapes(const AwpMesh& mesh);

struct MomentPoint {
    std::array<int, 3> node{};                // from 1; z = 1 is the top layer
    std::vector<std::array<float, 6>> rates;  // xx, yy, zz, xz, yz, xy in N m/s, with z up
};
constexpr std::size_t most_moment_points = 200'000;

bool starts_with_a_node(std::string_view bytes);
// Binary or text. Every point has the same number of samples, which the file's layout shows.
std::vector<MomentPoint> read_awp_source(const Input& file);

}  // namespace wt
