// The faces of a 3D model that a camera sees, with or without a corner cut away.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/model.hpp"

namespace wt {

// The moving ground, the faces of the cut block, or translucent fronts inside it.
enum class BlockLook { surface, block, fronts };

inline double& along(Axis axis, Point& point) { return axis == X ? point.x : axis == Z ? point.z : point.y; }
inline double along(Axis axis, const Point& point) { return axis == X ? point.x : axis == Z ? point.z : point.y; }

// Across an axis, through a place.
struct FacePlane {
    Point at;
    Axis normal = Z;

    // Nothing if the ray runs away from it.
    std::optional<Point> meet(Point eye, Point ray) const;
};

struct Block {
    struct Face {
        Point low, high;  // two corners
        Axis normal = Z;
        bool is_slice = false;

        bool is_top() const { return normal == Z && low.z == 0 && !is_slice; }
    };

    Point size;
    Point corner;                 // of the surface, nearest to the eye
    Point cut;                    // from that corner to here is cut away; the corner itself if nothing is
    std::array<bool, 3> shows{};  // whether the eye sees the face across each axis
    std::vector<Face> faces;
    std::vector<Face> far_faces;  // what is seen behind the fronts

    Block() = default;
    Block(Point model_size, Point eye, BlockLook look, Point cut_at);

    bool is_cut() const { return cut != corner; }
    bool is_cut_away(Point place) const;
    // The first face that a ray meets.
    std::optional<FacePlane> hit(Point eye, Point ray) const;
    // The edges that can be seen.
    std::vector<Points> edges() const;
};

}  // namespace wt
