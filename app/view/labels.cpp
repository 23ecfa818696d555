#include "app/view/labels.hpp"

#include <fmt/format.h>

#include "app/view/markers.hpp"
#include "engine/base/sphere.hpp"

namespace wt {
namespace {

void draw_ruler(const Points& ends, const std::string& words, const Grid& grid, const Camera& camera,
                ImDrawList& list) {
    const double length = length_between(ends[0], ends[1], grid), step = ui::round_step(length / 12);
    draw_outline(ends, camera, list, colour::warning);
    const ImVec2 from = camera.to_screen(ends[0]), to = camera.to_screen(ends[1]),
                 across = ImRotate(ui::unit(to - from), 0, -1);
    for (int i = 0; length > 0 && i * step <= length; ++i) {
        const ImVec2 at = camera.to_screen(between(ends[0], ends[1], i * step / length));
        list.AddLine(at, at - across * px(i % 5 == 0 ? 11 : 6), colour::warning, px(2));
    }
    draw_tag((from + to) / 2 + across * px(30), words + format_quantity(length, Unit::metre), Font::strong, camera,
             list);
}

void draw_protractor(const Points& points, const std::string& words, const Grid& grid, const Camera& camera,
                     ImDrawList& list) {
    const auto arm = [&](Point end) { return grid.is_geographic() ? offset_from(points[1], end) : end - points[1]; };
    const double angle = degrees(std::acos(std::clamp(arm(points[0]).unit().dot(arm(points[2]).unit()), -1.0, 1.0)));
    draw_outline(points, camera, list, colour::warning);
    const ImVec2 vertex = camera.to_screen(points[1]), first = ui::unit(camera.to_screen(points[0]) - vertex),
                 second = ui::unit(camera.to_screen(points[2]) - vertex);
    const float start = std::atan2(first.y, first.x),
                sweep = std::atan2(first.x * second.y - first.y * second.x, ImDot(first, second));
    list.PathArcTo(vertex, px(56), start, start + sweep, 24);
    list.PathStroke(colour::warning, 0, px(2));
    draw_tag(vertex + ImVec2(std::cos(start + sweep / 2), std::sin(start + sweep / 2)) * px(98),
             fmt::format("{}{:.1f}°", words, angle), Font::strong, camera, list);
}

}  // namespace

double length_between(Point a, Point b, const Grid& grid) {
    return grid.is_geographic() ? distance_between(a, b) : (b - a).length();
}

Points places_of_label(const Record& label, const Grid& grid) {
    Points places;
    for (const Param<Point>* own : place_keys_of(label)) places.push_back(place_of_pair(label[*own], grid));
    return places;
}

ImRect plate_of_label(const Record& label, const Grid& grid, const Camera& camera, Font font) {
    const Points places = places_of_label(label, grid);
    const std::string words = label[key::label::text];
    if (words.empty() || label[key::label::kind] > LabelKind::arrow) return {};
    const ImVec2 half = ui::label_size(words, font, px(320)) / 2,
                 back = ui::unit(camera.to_screen(places.front()) - camera.to_screen(places.back()));
    // Behind the tail of an arrow.
    const float reach =
        std::min(half.x / std::max(std::abs(back.x), 0.01F), half.y / std::max(std::abs(back.y), 0.01F));
    const ImVec2 middle = camera.to_screen(places.front()) + back * reach;
    return {middle - half, middle + half};
}

ImRect tag_area(ImVec2 at, std::string_view words, Font font, const Camera& camera) {
    const ImVec2 half = ui::text_size(words, font) / 2 + ImVec2(px(12), px(8)),
                 middle = ImMax(ImMin(at, camera.picture().Max - half), camera.picture().Min + half);
    return {middle - half, middle + half};
}

void draw_arrow(const Points& ends, const Camera& camera, ImDrawList& list, ImU32 colour) {
    draw_outline(ends, camera, list, colour);
    const ImVec2 head = camera.to_screen(ends[1]), along = ui::unit(head - camera.to_screen(ends[0])),
                 across = ImRotate(along, 0, 1) * px(6);
    const ImVec2 tip = head + along * px(3), base = head - along * px(12);
    list.AddTriangle(tip, base + across, base - across, colour::faded(colour::canvas, 170), px(3));
    list.AddTriangleFilled(tip, base + across, base - across, colour);
}

void draw_tag(ImVec2 at, std::string_view words, Font font, const Camera& camera, ImDrawList& list) {
    ui::draw_label(list, tag_area(at, words, font, camera).GetCenter(), {0.5F, 0.5F}, colour::text, words, font);
}

void draw_haloed_text(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 ink, std::string_view words) {
    for (const ImVec2 side : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)})
        ui::draw_text(list, at + side * px(1), anchor, colour::faded(colour::canvas, 140), words, Font::small);
    ui::draw_text(list, at, anchor, ink, words, Font::small);
}

void draw_label(const Record& label, const Grid& grid, const Camera& camera, ImDrawList& list, Font font) {
    const Points places = places_of_label(label, grid);
    if (!camera.faces(places.front())) return;
    const std::string words = label[key::label::text], prefix = words.empty() ? "" : words + " ";
    switch (label[key::label::kind]) {
        case LabelKind::ruler: return draw_ruler(places, prefix, grid, camera, list);
        case LabelKind::protractor: return draw_protractor(places, prefix, grid, camera, list);
        case LabelKind::arrow: draw_arrow(places, camera, list, colour::text); break;
        case LabelKind::text: break;
    }
    if (!words.empty())
        ui::draw_label(list, plate_of_label(label, grid, camera, font).Min, {}, colour::text, words, font, px(320));
}

void draw_labels(const Model& model, const Camera& camera, ImDrawList& list) {
    const Grid& grid = model.grid();
    const auto places = [&](const Param<Points>& measure) {
        Points points = model.scene().view()[measure];
        for (Point& point : points) point = place_of_pair(point, grid);
        return points;
    };
    if (model.scene().view().has(key::view::ruler)) draw_ruler(places(key::view::ruler), "", grid, camera, list);
    if (model.scene().view().has(key::view::protractor))
        draw_protractor(places(key::view::protractor), "", grid, camera, list);
    for (const Record& label : model.scene().records("label")) draw_label(label, grid, camera, list);
}

}  // namespace wt
