#include "app/view/outlines.hpp"

#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"

namespace wt {
namespace {

constexpr std::size_t most_outlined = 500, most_points_outlined = 2000;

// Down one side of a stroke and up the other, with round ends.
Points border_of_stroke(Points path, double radius) {
    Points border;
    for (int side = 0; side < 2; ++side) {
        Point along{side == 0 ? 1.0 : -1.0, 0};
        for (std::size_t i = 0; i < path.size(); ++i) {
            if (const Point run = path[std::min(i + 1, path.size() - 1)] - path[i == 0 ? 0 : i - 1]; run != Point{})
                along = run.unit();
            border.push_back(path[i] + along.turned(radians(-90)) * radius);
        }
        for (int angle = -75; angle <= 90; angle += 15)
            border.push_back(path.back() + along.turned(radians(angle)) * radius);
        std::ranges::reverse(path);
    }
    border.push_back(Point(border.front()));
    return border;
}

std::vector<Points> borders_of(const Record& shape, const std::vector<Mark>& marks, const Model& model) {
    if (!marks.empty() && (marks.front().erases || model.is_masked(marks.front().values))) return {};
    if (shape[key::shape::kind] != ShapeKind::stroke) return outlines_of(shape, model.grid());
    if (marks.size() > most_points_outlined) return {};
    return {border_of_stroke(shape[key::shape::points], shape[key::shape::width] / 2)};
}

void add_visible(const Points& line, const std::vector<const Mark*>& covers, const Grid& grid,
                 std::vector<Points>& runs) {
    const auto shows = [&](Point place) {
        const Spot spot = grid.in_cells(place);
        const auto hides = [&](const Mark* mark) {
            return mark->bounds.contains(static_cast<int>(spot.x), static_cast<int>(spot.z)) &&
                   mark->outline.contains(mark->points.data(), spot, -0.5F);
        };
        return grid.contains(place) && std::ranges::none_of(covers, hides);
    };
    bool is_running = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const int pieces =
            static_cast<int>(std::clamp(400 * (line[i] - line[i - 1]).length() / grid.size.length(), 1.0, 2000.0));
        for (int piece = i == 1 ? 0 : 1; piece <= pieces; ++piece) {
            const Point place = between(line[i - 1], line[i], 1.0 * piece / pieces);
            const bool was_running = std::exchange(is_running, shows(place));
            if (!is_running) continue;
            if (!was_running) runs.emplace_back();
            // One straight side needs only its ends.
            if (piece > 1 && runs.back().size() > 1) runs.back().pop_back();
            runs.back().push_back(place);
        }
    }
}

std::vector<Points> visible_outlines(const Model& model) {
    const std::span<const Record> shapes = model.scene().shapes();
    std::vector<Points> runs;
    if (shapes.size() > most_outlined) return runs;
    std::vector<std::vector<Mark>> later;
    for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
        std::vector<Mark> marks = painted_marks(*shape, model.scene(), model.grid());
        Rect bounds = marks.empty() ? model.grid().cells() : Rect{};
        for (const Mark& mark : marks) bounds = bounds.joined(mark.bounds);
        std::vector<const Mark*> covers;
        for (const std::vector<Mark>& own : later) {
            for (const Mark& mark : own) {
                if (!mark.bounds.cut_to(bounds).empty() && covers.size() < most_points_outlined)
                    covers.push_back(&mark);
            }
        }
        for (const Points& line : borders_of(*shape, marks, model)) add_visible(line, covers, model.grid(), runs);
        later.push_back(std::move(marks));
    }
    return runs;
}

}  // namespace

void draw_outlines(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const Model& model = simulation.model();
    // Ramps and drags of sources leave the medium, and so these, as they are.
    const std::shared_ptr<const std::vector<Points>> runs = model.scene().contents.derived(
        "outlines", std::pair(model.revision(), model.scene().shapes().data()),
        [&] { return std::make_shared<const std::vector<Points>>(visible_outlines(model)); });
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    std::vector<ImVec2> points;
    for (const Points& run : *runs) {
        points.clear();
        for (const Point place : run) {
            const ImVec2 at = camera.to_screen(place);
            if (points.size() < most_points_outlined && (points.empty() || ImLengthSqr(at - points.back()) > 1))
                points.push_back(at);
        }
        list.AddPolyline(points.data(), static_cast<int>(points.size()), colour::faded(colour::canvas, 120), 0, px(3));
        list.AddPolyline(points.data(), static_cast<int>(points.size()), colour::faded(colour::text, 140), 0, px(1));
    }
    list.PopClipRect();
}

}  // namespace wt
