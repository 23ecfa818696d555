#include "app/physics/quake/beachball.hpp"

#include <functional>

#include "app/ui/theme.hpp"

namespace wt {
namespace {

constexpr ImU32 pushed = IM_COL32(58, 92, 140, 255), pulled = IM_COL32(236, 238, 243, 255);

// A disc of rings about a pixel apart, whose colours blend across the nodal lines. `ray` takes right and up.
void draw_ball(const Mechanism& mechanism, ImVec2 centre, float radius, ImDrawList& list,
               const std::function<Point(double, double)>& ray) {
    const int rings = std::clamp(static_cast<int>(radius), 6, 48), spokes = 4 * rings;
    const ImVec4 dark = ImGui::ColorConvertU32ToFloat4(pushed), light = ImGui::ColorConvertU32ToFloat4(pulled);
    list.PrimReserve(6 * rings * spokes, (rings + 1) * spokes);
    const unsigned first = list._VtxCurrentIdx;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Point at = Point{static_cast<double>(ring) / rings, 0}.turned(radians(360.0 * spoke / spokes));
            const Point direction = ray(at.x, -at.z);
            // The angle to the nearer nodal plane.
            const double a = mechanism.normal.dot(direction), b = mechanism.slip.dot(direction);
            const double outward =
                mechanism.is_explosion ? 1 : std::copysign(std::min(std::abs(a), std::abs(b)), a * b);
            const ImVec4 colour = ImLerp(light, dark, ImSaturate(0.5F + static_cast<float>(0.4 * rings * outward)));
            list.PrimWriteVtx(centre + ImVec2(static_cast<float>(at.x), static_cast<float>(at.z)) * radius,
                              ImGui::GetFontTexUvWhitePixel(), ImGui::ColorConvertFloat4ToU32(colour));
            const int here = ring * spokes + spoke, next = ring * spokes + (spoke + 1) % spokes;
            for (const int corner : {here, next, here + spokes, next, next + spokes, here + spokes}) {
                if (ring < rings) list.PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
            }
        }
    }
    list.AddCircle(centre, radius, pulled, spokes, px(1));
}

}  // namespace

void draw_beachball(const Mechanism& mechanism, ImVec2 centre, float radius, ImDrawList& list) {
    draw_ball(mechanism, centre, radius, list, [](double east, double north) {
        const double square = east * east + north * north, level = std::sqrt(2 - square);
        return Point::xyz(east * level, north * level, 1 - square);
    });
}

void draw_first_motion(const FirstMotion& motion, ImU32 tint, ImVec2 centre, float radius, ImDrawList& list) {
    constexpr ImU32 ink = IM_COL32(16, 18, 24, 255);
    const Point place = on_beachball(motion.take_off);
    const ImVec2 at = centre + ImVec2(static_cast<float>(place.x), static_cast<float>(-place.y)) * radius;
    if (motion.sense == FirstMotion::Sense::unclear) {
        for (const auto& [own, width] : {std::pair(ink, px(4)), {tint, px(2)}}) {
            for (const ImVec2 arm : {ImVec2(px(3), px(3)), ImVec2(px(3), -px(3))})
                list.AddLine(at - arm, at + arm, own, width);
        }
        return;
    }
    list.AddCircleFilled(at, px(6), ink);
    list.AddCircleFilled(at, px(5), tint);
    if (motion.sense == FirstMotion::Sense::pull) list.AddCircleFilled(at, px(3), IM_COL32_WHITE);
}

void draw_focal_sphere(const Mechanism& mechanism, Point toward_eye, ImVec2 centre, float radius, ImDrawList& list) {
    const Point out = toward_eye.unit(), right = Point::xyz(-out.y, out.x, 0).unit();
    const Point up = (Point::xyz(0, 0, -1) + out * out.z).unit();
    draw_ball(mechanism, centre, radius, list, [&](double u, double v) {
        return right * u + up * v + out * std::sqrt(std::max(0.0, 1 - u * u - v * v));
    });
}

}  // namespace wt
