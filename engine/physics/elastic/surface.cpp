#include "engine/physics/elastic/surface.hpp"

namespace wt {

Region matter_of(const Model& model) {
    return [&model](Point place) {
        return model.grid().edge_beyond(place) != Edge::free && !model.is_masked(model.material(place, Role::part));
    };
}

std::optional<Point> crossing(const Region& region, Point from, Point direction, double reach, double cell) {
    const bool inside = region(from);
    for (int step = 0; step * cell / 2 < reach; ++step) {
        double near = step * cell / 2, far = near + cell / 2;
        if (region(from + direction * far) == inside) continue;
        for (int halving = 0; halving < 24; ++halving) {
            const double middle = (near + far) / 2;
            (region(from + direction * middle) == inside ? near : far) = middle;
        }
        return from + direction * near;
    }
    return std::nullopt;
}

Point inward_normal(const Region& region, Point place, double cell) {
    // Samples lie half a cell off the place, so none is on a flat surface, whose normal then comes out exact.
    constexpr int radius = 8;
    Point sum;
    for (int z = -radius; z < radius; ++z) {
        for (int x = -radius; x < radius; ++x) {
            const Point offset{x + 0.5, z + 0.5};
            if (offset.length() > radius || !region(place + offset * cell)) continue;
            // Most weight goes to what is near, so that the far side of a thin plate does not cancel this one.
            sum = sum + offset.unit() * (radius - offset.length());
        }
    }
    const Point normal = sum.length() > 1e-6 ? sum.unit() : Point{0, 1};
    return {std::abs(normal.x) < 1e-9 ? 0 : normal.x, std::abs(normal.z) < 1e-9 ? 0 : normal.z};
}

std::optional<Point> nearest_surface(const Model& model, Point place, double reach) {
    constexpr int rays = 48;
    const Region matter = matter_of(model);
    const double cell = model.grid().spacing;
    std::optional<Point> nearest;
    for (int ray = 0; ray < rays; ++ray) {
        // Along the axes first: most surfaces are square to them, and a hit shortens the rays that follow.
        const int turn = ray % 4 * (rays / 4) + ray / 4;
        const auto hit = crossing(matter, place, Point{0, -1}.turned(radians(360.0 * turn / rays)), reach, cell);
        if (!hit || (*hit - place).length() > reach - 1e-5 * cell) continue;
        nearest = hit;
        reach = (*hit - place).length();
    }
    return nearest;
}

std::optional<Point> nearest_surface(const Model& model, Point place) {
    return nearest_surface(model, place, model.grid().size.length());
}

}  // namespace wt
