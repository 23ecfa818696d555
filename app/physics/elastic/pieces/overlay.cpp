#include "app/physics/elastic/pieces/overlay.hpp"

#include "app/ui/theme.hpp"
#include "app/ui/widget_report.hpp"
#include "app/view/labels.hpp"
#include "app/view/markers.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/physics/elastic/pieces/weld_flaws.hpp"

namespace wt {
namespace {

void draw_lines_of(const TestPiece& piece, const Camera& camera, ImDrawList& list) {
    for (const Points& line : piece.lines) {
        // The finest divisions of a scale would run together.
        if (line.size() == 2 && (line.back() - line.front()).length() * camera.pixels_per_metre() < px(5)) continue;
        for (const Point point : line) list.PathLineTo(camera.to_screen(piece.datum + point));
        list.PathStroke(colour::faded(colour::text, 64), 0, px(1));
    }
    if (piece.thickness * camera.pixels_per_metre() < px(70)) return;
    for (const auto& [at, text] : piece.legends)
        draw_haloed_text(list, camera.to_screen(piece.datum + at), {0.5F, 0.5F}, colour::faded(colour::text, 190),
                         text);
}

// Its name stands clear of the weld, at the end of a leader to the right (1) or the left (-1).
void draw_indication(std::pair<Point, Point> tips, std::string_view name, float side, ImU32 tint, const Camera& camera,
                     ImDrawList& list) {
    const ImVec2 middle = camera.to_screen(between(tips.first, tips.second, 0.5)),
                 foot = middle + ImVec2(side * px(56), 0);
    list.AddLine(middle, foot, colour::faded(tint, 130), px(1));
    draw_outline({tips.first, tips.second}, camera, list, tint);
    if (tips.first == tips.second) list.AddCircle(middle, px(5), tint, 0, px(2));
    ui::note_area(name, ui::draw_label(list, foot, {side > 0 ? 0.0F : 1.0F, 0.5F}, tint, name, Font::small));
}

}  // namespace

void draw_piece_lines(const Model& model, const Camera& camera, ImDrawList& list) {
    if (!model.scene().view()[key::view::outlines] || !camera.is_flat()) return;
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    for (const Record& shape : model.scene().shapes()) {
        if (is_piece(shape)) draw_lines_of(piece_from(shape), camera, list);
    }
    for (const Record& flaw : model.scene().records("flaw")) {
        if (!is_weld_flaw(flaw) || flaw[key::flaw::hidden] || !key::place::is_line(plain_flaw(flaw))) continue;
        const auto [from, to] = tips_of(flaw);
        list.AddLine(camera.to_screen(from), camera.to_screen(to), colour::faded(colour::text, 220), px(2));
    }
    list.PopClipRect();
}

void draw_exercise_answer(const Scene& scene, const Camera& camera, ImDrawList& list) {
    if (!has_exercise(scene)) return;
    const auto answer = answer_of(scene);
    float side = 1;
    if (!is_exercise_open(scene)) {
        const Record flaw = exercise_flaw(scene).value();
        const auto tips = tips_of(flaw);
        if (answer && answer->first.x + answer->second.x < tips.first.x + tips.second.x) side = -1;
        draw_indication(tips, title_of(flaw[key::flaw::kind]), -side, colour::accent, camera, list);
    }
    if (answer) draw_indication(*answer, "Your answer", side, colour::warning, camera, list);
}

}  // namespace wt
