#include "app/view/overlays.hpp"

#include <fmt/format.h>

#include "app/view/markers.hpp"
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

std::vector<ImVec2> draw_on_model(const Points& line, const Grid& grid, const Camera& camera, ImDrawList& list,
                                  ImU32 tint) {
    const auto runs = visible_runs(line, grid, camera);
    for (const std::vector<ImVec2>& run : runs) {
        list.AddPolyline(run.data(), static_cast<int>(run.size()), colour::faded(colour::canvas, 140), 0, px(4));
        list.AddPolyline(run.data(), static_cast<int>(run.size()), tint, 0, 0.75F * px(2));
    }
    return runs.empty() ? std::vector<ImVec2>{} : runs.back();
}

void draw_theory(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    std::vector<std::pair<ImVec2, std::string>> tags;
    for (const Prediction& prediction : predictions_of(simulation)) {
        for (const Curve& curve : prediction.curves) {
            const std::vector<ImVec2> last = draw_on_model(curve.points, simulation.grid(), camera, list, colour::text);
            if (!last.empty() && !curve.label.empty())
                tags.emplace_back(place_for_tag(last, curve.label, simulation, camera), curve.label);
        }
    }
    for (const auto& [at, words] : tags) draw_tag(at, words, Font::small, camera, list);
}

void draw_measures(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    namespace k = key::view;
    const Record& view = simulation.now().view();
    const auto places = [&](const Param<Points>& measure) { return places_of_measure(measure, simulation); };
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    if (view.has(k::profile)) draw_outline(places(k::profile), camera, list, colour::accent);
    draw_labels(simulation.model(), camera, list);
    if (view.has(k::stopwatch)) draw_stopwatch(simulation, camera, list);
    list.PopClipRect();
}

}  // namespace wt
