#include "engine/studies/theory/strata.hpp"

#include <numeric>

namespace wt {
namespace {

// The rock beside each takes a pass over all the shapes.
constexpr std::size_t most_planes = 200;

struct BeddingPlane {
    Boundary boundary;
    double feather;
};

// The nearest first, and each of them once.
std::vector<BeddingPlane> planes_near(const Model& model, Point source) {
    namespace k = key::shape;
    std::vector<BeddingPlane> planes;
    for (const Record& shape : model.scene().shapes()) {
        if (shape[k::kind] != ShapeKind::layer || shape[k::fold] != 0) continue;
        const Point along = Point{1, 0}.turned(radians(shape[k::dip])),
                    normal = Point{0, 1}.turned(radians(shape[k::dip]));
        planes.push_back({{{0, shape[k::top]}, along, normal}, shape[k::feather]});
        if (shape.has(k::bottom)) planes.push_back({{{0, shape[k::bottom]}, along, normal}, shape[k::feather]});
    }
    std::ranges::stable_sort(planes, {},
                             [&](const BeddingPlane& own) { return std::abs(own.boundary.height_of(source)); });
    std::vector<BeddingPlane> distinct;
    for (const BeddingPlane& plane : planes) {
        const auto is_same = [&](const BeddingPlane& other) {
            return other.boundary.origin == plane.boundary.origin && other.boundary.along == plane.boundary.along;
        };
        if (distinct.size() < most_planes && std::ranges::none_of(distinct, is_same)) distinct.push_back(plane);
    }
    return distinct;
}

// Clear of a soft edge, but short of the next plane.
double clearance_of(const BeddingPlane& plane, Point foot, std::span<const BeddingPlane> planes, const Grid& grid) {
    double clearance = 2 * grid.spacing + plane.feather;
    for (const BeddingPlane& other : planes) {
        if (&other != &plane) clearance = std::min(clearance, std::abs(other.boundary.height_of(foot)) / 2);
    }
    return std::max(clearance, 0.01 * grid.spacing);
}

bool are_alike_in_speed(const Rock& a, const Rock& b) { return std::abs(a.vp - b.vp) <= 0.01 * b.vp; }

}  // namespace

Strata::Strata(const Model& model, Point source) : source_(source), at_source_(rock_at(model, source)) {
    const std::vector<BeddingPlane> planes = planes_near(model, source);
    for (const BeddingPlane& plane : planes) {
        Boundary own = plane.boundary;
        const Point foot = own.hit(source, own.normal),
                    step = own.normal * clearance_of(plane, foot, planes, model.grid());
        own.near = rock_at(model, foot - step);
        own.far = rock_at(model, foot + step);

        if (own.near != own.far) boundaries_.push_back(own);
    }
    std::ranges::stable_sort(boundaries_, {}, [&](const Boundary& own) { return own.hit(source, {0, 1}).z; });
    for (std::size_t layer = 0; layer <= boundaries_.size(); ++layer) {
        std::vector<Rock> seen;
        if (layer < boundaries_.size()) seen.push_back(boundaries_[layer].near);
        if (layer > 0) seen.push_back(boundaries_[layer - 1].far);
        if (layer == layer_of(source)) seen.push_back(at_source_);
        const auto is_straight = [&](const Rock& own) {
            return own.is_isotropic() && are_alike_in_speed(own, seen[0]);
        };
        speeds_.push_back(std::ranges::all_of(seen, is_straight) ? seen[0].vp : 0);
    }
}

std::vector<std::size_t> Strata::by_distance() const {
    std::vector<std::size_t> numbers(boundaries_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::stable_sort(numbers, {}, [&](std::size_t i) { return std::abs(boundaries_[i].height_of(source_)); });
    return numbers;
}

std::size_t Strata::layer_of(Point place) const {
    return std::ranges::count_if(boundaries_, [&](const Boundary& own) { return own.height_of(place) < 0; });
}

std::string Strata::obstacle() const {
    if (boundaries_.empty()) return "It needs a layer without folds, whose rock differs from that at the source.";
    if (!at_source_.is_isotropic()) return "It holds for isotropic rock; set Epsilon and Delta to 0.";
    return speeds_[layer_of(source_)] > 0
               ? ""
               : "The speed changes between the source and the layer, so rays are not straight.";
}

// The ray from a place in a layer that meets a boundary with this slowness along it. Snell's law gives its direction in
// each layer back from there, and so it needs no search.
Strata::Leg Strata::leg(Point from, std::size_t layer, std::size_t boundary, double slowness) const {
    const bool descends = layer <= boundary;
    const std::size_t last = descends ? boundary : boundary + 1, before = descends ? boundary - 1 : boundary + 1;
    const Boundary& own = boundaries_[boundary];
    const double speed = speeds_[last], sine = slowness * speed;
    if (speed == 0 || std::abs(sine) >= 1) return {{}, 0, std::copysign(INFINITY, slowness), false};
    const Point direction = own.along * sine + own.normal * ((descends ? 1 : -1) * std::sqrt(1 - sine * sine));
    Leg ray{from};
    if (layer != last) {
        const Boundary& crossed = boundaries_[before];
        const double crossing = direction.dot(crossed.along) / speed;
        if ((direction.dot(crossed.normal) > 0) != descends) return {{}, 0, std::copysign(INFINITY, crossing), false};
        ray = leg(from, layer, before, crossing);
        if (std::isinf(ray.reach)) return ray;
    }
    const double length = own.height_of(ray.end) / direction.dot(own.normal);
    const Point end = ray.end + direction * length;
    return {end, ray.time + length / speed, end.dot(own.along), ray.is_true && length >= 0};
}

// The legs from both ends meet at one slowness. The time is stationary there, so it need not be found closely.
std::optional<double> Strata::by_way_of(std::size_t boundary, Point from, Point to) const {
    const std::size_t first = layer_of(from), last = layer_of(to);
    const double most = 1 / speeds_[first <= boundary ? boundary : boundary + 1];
    if (std::isinf(most)) return std::nullopt;
    std::optional<double> time;
    double low = -most, high = most;
    for (int halving = 0; halving < 26; ++halving) {
        const double slowness = (low + high) / 2;
        const Leg out = leg(from, first, boundary, slowness), back = leg(to, last, boundary, -slowness);
        const double gap = back.reach - out.reach;
        (gap > 0 ? low : high) = slowness;
        if (std::isfinite(gap))
            time = out.is_true && back.is_true ? std::optional(out.time + back.time + slowness * gap) : std::nullopt;
    }
    return time;
}

std::optional<double> Strata::direct(Point from, Point to) const {
    const std::size_t first = layer_of(from), last = layer_of(to);
    if (first != last) return by_way_of(first < last ? last - 1 : last, from, to);
    return speeds_[first] > 0 ? std::optional((to - from).length() / speeds_[first]) : std::nullopt;
}

std::optional<double> Strata::reflected(std::size_t boundary, Point from, Point to) const {
    return (layer_of(from) <= boundary) == (layer_of(to) <= boundary) ? by_way_of(boundary, from, to) : std::nullopt;
}

std::optional<double> Strata::head(std::size_t boundary, Point from, Point to) const {
    const std::size_t first = layer_of(from), last = layer_of(to);
    const Boundary own = boundaries_[boundary].seen_from(from);
    if ((first <= boundary) != (last <= boundary) || own.far.vp == 0) return std::nullopt;
    const double slowness = std::copysign(1 / own.far.group_speed(own.along, 1), (to - from).dot(own.along));
    const Leg out = leg(from, first, boundary, slowness), back = leg(to, last, boundary, -slowness);
    const double along = slowness * (back.reach - out.reach);
    return out.is_true && back.is_true && along >= 0 ? std::optional(out.time + along + back.time) : std::nullopt;
}

}  // namespace wt
