#include "app/physics/elastic/probe_overlay.hpp"

#include <fmt/format.h>

#include "engine/physics/elastic/ascan.hpp"

namespace wt {
namespace {

using Corners = std::vector<ImVec2>;

constexpr ImU32 housing = IM_COL32(58, 65, 79, 255), perspex = IM_COL32(150, 180, 215, 46);

float housing_height() { return px(14); }
float law_height() { return px(24); }

// Places on a probe: so far along its face, and so far behind it. Both are in metres.
class Frame {
public:
    Frame(const Aperture& face, const Camera& camera) : face_(face), camera_(camera) {}

    ImVec2 operator()(Point own) const {
        return camera_.to_screen(face_.centre + face_.tangent() * own.x - face_.normal * own.z);
    }
    double metres(float pixels) const { return pixels / camera_.pixels_per_metre(); }

    // On a segment, and so many pixels thick to its left.
    Corners slab(Point from, Point to, float pixels) const {
        const Point up = (to - from).unit().turned(radians(90)) * metres(pixels);
        return {(*this)(from), (*this)(from + up), (*this)(to + up), (*this)(to)};
    }

private:
    const Aperture& face_;
    const Camera& camera_;
};

// The ends of the crystal: on the surface, or up the slope of a wedge, where its delays put them.
std::array<Point, 2> crystal_of(const Probe& probe, const Aperture& face) {
    const double half = face.width / 2;
    if (!probe.has_wedge() || !probe.is_coupled()) return {Point{-half, 0}, Point{half, 0}};
    const double slope = std::copysign(probe.wedge_angle().value_or(radians(80)), face.angle);
    const auto end = [&](double offset) {
        const double path = 0.1 * face.width + (half + (slope < 0 ? -offset : offset)) * std::abs(std::sin(slope));
        return Point{offset - path * std::sin(slope), path * std::cos(slope)};
    };
    return {end(-half), end(half)};
}

// Clockwise on the screen, which ImGui needs to smooth the edges.
Corners wedge_of(const Probe& probe, const Aperture& face, const Frame& frame) {
    const auto [left, right] = crystal_of(probe, face);
    const double nose = 0.55 * face.width;
    if (face.angle < 0)
        return {frame({-nose, 0}), frame({-nose, left.z}), frame(left), frame(right), frame({right.x, 0})};
    return {frame({left.x, 0}), frame(left), frame(right), frame({nose, right.z}), frame({nose, 0})};
}

void draw_polygon(const Corners& corners, ImDrawList& list, ImU32 fill, ImU32 outline) {
    list.AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), fill);
    list.AddPolyline(corners.data(), static_cast<int>(corners.size()), outline, ImDrawFlags_Closed, px(1));
}

// A bar over each element, as tall as its wait.
void draw_delay_law(const Aperture& face, const Frame& frame, ImDrawList& list) {
    double longest = 0;
    for (const Aperture::Strip& strip : face.strips) longest = std::max(longest, strip.delay);
    const double half = 0.36 * face.width / static_cast<double>(face.strips.size()),
                 base = frame.metres(housing_height() + px(3));
    for (const Aperture::Strip& strip : face.strips) {
        const Corners element = frame.slab({strip.offset - half, 0}, {strip.offset + half, 0}, px(5));
        list.AddConvexPolyFilled(element.data(), 4, colour::text);
        const auto share = static_cast<float>(longest > 0 ? strip.delay / longest : 0);
        const Corners bar =
            frame.slab({strip.offset - half, base}, {strip.offset + half, base}, px(1) + share * law_height());
        list.AddConvexPolyFilled(bar.data(), 4, colour::accent);
    }
    if (longest == 0) return;
    const ImVec2 end = frame({face.width / 2 + frame.metres(px(8)), base + frame.metres(law_height() / 2)});
    ui::draw_text(list, end, {face.tangent().x < 0 ? 1.0F : 0.0F, 0.5F}, colour::dim,
                  "delays to " + format_quantity(longest, Unit::second, 3), Font::small);
}

// A probe may stand in the margin, but not once the place that it stands on has left the picture.
bool is_in_view(const Aperture& face, const Frame& frame, const ImRect& picture) {
    const ImVec2 left = frame({-face.width / 2, 0}), right = frame({face.width / 2, 0}), slack{px(4), px(4)};
    return picture.Overlaps({ImMin(left, right) - slack, ImMax(left, right) + slack});
}

void draw_face(const Probe& probe, const Aperture& face, const Camera& camera, ImDrawList& list, ImU32 outline) {
    const Frame frame(face, camera);
    if (!is_in_view(face, frame, camera.picture())) return;
    const auto [left, right] = crystal_of(probe, face);
    if (probe.has_wedge() && probe.is_coupled()) draw_polygon(wedge_of(probe, face, frame), list, perspex, outline);
    draw_polygon(frame.slab(left, right, housing_height()), list, housing, outline);
    if (probe.kind == ProbeKind::array && probe.is_coupled()) return draw_delay_law(face, frame, list);
    const Corners crystal = frame.slab(left, right, px(3));
    list.AddConvexPolyFilled(crystal.data(), 4, probe.is_coupled() ? colour::text : colour::warning);
}

bool contains(const Corners& corners, ImVec2 point) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        if (ImTriangleContainsPoint(corners[0], corners[i - 1], corners[i], point)) return true;
    }
    return false;
}

void draw_dashes(ImVec2 from, ImVec2 to, ImDrawList& list) {
    const float length = std::sqrt(ImLengthSqr(to - from)), period = std::max(px(9), length / 2000);
    for (int dash = 0; static_cast<float>(dash) * period < length; ++dash) {
        const float start = static_cast<float>(dash) * period;
        list.AddLine(ImLerp(from, to, start / length),
                     ImLerp(from, to, std::min((start + 0.45F * period) / length, 1.0F)),
                     colour::faded(colour::text, 70), px(1));
    }
}

}  // namespace

float height_of(const Probe& probe, double scale) {
    if (probe.kind == ProbeKind::immersion) return 0;
    if (probe.kind == ProbeKind::array) return housing_height() + law_height() + px(4);
    // As for the tallest wedge, so that the view holds still while the angle changes.
    return housing_height() + (probe.has_wedge() ? static_cast<float>(0.55 * probe.sender.width * scale) : 0);
}

void draw_probe(const Probe& probe, const Camera& camera, ImDrawList& list, ImU32 outline) {
    draw_face(probe, probe.sender, camera, list, outline);
    if (probe.is_pair) draw_face(probe, probe.receiver, camera, list, outline);
}

bool is_on_probe(const Probe& probe, const Camera& camera, ImVec2 point) {
    const auto is_on = [&](const Aperture& face) {
        const Frame frame(face, camera);
        const Point margin{0, frame.metres(px(7))};
        const auto [left, right] = crystal_of(probe, face);
        return contains(frame.slab(left - margin, right - margin, housing_height() + px(12)), point) ||
               contains(wedge_of(probe, face, frame), point);
    };
    return is_on(probe.sender) || is_on(probe.receiver);
}

void draw_beam(const Probe& probe, const Camera& camera, ImDrawList& list, double from, double to) {
    const std::vector<Beam::Vertex>& vertices = probe.beam.vertices;
    if (vertices.empty()) return;
    const double trips = probe.is_pair ? 1 : 2;
    from = std::max(from - probe.zero, 0.0) / trips;
    to = (to - probe.zero) / trips;
    // To the second skip. A straight beam only runs back over itself.
    for (std::size_t i = 1; i < std::min(vertices.size(), probe.beam.entry + 3); ++i) {
        const Beam::Vertex &start = vertices[i - 1], &end = vertices[i];
        if (i > 1 && (end.at - start.at).unit().dot((start.at - vertices[i - 2].at).unit()) < -0.999) break;
        draw_dashes(camera.to_screen(start.at), camera.to_screen(end.at), list);
        const double first = std::max(from, start.time), last = std::min(to, end.time);
        if (last <= first || probe.kind == ProbeKind::tofd) continue;
        list.AddLine(camera.to_screen(probe.beam.after(first).at), camera.to_screen(probe.beam.after(last).at),
                     colour::faded(colour::warning, 120), px(2));
    }
}

}  // namespace wt
