#include "app/physics/quake/beachball.hpp"

#include <functional>

#include "app/ui/theme.hpp"
#include "app/view/first_motion_marks.hpp"

namespace wt {
namespace {

// A disc of rings about a pixel apart, whose colours blend across the nodal lines. `ray` takes right and up.
void draw_ball(const Mechanism& mechanism, ImVec2 centre, float radius, ImDrawList& list,
               const std::function<Point(double, double)>& ray) {
    const int rings = std::clamp(static_cast<int>(radius), 6, 48), spokes = 4 * rings;
    const ImVec4 dark = ImGui::ColorConvertU32ToFloat4(pushed_colour),
                 light = ImGui::ColorConvertU32ToFloat4(pulled_colour);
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
    list.AddCircle(centre, radius, pulled_colour, spokes, px(1));
}

}  // namespace

void draw_beachball(const Mechanism& mechanism, ImVec2 centre, float radius, ImDrawList& list) {
    draw_ball(mechanism, centre, radius, list, [](double east, double north) {
        const double square = east * east + north * north, level = std::sqrt(2 - square);
        return Point::xyz(east * level, north * level, 1 - square);
    });
}

void draw_focal_sphere(const Mechanism& mechanism, Point toward_eye, ImVec2 centre, float radius, ImDrawList& list) {
    const Point out = toward_eye.unit(), right = Point::xyz(-out.y, out.x, 0).unit();
    const Point up = (Point::xyz(0, 0, -1) + out * out.z).unit();
    draw_ball(mechanism, centre, radius, list, [&](double u, double v) {
        return right * u + up * v + out * std::sqrt(std::max(0.0, 1 - u * u - v * v));
    });
}

}  // namespace wt
