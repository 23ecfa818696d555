// The plane layers of a scene, each at its own dip, and the times of the rays that cross them.
#pragma once

#include <optional>

#include "engine/model/rock.hpp"

namespace wt {

struct Boundary {
    Point origin, along, normal;  // which points from the near side to the far one
    Rock near, far;

    double height_of(Point place) const { return (origin - place).dot(normal); }
    Point hit(Point from, Point direction) const {
        return from + direction * (height_of(from) / direction.dot(normal));
    }
    Point ray(double angle) const { return normal * std::cos(angle) + along * std::sin(angle); }
    double critical() const { return std::asin(std::min(near.vp, far.vp) / std::max(near.vp, far.vp)); }
    Boundary seen_from(Point place) const {
        return height_of(place) >= 0 ? *this : Boundary{origin, along, normal * -1, far, near};
    }
};

class Strata {
public:
    // The rock is looked at above and below the source. Folded layers and other shapes are left out.
    Strata(const Model& model, Point source);

    // The tops and bases at which the rock changes, from the highest down. The near side of each is the upper one.
    const std::vector<Boundary>& boundaries() const { return boundaries_; }
    // Their numbers, from the nearest to the source.
    std::vector<std::size_t> by_distance() const;
    // How many of them lie above a place.
    std::size_t layer_of(Point place) const;
    // Why rays that leave the source are not straight, at one speed; empty if they are.
    std::string obstacle() const;

    // These give nothing where there is no such ray, or it would cross a layer that is uneven or anisotropic.
    std::optional<double> direct(Point from, Point to) const;
    std::optional<double> reflected(std::size_t boundary, Point from, Point to) const;
    std::optional<double> head(std::size_t boundary, Point from, Point to) const;

private:
    struct Leg {
        Point end;
        double time = 0;
        double reach = 0;     // along the boundary; infinite, with its sign, for a ray that turns back before it
        bool is_true = true;  // it keeps to straight layers, on this side of where any two boundaries cross
    };

    Leg leg(Point from, std::size_t layer, std::size_t boundary, double slowness) const;
    std::optional<double> by_way_of(std::size_t boundary, Point from, Point to) const;

    Point source_;
    Rock at_source_;
    std::vector<Boundary> boundaries_;
    std::vector<double> speeds_;  // of each layer; 0 if rays are not straight in it
};

}  // namespace wt
