#include "app/panels/film_frame.hpp"

#include <algorithm>
#include <array>

#include "app/panels/figures_table.hpp"
#include "app/view/caption_plate.hpp"
#include "app/view/labels.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

bool shows_two(const Session& session, ComparisonLayout layout) {
    return session.runs.comparison() != nullptr && layout == ComparisonLayout::beside;
}

ViewStyle style_of_film(const Session& session, const Clip& clip, const ImRect& frame, ComparisonLayout layout) {
    namespace k = key::film;
    const Record& film = clip.scene().film();
    const bool is_upright = stands_upright(frame);
    Framing framing = framing_of(session, is_upright, layout);
    framing.least_zoom = clip.camera().least_zoom();
    return {.framing = framing,
            .title = film[k::title],
            .clock = shows_clock(film),
            .axes = film[k::axes],
            .colour_bar = film[k::colour_bar],
            .markers = film[k::markers],
            .is_film = true,
            .is_upright = is_upright};
}

}  // namespace

Framing framing_of(const Session& session, bool is_upright, ComparisonLayout layout) {
    const Scene& scene = session.simulation().start();
    const Grid& grid = session.simulation().grid();
    const bool must_fill = is_upright && !shows_two(session, layout);  // two stand one above the other
    const Record& film = scene.film();
    const double aspect = grid.size.x / grid.size.z;
    const bool is_plain = !grid.is_geographic() && !grid.is_3d();
    const bool turns = is_plain && film.value_or(key::film::turn, must_fill && aspect > 1.1 &&
                                                                      scene.physics().traits().is_seen_from_above);
    const bool fills = is_plain && !scene.view()[key::view::surface] && (turns ? aspect : 1 / aspect) > 1.45;
    const auto source = std::ranges::find_if(scene.sources(), [](const Record& own) {
        return own.has(key::place::at) && !is_off(own) && !is_hidden_source(own);
    });
    return {.turns = turns,
            .crops = film.value_or(key::film::crop, must_fill && !fills),
            .subject = source != scene.sources().end() ? std::optional((*source)[key::place::at]) : std::nullopt};
}

PixelSize frame_size(FrameShape shape, int shorter_side) {
    const int longer = shorter_side * 16 / 9;
    return {shape == FrameShape::wide ? longer : shorter_side, shape == FrameShape::tall ? longer : shorter_side};
}

float frame_scale(PixelSize size) {
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    return std::max(0.65F, std::min(width / std::clamp(960 * width / height, 680.0F, 1280.0F), height / 640));
}

FilmFrame::FilmFrame(Session& session, const Clip& clip, const ImRect& frame, ComparisonLayout layout, float wipe)
    : session_(session),
      clip_(clip),
      frame_(frame),
      wave_(frame),
      style_{style_of_film(session, clip, frame, layout), layout, wipe},
      tab_(filmed_tab(session)) {
    const ViewStyle& view = style_.view;
    if (view.title || view.clock) wave_.Min.y += px(4);
    if (view.axes || view.colour_bar || tab_ != nullptr) wave_.Max.y -= px(4);
    if (tab_ == nullptr || tab_->covers_waves()) return;
    // In an upright frame the traces also get what the picture leaves over.
    const float spare =
        view.is_upright ? (wave_.GetHeight() - camera().area().GetHeight() - px(150)) / wave_.GetHeight() : 0;

    wave_.Max.y -=
        std::round(std::clamp(shows_two(session, layout) ? 0 : spare,
                              tab_->side_run != nullptr ? std::max(0.42F, tab_->least_share - 0.04F) : 0.3F, 0.55F) *
                   wave_.GetHeight());
}

void FilmFrame::draw_findings(const ImRect& picture) const {
    std::vector<std::array<std::string, 4>> rows{{"", "Predicted", "Measured", "Diff."}};
    const Player& player = session_.document.player();
    const float line = px(18), column = px(82);
    for (const Prediction& prediction : predictions_of(session_.simulation())) {
        for (const Finding& finding : prediction.findings) {
            if (line * static_cast<float>(rows.size() + 1) + px(28) > picture.GetHeight()) break;
            const auto [predicted, measured, difference] = cells_of(finding, finding.measure(player.traces()), player);
            rows.push_back({finding.quantity, predicted, measured, difference});
        }
    }
    if (rows.size() == 1) return;
    float names = 0;
    for (const auto& row : rows) names = std::max(names, ui::text_size(row[0], Font::small).x);
    const ImVec2 size{names + 3 * column + px(16), line * static_cast<float>(rows.size()) + px(12)},
        corner{picture.Max.x - px(8) - size.x, picture.Min.y + px(8)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, colour::shadow, px(6));
    for (ImVec2 at = corner + ImVec2(px(8), px(7)); const auto& row : rows) {
        ui::draw_text(list, at, {}, colour::dim, row[0], Font::small);
        for (std::size_t i = 1; i < row.size(); ++i)
            ui::draw_text(list, at + ImVec2(names + static_cast<float>(i) * column, 0), {1, 0},
                          &row == rows.data() ? colour::dim : colour::text, row[i], Font::small);
        at.y += line;
    }
}

void FilmFrame::draw_timed_labels(const Camera& camera, double second, bool are_fading) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    const double within = std::clamp(second, 0.0, clip_.cut().seconds());
    for (const auto& [seconds, label] : clip_.labels()) {
        if (within < seconds.low || within > seconds.high) continue;
        const int first = list.VtxBuffer.Size;
        draw_label(label, session_.simulation().grid(), camera, list, Font::title);
        fade_since(list, first, are_fading ? opacity_at(second, seconds, clip_.cut().seconds()) : 1);
    }
    list.PopClipRect();
}

ImRect FilmFrame::draw(WavePane& pane, Moment moment, double elapsed, bool are_fading) const {
    const Record& film = clip_.scene().film();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Camera seen = camera();
    list.PushClipRect(frame_.Min, frame_.Max, true);
    const bool is_covered = tab_ != nullptr && tab_->covers_waves();
    if (!is_covered) pane.draw(session_, wave_, elapsed, style_);
    if (tab_ != nullptr)
        DrawerPanel().draw_plot(session_, seen, *tab_,
                                {is_covered ? frame_.Min : wave_.GetBL(), frame_.Max - ImVec2(0, px(4))});
    if (film[key::film::findings]) draw_findings(seen.picture());
    draw_timed_labels(seen, moment.second, are_fading);
    if (const std::string reading = clip_.reading(moment.run); !reading.empty())
        ui::draw_label(list, ImMax(seen.picture().Min + ImVec2(px(10), px(10)), safe_area(frame_).Min), {},
                       colour::text, reading, Font::title);

    ImRect plate;
    if (const Caption* caption = clip_.caption_at(moment.second); caption != nullptr && film[key::film::captions]) {
        const int first = list.VtxBuffer.Size;
        plate = draw_caption(caption->text, film, frame_, seen.picture(), list);
        const bool fades = are_fading && !caption->cue.empty();
        fade_since(list, first, fades ? opacity_at(moment.second, caption->seconds, clip_.cut().seconds()) : 1);
    }
    list.PopClipRect();
    return plate;
}

}  // namespace wt
