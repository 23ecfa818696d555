#include "app/view/block.hpp"

namespace wt {
namespace {

constexpr std::array block_axes{Z, X, Y};

Point with(Point point, Axis axis, double value) {
    along(axis, point) = value;
    return point;
}

// That of the box between two corners which lies through the first.
Block::Face face_of(Point first, Point other, Axis normal, bool is_slice = false) {
    other = with(other, normal, along(normal, first));
    return {{std::min(first.x, other.x), std::min(first.z, other.z), std::min(first.y, other.y)},
            {std::max(first.x, other.x), std::max(first.z, other.z), std::max(first.y, other.y)},
            normal,
            is_slice};
}

bool lies_between(Point place, Point a, Point b) {
    return std::ranges::all_of(block_axes, [&](Axis axis) {
        return (along(axis, place) - along(axis, a)) * (along(axis, place) - along(axis, b)) <= 0;
    });
}

}  // namespace

std::optional<Point> FacePlane::meet(Point eye, Point ray) const {
    const double reach = (along(normal, at) - along(normal, eye)) / along(normal, ray);
    if (!(reach > 0) || !std::isfinite(reach)) return std::nullopt;
    return with(eye + ray * reach, normal, along(normal, at));
}

Block::Block(Point model_size, Point eye, BlockLook look, Point cut_at)
    : size(model_size),
      corner(Point::xyz(eye.x > size.x / 2 ? size.x : 0, eye.y > size.y / 2 ? size.y : 0, 0)),
      cut(look == BlockLook::block ? cut_at : corner),
      shows{eye.x < 0 || eye.x > size.x, eye.z < 0, eye.y < 0 || eye.y > size.y} {
    for (const Axis axis : block_axes) {
        faces.push_back(face_of(corner, size - corner, axis));
        far_faces.push_back(face_of(size - corner, corner, axis));
    }
    for (const Axis axis : block_axes) {
        if (is_cut()) faces.push_back(face_of(cut, corner, axis, true));
    }
}

bool Block::is_cut_away(Point place) const { return is_cut() && lies_between(place, corner, cut); }

std::optional<FacePlane> Block::hit(Point eye, Point ray) const {
    std::optional<FacePlane> nearest;
    for (const Face& face : faces) {
        const std::optional<Point> place = FacePlane{face.low, face.normal}.meet(eye, ray);
        if (!place || !lies_between(*place, face.low, face.high) || (!face.is_slice && is_cut_away(*place))) continue;
        if (!nearest || (*place - eye).length() < (nearest->at - eye).length()) nearest = {*place, face.normal};
    }
    return nearest;
}

std::vector<Points> Block::edges() const {
    const Point far = size - corner;
    std::vector<Points> lines;
    for (const Axis a : block_axes) {
        const Point end = with(corner, a, along(a, far)), start = with(corner, a, along(a, cut));
        if (shows[(a + 1) % 3] || shows[(a + 2) % 3]) lines.push_back({start, end});
        for (const Axis b : block_axes) {
            if (b == a) continue;
            if (shows[3 - a - b]) lines.push_back({end, with(end, b, along(b, far))});
            if (is_cut()) lines.push_back({start, with(start, b, along(b, cut))});
        }
    }
    return lines;
}

}  // namespace wt
