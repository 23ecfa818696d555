// The time of the first arrival from a point, everywhere in any medium.
//
// Nodes are settled in order of time, as in fast marching. Each takes the quickest straight ray from the ring of its
// eight neighbours, which suits anisotropy too. What is interpolated along that ring is the time over that in even
// rock, so the sharp curve of the front near the source costs no accuracy.
#pragma once

#include <optional>

#include "engine/model/rock.hpp"

namespace wt {

class Eikonal {
public:
    // Node (x, z) lies at (x + 0.5, z + 0.5) times the spacing. A rock with no speed is a wall.
    Eikonal(int nx, double spacing, std::span<const Rock> rocks, Point source);

    // Nothing where no wave comes.
    std::optional<double> time_at(Point place) const;
    // At every node, and at those of a wall that are next to one; NaN elsewhere.
    std::vector<float> node_times() const;

private:
    // The time that a P wave takes over a straight path, by an anelliptic form of the group speed (after Fomel 2004).
    class Pace {
    public:
        Pace() = default;
        explicit Pace(const Rock& rock);
        bool is_open() const { return along_ > 0; }
        double operator()(Point path) const;

    private:
        double along_ = 0, across_ = 0;  // squared slownesses, along the axis and across it
        double anellipticity_ = 1;       // 1 + 2 eta
        double sine_ = 0, cosine_ = 1;
    };

    struct Node {
        Point at;
        Pace pace;
        double time = INFINITY;
        double delay = 1;  // that time over the one in even rock
        bool is_settled = false;
    };

    // Null outside the grid.
    const Node* node_at(int x, int z) const;
    std::pair<int, int> nearest_node(Point place) const;
    double time_through(const Node& first, const Node* second, Point place, const Pace& pace) const;
    double time_from_ring(int x, int z, int side, Point place) const;
    void march();

    int nx_, nz_;
    double spacing_;
    Point source_;
    Pace at_source_;
    std::vector<Node> nodes_;
};

}  // namespace wt
