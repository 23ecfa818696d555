#include "app/view/block_frame.hpp"

#include <fmt/format.h>

#include "app/view/view_facet.hpp"

namespace wt {
namespace {

// How far text must move to the right to show whole.
float shift_into(const ImDrawList& list, float x, float width, float anchor) {
    const float left = x - width * anchor;
    return ImClamp(left, list.GetClipRectMin().x, list.GetClipRectMax().x - width) - left;
}

// Along the edge that starts at `from`. Its labels stand off to the side that `outward` points to.
void draw_block_axis(Point from, Axis axis, ImVec2 outward, std::string_view name, const Camera& camera,
                     ImDrawList& list) {
    const double length = along(axis, camera.block().size);
    const auto at = [&](double value) {
        along(axis, from) = value;
        return camera.to_screen(from);
    };
    const float pixels = std::sqrt(ImLengthSqr(at(length) - at(0)));
    if (pixels < px(48)) return;
    const Scale scale =
        scale_for(std::max({camera.block().size.x, camera.block().size.y, camera.block().size.z}), Unit::metre);
    const double step = ui::round_step(length * px(axis == Z ? 34 : 56) / pixels);
    const ImVec2 anchor = ImVec2(0.5F, 0.5F) - outward * 0.5F;
    for (int i = 0; i * step <= length * (1 + 1e-9); ++i) {
        const ImVec2 tick = at(i * step);
        list.AddLine(tick, tick + outward * px(5), colour::faint, px(1));
        // Two axes meet at the nearest corner, and one label is enough there.
        if (axis == Y && camera.block().shows[Y] && std::abs(i * step - camera.block().corner.y) < step / 4) continue;
        ui::draw_text(list, tick + outward * px(9), anchor, colour::dim, format_number(i * step / scale.factor, 7),
                      Font::small);
    }
    const std::string title = fmt::format("{}, {}", name, scale.symbol);
    ImVec2 place = at(length / 2) + outward * px(36);
    // In a narrow picture the name moves in, and out of the numbers' way: above the depths, or further below the
    // others.
    const float shift = shift_into(list, place.x, ui::text_size(title, Font::small).x, anchor.x);
    if (shift != 0 && std::abs(shift) < px(64))
        place = {place.x + shift, axis == Z ? at(0).y - px(22) : place.y + std::abs(shift)};
    ui::draw_text(list, place, anchor, colour::faint, title, Font::small);
}

void draw_block_axes(const Camera& camera, ImDrawList& list) {
    const Block& block = camera.block();
    const Point foot = block.corner + Point{0, block.size.z}, far = block.size - foot;
    const auto outward = [&](Point edge) {
        const ImVec2 run = ui::unit(camera.to_screen(edge) - camera.to_screen(foot));
        return ImVec2(-run.y, run.x) * (run.x > 0 ? 1.0F : -1.0F);
    };
    const Point end_x = Point::xyz(far.x, foot.y, foot.z), end_y = Point::xyz(foot.x, far.y, foot.z);
    if (block.shows[Y]) draw_block_axis(foot, X, outward(end_x), "East", camera, list);
    if (block.shows[X]) draw_block_axis(foot, Y, outward(end_y), "North", camera, list);
    const Point leftmost =
        std::ranges::min(std::array{foot, block.shows[Y] ? end_x : foot, block.shows[X] ? end_y : foot}, {},
                         [&](Point p) { return camera.to_screen(p).x; });
    draw_block_axis(leftmost, Z, {-1, 0}, "Depth", camera, list);
}

}  // namespace

void draw_wires(const std::vector<Points>& wires, const Camera& camera, ImDrawList& list, ImU32 colour) {
    for (const Points& wire : wires) {
        std::vector<ImVec2> points(wire.size());
        std::ranges::transform(wire, points.begin(), [&](Point place) { return camera.to_screen(place); });
        list.AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, px(1));
    }
}

void draw_stalk(Point place, const Camera& camera, ImDrawList& list) {
    if (place.z == 0) return;
    const ImVec2 foot = camera.to_screen(place), top = camera.to_screen(Point{place.x, 0, place.y});
    const int dashes = static_cast<int>(std::min(std::sqrt(ImLengthSqr(top - foot)) / px(6), 400.0F));
    const auto at = [&](float dash) { return ImLerp(top, foot, dash / static_cast<float>(dashes)); };
    for (int i = 0; i < dashes; ++i)
        list.AddLine(at(static_cast<float>(i)), at(static_cast<float>(i) + 0.45F), colour::faded(colour::text, 150),
                     px(1));
    list.AddCircleFilled(top, px(2), colour::faded(colour::text, 200));
}

void draw_block_frame(const Scene& scene, const Camera& camera, ImDrawList& list, bool with_axes) {
    const ImVec2 margin{px(64), px(28)};
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    draw_wires(camera.block().edges(), camera, list,
               colour::faded(colour::dim, view_facet(scene).look(scene) == BlockLook::fronts ? 70 : 110));
    list.PopClipRect();
    list.PushClipRect(camera.picture().Min - ImVec2(margin.x, 0), camera.picture().Max + ImVec2(0, margin.y), true);
    if (with_axes) draw_block_axes(camera, list);
    list.PopClipRect();
}

}  // namespace wt
