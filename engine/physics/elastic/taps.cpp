#include "engine/physics/elastic/taps.hpp"

#include "kernels/stencil.hpp"

namespace wt {
namespace {

constexpr int fit_radius = 3;

double part_along(Point vector, Axis axis) { return axis == X ? vector.x : vector.z; }

int& index_along(Share& face, Axis axis) { return axis == X ? face.x : face.z; }

// From face (0, 0) of the velocity along an axis, in cells.
Point among_faces(const Grid& grid, Point place, Axis axis) {
    return place * (1 / grid.spacing) - (axis == X ? Point{1, 0.5} : Point{0.5, 1});
}

// A face is trusted as far as the cells on either side of it are full.
std::vector<Share> faces_in(const Neighbourhood& near, Axis axis) {
    std::vector<Share> faces;
    for (Share half : near.cells()) {
        half.weight /= 2;
        faces.push_back(half);
        --index_along(half, axis);
        faces.push_back(half);
    }
    faces = merged(std::move(faces));
    for (Share& face : faces) face.weight *= face.weight;
    return faces;
}

// Of a cell that is solid, or else fluid. One that a gap runs through counts as neither.
template <class Medium>
double share_of(const Medium& cell, bool solid) {
    const Mixture own = Elastic::contents(cell);
    if (own.body.is_whole()) return solid ? 1 : 0;
    if (gap_at(covers_around<Elastic>(cell, solid ? &Mixture::body : &Mixture::matter)).clear < 0.5F) return 0;
    return solid ? own.body.share() : own.body.is_empty() ? own.matter.share() : 0;
}

}  // namespace

// A place on the boundary between a solid and a fluid belongs to the solid.
Neighbourhood ElasticTaps::neighbourhood(Point place, bool keeps_to_model) {
    const Grid& grid = model_.grid();
    const auto is_matter = [&](Point at, bool solid) {
        const Material material = model_.material(at);
        return grid.edge_beyond(at) != Edge::free && !model_.is_masked(material) &&
               (material[Elastic::vs] > 0) == solid;
    };
    const auto touches = [&](bool solid) {
        constexpr std::array<Point, 5> ways{{{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
        return std::ranges::any_of(ways,
                                   [&](Point way) { return is_matter(place + way * (0.02 * grid.spacing), solid); });
    };
    const auto of = [&](bool solid) {
        const auto share = [&](int x, int z) -> double {
            return keeps_to_model && !grid.cells().contains(x, z) ? 0 : share_of(medium_.at(x, z), solid);
        };
        return Neighbourhood(grid, place, fit_radius, {share, [&](Point at) { return is_matter(at, solid); }});
    };
    const bool is_solid = touches(true) || !touches(false);
    const Neighbourhood own = of(is_solid);
    return own.is_whole() || !own.cells().empty() ? own : of(!is_solid);
}

double ElasticTaps::buoyancy(Axis axis, int x, int z) {
    const auto [entry, is_new] = buoyancies_.try_emplace({axis, x, z});
    if (is_new) {
        const auto face = medium_.at(x, z);
        entry->second = model_.grid().order == 2 ? Elastic2::buoyancy(face, axis) : Elastic::buoyancy(face, axis);
    }
    return entry->second;
}

// Beyond a rigid edge lies the negative of the face before it, and a face on one is still.
void ElasticTaps::add(Axis axis, Share face, bool is_force) {
    const Grid& grid = model_.grid();
    for (const Axis across : {X, Z}) {
        int& index = index_along(face, across);
        const int twice = 2 * index + (across == axis ? 2 : 1), size = grid.cells().end(across);  // its position
        const bool is_low = twice <= 0;
        if ((!is_low && twice < 2 * size) || grid.lattice.edges[across][is_low ? low_side : high_side] != Edge::rigid)
            continue;
        if (twice == 0 || twice == 2 * size) return;
        index += is_low ? -twice : 2 * size - twice;
        face.weight = -face.weight;
    }
    if (!grid.reach().grown(1).contains(face.x, face.z)) return;
    if (const auto site = medium_.at(face.x, face.z); grid.order > 2 && !site.is_plain())
        face.weight /= widening<Elastic>(site, axis);
    if (is_force) face.weight *= buoyancy(axis, face.x, face.z) / (grid.spacing * grid.spacing);
    if (face.weight != 0) shares_[axis].push_back(face);
}

void ElasticTaps::add_point(Point place, Point weight, bool is_force) {
    const Neighbourhood near = neighbourhood(place, false);
    for (const Axis axis : {X, Z}) {
        if (std::abs(part_along(weight, axis)) <= 1e-9 * weight.length()) continue;
        const Point at = among_faces(model_.grid(), place, axis);
        for (const auto& [x, z, share] :
             near.is_whole() ? interpolating(at, model_.grid().order) : fitted(faces_in(near, axis), at))
            add(axis, {x, z, share * part_along(weight, axis)}, is_force);
    }
}

// How much each face counts in the slope of its velocity at a place.
std::vector<Share> ElasticTaps::slope_of(Axis axis, Axis along, Point place, const Neighbourhood& near) const {
    const Grid& grid = model_.grid();
    const Point at = among_faces(grid, place, axis);
    if (!near.is_whole()) return fitted(faces_in(near, axis), at, along);
    const int reach = grid.order / 2;
    std::vector<Share> faces;
    for (const Share& node : interpolating(at + (along == X ? Point{0.5, 0} : Point{0, 0.5}), grid.order)) {
        for (int k = -reach; k < reach; ++k) {
            faces.push_back(
                {node.x, node.z, node.weight * (k < 0 ? -stencil_weight(reach, -1 - k) : stencil_weight(reach, k))});
            index_along(faces.back(), along) += k;
        }
    }
    return faces;
}

// A moment pushes each face as much as that face counts in the strain at its place. In an absorber the pushes on
// opposite faces would not balance, and what is left over outshines a long wave, so that keeps to the model. A short
// wave loses more by the one-sided fit.
void ElasticTaps::add_moment(Point place, const MomentTensor& moment, double frequency) {
    const Grid& grid = model_.grid();
    const bool is_long = model_.material(place)[Elastic::vp] > 40 * grid.spacing * frequency;
    const Neighbourhood near = neighbourhood(place, is_long && grid.contains(place));
    for (const auto& [axis, along] : {std::pair(X, X), {Z, Z}, {X, Z}, {Z, X}}) {
        if (moment.of(axis, along) == 0) continue;
        for (const auto& [x, z, weight] : slope_of(axis, along, place, near))
            add(axis, {x, z, weight * moment.of(axis, along) / grid.spacing}, true);
    }
}

std::vector<Tap> ElasticTaps::take() {
    std::vector<Tap> taps;
    for (const Axis axis : {X, Z}) {
        for (const auto& [x, z, weight] : merged(std::exchange(shares_[axis], {})))
            taps.push_back({x, z, Elastic::vx + int{axis}, static_cast<float>(weight)});
    }
    return taps;
}

}  // namespace wt
