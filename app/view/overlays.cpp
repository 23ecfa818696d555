#include "app/view/overlays.hpp"

#include <fmt/format.h>

#include "app/view/markers.hpp"
#include "engine/base/sphere.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

// The stretches of it that lie on the model, on the screen.
std::vector<std::vector<ImVec2>> visible_runs(const Points& points, const Grid& grid, const Camera& camera) {
    const int pieces = points.size() > 8 ? 3 : 160;
    std::vector<std::vector<ImVec2>> runs(1);
    for (std::size_t i = 1; i < points.size(); ++i) {
        for (const Point place :
             traced(pieces, [&](double share) { return between(points[i - 1], points[i], share); })) {
            const ImVec2 at = camera.to_screen(place);
            const bool shows = grid.contains(place) && camera.faces(place) && camera.picture().Contains(at);
            if (!shows && !runs.back().empty()) runs.emplace_back();
            if (shows && (runs.back().empty() || ImLengthSqr(runs.back().back() - at) > 1)) runs.back().push_back(at);
        }
    }
    std::erase_if(runs, [](const std::vector<ImVec2>& run) { return run.size() < 2; });
    return runs;
}

// Inside the picture, wherever the point is.
ImRect tag_area(ImVec2 at, std::string_view words, Font font, const Camera& camera) {
    const ImVec2 half = ui::text_size(words, font) / 2 + ImVec2(px(12), px(8)),
                 middle = ImMax(ImMin(at, camera.picture().Max - half), camera.picture().Min + half);
    return {middle - half, middle + half};
}

void draw_tag(ImVec2 at, std::string_view words, Font font, const Camera& camera, ImDrawList& list) {
    ui::draw_label(list, tag_area(at, words, font, camera).GetCenter(), {0.5F, 0.5F}, colour::text, words, font);
}

// None if that measure is not in use.
Points places_of_measure(const Param<Points>& measure, const Simulation& simulation) {
    Points points = simulation.now().view().value_or(measure, {});
    for (Point& point : points) point = place_of_pair(point, simulation.grid());
    return points;
}

// As near to the end of a curve as leaves the handles of the measures clear.
ImVec2 place_for_tag(const std::vector<ImVec2>& run, std::string_view words, const Simulation& simulation,
                     const Camera& camera) {
    std::vector<ImVec2> handles;
    for (const Param<Points>* measure : measuring_tools)
        for (const Point place : places_of_measure(*measure, simulation)) handles.push_back(camera.to_screen(place));
    const auto clear = std::find_if(run.rbegin(), run.rend(), [&](ImVec2 at) {
        const ImRect area = tag_area(at, words, Font::small, camera);
        return std::ranges::none_of(handles, [&](ImVec2 handle) { return area.Contains(handle); });
    });
    return clear == run.rend() ? run.back() : *clear;
}

void draw_ruler(const Points& ends, const Grid& grid, const Camera& camera, ImDrawList& list) {
    const double length = length_between(ends[0], ends[1], grid), step = ui::round_step(length / 12);
    draw_outline(ends, camera, list, colour::warning);
    const ImVec2 from = camera.to_screen(ends[0]), to = camera.to_screen(ends[1]),
                 across = ImRotate(ui::unit(to - from), 0, -1);
    for (int i = 0; length > 0 && i * step <= length; ++i) {
        const ImVec2 at = camera.to_screen(between(ends[0], ends[1], i * step / length));
        list.AddLine(at, at - across * px(i % 5 == 0 ? 11 : 6), colour::warning, px(2));
    }
    draw_tag((from + to) / 2 + across * px(30), format_quantity(length, Unit::metre), Font::strong, camera, list);
}

void draw_protractor(const Points& points, const Grid& grid, const Camera& camera, ImDrawList& list) {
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
             fmt::format("{:.1f}°", angle), Font::strong, camera, list);
}

void draw_stopwatch(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const Record& view = simulation.now().view();
    const double end = std::min(simulation.time(), view.value_or(key::view::stopwatch_stop, simulation.time()));
    const Scale scale = scale_for(simulation.now().duration(), Unit::second);
    const std::string words = fmt::format("Stopwatch  {:.3f} {}",
                                          std::max(0.0, end - view[key::view::stopwatch]) / scale.factor, scale.symbol);
    ui::draw_label(list, camera.picture().GetTR() + ImVec2(-px(8), px(8)), {1, 0}, colour::warning, words,
                   Font::strong);
}

}  // namespace

double length_between(Point a, Point b, const Grid& grid) {
    return grid.is_geographic() ? distance_between(a, b) : (b - a).length();
}

void draw_theory(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    std::vector<std::pair<ImVec2, std::string>> tags;
    for (const Prediction& prediction : predictions_of(simulation)) {
        for (const Curve& curve : prediction.curves) {
            const auto runs = visible_runs(curve.points, simulation.grid(), camera);
            for (const std::vector<ImVec2>& run : runs) {
                list.AddPolyline(run.data(), static_cast<int>(run.size()), colour::faded(colour::canvas, 140), 0,
                                 px(4));
                list.AddPolyline(run.data(), static_cast<int>(run.size()), colour::text, 0, 0.75F * px(2));
            }
            if (!runs.empty() && !curve.label.empty())
                tags.emplace_back(place_for_tag(runs.back(), curve.label, simulation, camera), curve.label);
        }
    }
    for (const auto& [at, words] : tags) draw_tag(at, words, Font::small, camera, list);
}

void draw_measures(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    namespace k = key::view;
    const Record& view = simulation.now().view();
    const Grid& grid = simulation.grid();
    const auto places = [&](const Param<Points>& measure) { return places_of_measure(measure, simulation); };
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    if (view.has(k::profile)) draw_outline(places(k::profile), camera, list, colour::accent);
    if (view.has(k::ruler)) draw_ruler(places(k::ruler), grid, camera, list);
    if (view.has(k::protractor)) draw_protractor(places(k::protractor), grid, camera, list);
    if (view.has(k::stopwatch)) draw_stopwatch(simulation, camera, list);
    list.PopClipRect();
}

}  // namespace wt
