#include "engine/physics/elastic/taps.hpp"

#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

// A cell of the model, as the equations see one.
struct Cell {
    const Model& model;
    int x, z;

    float operator()(int property) const { return model.material(x, z)[property]; }
    Cell moved(Axis axis, int cells) const { return {model, axis == X ? x + cells : x, axis == Z ? z + cells : z}; }
    Edge beyond() const { return edge_beyond(model.grid().lattice.edges, model.grid().cells(), x, z); }
};

double part_along(Point vector, Axis axis) { return axis == X ? vector.x : vector.z; }

// In an absorber the pushes on a cell's opposite faces do not balance, and what is left over outshines a long wave.
// So a place in the model uses only the model's cells, extrapolating from the last two.
std::vector<Share> cells_to_swell(const Model& model, Point place) {
    const Grid& grid = model.grid();
    std::vector<Share> shares =
        model.shares_at(grid.clear_of_edges(place, grid.spacing / 2, {Edge::free, Edge::rigid}));
    if (!grid.contains(place)) return shares;
    for (const auto& [index, cells] : {std::pair{&Share::x, grid.nx()}, {&Share::z, grid.nz()}}) {
        for (std::size_t i = 0, count = shares.size(); i < count; ++i) {
            const int last = std::clamp(shares[i].*index, 0, cells - 1), beyond = shares[i].*index - last;
            if (beyond == 0) continue;
            Share inner = shares[i];
            inner.*index = std::clamp(last - beyond, 0, cells - 1);
            inner.weight *= -1;
            shares[i].*index = last;
            shares[i].weight *= 2;
            shares.push_back(inner);
        }
    }
    return shares;
}

}  // namespace

double ElasticTaps::buoyancy(Axis axis, int x, int z) const {
    const Rect reach = model_.grid().reach();
    if (!Rect{reach.x0 - 1, reach.z0 - 1, reach.x1, reach.z1}.contains(x, z)) return 0;
    return Elastic::buoyancy(Cell{model_, x, z}, axis);
}

// Bilinear, among the four faces around a place.
std::vector<Share> ElasticTaps::shares_at(Point place, Axis axis) const {
    const Point position = place * (1 / model_.grid().spacing) - (axis == X ? Point{1, 0.5} : Point{0.5, 1});
    const int left = static_cast<int>(std::floor(position.x)), top = static_cast<int>(std::floor(position.z));
    std::vector<Share> shares;
    for (int corner = 0; corner < 4; ++corner) {
        const int x = left + corner % 2, z = top + corner / 2;
        const double weight = (1 - std::abs(position.x - x)) * (1 - std::abs(position.z - z));
        if (weight < 1e-6) continue;
        const std::vector<Share> parts = stand_ins({x, z, weight}, axis, {1 - 2 * (corner % 2), 1 - 2 * (corner / 2)});
        shares.insert(shares.end(), parts.begin(), parts.end());
    }
    return shares;
}

// A face in empty space takes the value that the two beside it extrapolate to, so a place on a surface is read on the
// surface, and not half a cell below it. Beyond a rigid edge lies the negative of the face before it.
std::vector<Share> ElasticTaps::stand_ins(Share face, Axis axis, std::array<int, 2> inward) const {
    const auto moves = [&](const Share& share) { return buoyancy(axis, share.x, share.z) > 0; };
    const auto beside = [&](Axis toward, int cells, double factor) {
        Share other{face.x, face.z, factor * face.weight};
        (toward == X ? other.x : other.z) += cells * inward[toward];
        return other;
    };
    if (moves(face)) return {face};
    const Axis across = axis == X ? Z : X;
    const Cell cell{model_, face.x, face.z};
    if (cell.beyond() == Edge::rigid || cell.moved(axis, 1).beyond() == Edge::rigid) {
        const Share image = beside(across, 1, -1);
        return moves(image) ? std::vector{image} : std::vector<Share>{};
    }
    for (const Axis toward : {across, axis}) {
        const Share first = beside(toward, 1, 1), second = beside(toward, 2, -1);
        if (moves(first)) return moves(second) ? std::vector{beside(toward, 1, 2), second} : std::vector{first};
    }
    return {};
}

void ElasticTaps::add_velocity(Point place, Point weight) {
    for (const Axis axis : {X, Z}) {
        if (std::abs(part_along(weight, axis)) <= 1e-9 * weight.length()) continue;
        for (const auto& [x, z, share] : shares_at(place, axis))
            shares_[axis].push_back({x, z, share * part_along(weight, axis)});
    }
}

void ElasticTaps::add_force(Point place, Point force) {
    const std::array before{shares_[X].size(), shares_[Z].size()};
    add_velocity(place, force * std::pow(model_.grid().spacing, -2));
    for (const Axis axis : {X, Z}) {
        for (Share& share : std::span(shares_[axis]).subspan(before[axis]))
            share.weight *= buoyancy(axis, share.x, share.z);
    }
}

// The pressure of each cell pushes its four faces outward.
void ElasticTaps::add_explosion(Point place, double moment) {
    const Grid& grid = model_.grid();
    for (const Share& cell : cells_to_swell(model_, place)) {
        const double push = moment * cell.weight * std::pow(grid.spacing, -3);
        const auto add = [&](Axis axis, int x, int z, double sign) {
            if (const double light = buoyancy(axis, x, z); light > 0)
                shares_[axis].push_back({x, z, sign * push * light});
        };
        add(X, cell.x, cell.z, 1);
        add(X, cell.x - 1, cell.z, -1);
        add(Z, cell.x, cell.z, 1);
        add(Z, cell.x, cell.z - 1, -1);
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
