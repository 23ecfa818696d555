#include "engine/model/neighbourhood.hpp"

#include <cmath>

#include "engine/base/least_squares.hpp"

namespace wt {
namespace {

// Whether a straight path leaves a body and enters it again.
bool crosses_a_gap(const Neighbourhood::Body& body, Point from, Point to) {
    constexpr int samples = 12;
    bool has_entered = false, has_left = false;
    for (int i = 0; i <= samples; ++i) {
        const bool is_inside = body.holds(between(from, to, double{1} * i / samples));
        if (is_inside && has_left) return true;
        has_left = has_entered && !is_inside;
        has_entered = has_entered || is_inside;
    }
    return false;
}

// The nearest cell of the body that is on the same side of any gap as the place.
std::optional<Share> first_cell(const Grid& grid, Point place, const Neighbourhood::Body& body, double slack) {
    const Point at = place * (1 / grid.spacing);
    // The place's own cell may have been given up to a gap.
    const double reach = body.holds(place) ? 1.6 : slack;
    std::vector<Share> cells;
    for (int i = 0; i < 9; ++i) {
        const int x = static_cast<int>(std::floor(at.x)) + i % 3 - 1,
                  z = static_cast<int>(std::floor(at.z)) + i / 3 - 1;
        const Point offset = Point{x + 0.5, z + 0.5} - at;
        if (std::max(std::abs(offset.x), std::abs(offset.z)) < reach - 1e-6 && body.share(x, z) > 0)
            cells.push_back({x, z, offset.length()});
    }
    std::ranges::stable_sort(cells, {}, &Share::weight);
    const auto found = std::ranges::find_if(
        cells, [&](const Share& cell) { return !crosses_a_gap(body, place, grid.centre_of(cell.x, cell.z)); });
    return found == cells.end() ? std::nullopt : std::optional(*found);
}

using Cubic = NormalEquations<10>;

Cubic::Terms powers_of(Point p) {
    return {1,
            p.x,
            p.z,
            p.x * p.x,
            p.x * p.z,
            p.z * p.z,
            p.x * p.x * p.x,
            p.x * p.x * p.z,
            p.x * p.z * p.z,
            p.z * p.z * p.z};
}

}  // namespace

Neighbourhood::Neighbourhood(const Grid& grid, Point place, int radius, const Body& body, double slack) {
    const auto first = [&](double metres) {
        return static_cast<int>(std::floor(metres / grid.spacing + 0.5)) - radius;
    };
    cells_ = Rect{0, 0, 2 * radius, 2 * radius}.moved(first(place.x), first(place.z));
    std::vector<double> all;
    for (int z = cells_.z0; z < cells_.z1; ++z) {
        for (int x = cells_.x0; x < cells_.x1; ++x) all.push_back(body.share(x, z));
    }
    is_whole_ = std::ranges::all_of(all, [](double share) { return share == 1; });
    if (is_whole_) return;

    shares_.resize(all.size());
    std::vector<Share> joined;
    const auto join = [&](int x, int z) {
        if (!cells_.contains(x, z) || all[index(x, z)] == 0) return;
        shares_[index(x, z)] = std::exchange(all[index(x, z)], 0);
        joined.push_back({x, z});
    };
    if (const auto start = first_cell(grid, place, body, slack)) join(start->x, start->z);
    while (!joined.empty()) {
        const Share cell = joined.back();
        joined.pop_back();
        for (const int step : {-1, 1}) {
            join(cell.x + step, cell.z);
            join(cell.x, cell.z + step);
        }
    }
}

double Neighbourhood::share(int x, int z) const {
    return is_whole_ ? 1 : cells_.contains(x, z) ? shares_[index(x, z)] : 0;
}

std::vector<Share> Neighbourhood::cells() const {
    std::vector<Share> cells;
    for (int z = cells_.z0; z < cells_.z1 && !is_whole_; ++z) {
        for (int x = cells_.x0; x < cells_.x1; ++x) {
            if (share(x, z) > 0) cells.push_back({x, z, share(x, z)});
        }
    }
    return cells;
}

// Moving least squares. The penalties lower its degree where the points are too few, as across a thin plate.
std::vector<Share> fitted(std::vector<Share> points, Point place, std::optional<Axis> slope) {
    Cubic equations({1e-12, 1e-7, 1e-7, 1e-5, 1e-5, 1e-5, 1e-3, 1e-3, 1e-3, 1e-3});
    const auto offset = [&](const Share& point) { return Point{double{1} * point.x, double{1} * point.z} - place; };
    for (Share& point : points) {
        const double square = offset(point).dot(offset(point));
        point.weight *= std::exp(-square / 3) / (square + 1e-7);  // so that a place on a point reads just that point
        equations.add(powers_of(offset(point)), 0, point.weight);
    }
    Cubic::Terms wanted{};
    wanted[slope ? 1 + *slope : 0] = 1;
    const Cubic::Terms multipliers = equations.solve_for(wanted);
    for (Share& point : points) point.weight *= Cubic::dot(multipliers, powers_of(offset(point)));
    std::erase_if(points, [](const Share& point) { return std::abs(point.weight) < 1e-6; });
    return points;
}

}  // namespace wt
