#include "engine/studies/theory/eikonal.hpp"

#include <queue>

namespace wt {
namespace {

// In order around a node. The odd ones are diagonal.
constexpr std::array<std::pair<int, int>, 8> ring{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

}  // namespace

Eikonal::Pace::Pace(const Rock& rock) {
    if (rock.vp == 0) return;
    along_ = 1 / (rock.vp * rock.vp);
    across_ = along_ / (1 + 2 * rock.epsilon);
    anellipticity_ = (1 + 2 * rock.epsilon) / (1 + 2 * rock.delta);
    sine_ = std::sin(rock.tilt), cosine_ = std::cos(rock.tilt);
}

double Eikonal::Pace::operator()(Point path) const {
    const double down = path.x * sine_ + path.z * cosine_, aside = path.x * cosine_ - path.z * sine_;
    const double a = along_ * down * down, b = across_ * aside * aside, q = anellipticity_;
    if (q == 1) return std::sqrt(a + b);
    return std::sqrt(((1 + 2 * q) * (a + b) + std::sqrt((a + b) * (a + b) + 4 * (q * q - 1) * a * b)) / (2 * (1 + q)));
}

Eikonal::Eikonal(int nx, double spacing, std::span<const Rock> rocks, Point source)
    : nx_(nx), nz_(static_cast<int>(rocks.size()) / nx), spacing_(spacing), source_(source) {
    nodes_.reserve(rocks.size());
    for (int z = 0; z < nz_; ++z) {
        for (int x = 0; x < nx_; ++x) nodes_.push_back({Point{x + 0.5, z + 0.5} * spacing, Pace(rocks[nodes_.size()])});
    }
    march();
}

const Eikonal::Node* Eikonal::node_at(int x, int z) const {
    return Rect{0, 0, nx_, nz_}.contains(x, z) ? &nodes_[static_cast<std::size_t>(z) * nx_ + x] : nullptr;
}

// For a place on a surface, it is the nearest one that is open.
std::pair<int, int> Eikonal::nearest_node(Point place) const {
    const int x = static_cast<int>(std::clamp(place.x / spacing_, 0.0, nx_ - 1.0)),
              z = static_cast<int>(std::clamp(place.z / spacing_, 0.0, nz_ - 1.0));
    if (node_at(x, z)->pace.is_open()) return {x, z};
    const auto [dx, dz] = std::ranges::min(ring, {}, [&](std::pair<int, int> step) {
        const Node* node = node_at(x + step.first, z + step.second);
        return node != nullptr && node->pace.is_open() ? (node->at - place).length() : INFINITY;
    });
    return node_at(x + dx, z + dz) != nullptr ? std::pair(x + dx, z + dz) : std::pair(x, z);
}

// By the quickest ray that leaves from between two settled nodes, or from the first alone.
double Eikonal::time_through(const Node& first, const Node* second, Point place, const Pace& pace) const {
    const auto time_from = [&](double share) {
        const Point start = between(first.at, second->at, share), path = place - start;
        const double before = at_source_(start - source_) * std::lerp(first.delay, second->delay, share);
        return before + (pace(path) + std::lerp(first.pace(path), second->pace(path), share)) / 2;
    };
    const auto time_of = [&](const Node& node) {
        return node.time + (pace(place - node.at) + node.pace(place - node.at)) / 2;
    };
    const double alone = time_of(first);
    if (second == nullptr || !second->is_settled) return alone;
    const double middle = time_from(0.5), other = time_of(*second), bend = alone + other - 2 * middle;
    const double lowest = 0.5 + (alone - other) / (4 * bend);  // of the parabola through the three
    return std::min({alone, middle, bend > 0 && lowest > 0 && lowest < 1 ? time_from(lowest) : alone});
}

// From one side of the ring around a node, and from the stretches of it that begin there.
double Eikonal::time_from_ring(int x, int z, int side, Point place) const {
    const auto around = [&](int i) { return node_at(x + ring[i % 8].first, z + ring[i % 8].second); };
    const Node *first = around(side), *before = around(side + 7), *after = around(side + 1);
    if (first == nullptr || !first->is_settled) return INFINITY;
    // No wave slips between two nodes of a wall that meet at their corners.
    if (side % 2 == 1 && !before->pace.is_open() && !after->pace.is_open()) return INFINITY;
    const Pace& pace = node_at(x, z)->pace;
    return std::min(time_through(*first, before, place, pace), time_through(*first, after, place, pace));
}

void Eikonal::march() {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    const auto is_waiting = [](const Node* node) {
        return node != nullptr && node->pace.is_open() && !node->is_settled;
    };
    const auto offer = [&](int x, int z, double time) {
        double& own = nodes_[z * nx_ + x].time;
        if (time < own) front.emplace(own = time, z * nx_ + x);
    };
    const auto [source_x, source_z] = nearest_node(source_);
    at_source_ = node_at(source_x, source_z)->pace;
    for (int i = 0; i < 9 && at_source_.is_open(); ++i) {
        const int x = source_x + i % 3 - 1, z = source_z + i / 3 - 1;
        if (const Node* node = node_at(x, z); is_waiting(node))
            offer(x, z, (at_source_(node->at - source_) + node->pace(node->at - source_)) / 2);
    }
    while (!front.empty()) {
        const int number = front.top().second;
        front.pop();
        Node& node = nodes_[number];
        if (std::exchange(node.is_settled, true)) continue;
        if (node.time > 0) node.delay = node.time / at_source_(node.at - source_);
        for (int side = 0; side < 8; ++side) {
            const int x = number % nx_ - ring[side].first, z = number / nx_ - ring[side].second;
            if (const Node* next = node_at(x, z); is_waiting(next)) offer(x, z, time_from_ring(x, z, side, next->at));
        }
    }
}

std::optional<double> Eikonal::time_at(Point place) const {
    const auto [x, z] = nearest_node(place);
    const Node& node = *node_at(x, z);
    if (!node.is_settled) return std::nullopt;
    if (std::pair(x, z) == nearest_node(source_)) return at_source_(place - source_);
    double time = time_through(node, nullptr, place, node.pace);
    for (int side = 0; side < 8; ++side) time = std::min(time, time_from_ring(x, z, side, place));
    return time;
}

std::vector<float> Eikonal::node_times() const {
    std::vector<float> times(nodes_.size());
    std::ranges::transform(nodes_, times.begin(), [&](const Node& node) {
        return static_cast<float>(node.is_settled ? node.time : time_at(node.at).value_or(NAN));
    });
    return times;
}

}  // namespace wt
