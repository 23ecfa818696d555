#include "app/panels/film_guide.hpp"

#include <algorithm>

#include "app/tools/directing.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/caption_plate.hpp"
#include "app/view/labels.hpp"

namespace wt {

FilmGuide::FilmGuide(Workspace& workspace, const ImRect& area, int shorter_side)
    : workspace_(workspace), clip_(workspace.director->clip(workspace)), area_(area) {
    const PixelSize size = frame_size(clip_.scene().film()[key::film::frame], shorter_side);
    const ImVec2 pixels(static_cast<float>(size.width), static_cast<float>(size.height)),
        room = ImMax(area.GetSize() - ImVec2(px(20), px(20)), {16, 16}) / pixels;
    const float share = std::min(room.x, room.y);
    frame_.Min = ImFloor(area.GetCenter() - pixels * share / 2);
    frame_.Max = frame_.Min + ImFloor(pixels * share);
    magnification_ = share * frame_scale(size) / ui::interface_scale();

    const DrawerTab* tab = filmed_tab(workspace);
    workspace.director->side_run = tab != nullptr ? tab->side_run : nullptr;
    const ui::Magnified small(magnification_);
    camera_ = film_.emplace(workspace, clip_, frame_, workspace.ui.layout, workspace.ui.wipe).camera();
}

void FilmGuide::draw(WavePane& pane, double elapsed) {
    {
        const ui::Magnified small(magnification_);
        caption_ = film_->draw(pane, workspace_.director->moment(), elapsed, workspace_.document.player().playing());
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ImRect& outside :
         {ImRect(area_.Min, {area_.Max.x, frame_.Min.y}), ImRect({area_.Min.x, frame_.Max.y}, area_.Max),
          ImRect(area_.Min, {frame_.Min.x, area_.Max.y}), ImRect({frame_.Max.x, area_.Min.y}, area_.Max)})
        list.AddRectFilled(outside.Min, outside.Max, colour::raised);
    ui::note_area("frame", frame_);
}

void FilmGuide::drag_place(const Record& cue, const Param<Point>& place) const {
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)) ||
        ImLengthSqr(ImGui::GetIO().MouseDelta) == 0)
        return;
    const Grid& grid = workspace_.simulation().grid();
    const Camera level = camera().holding(grid.is_3d() ? std::optional(FacePlane{}) : std::nullopt);
    if (const std::optional<Point> at = level.to_scene(ImGui::GetMousePos()))
        workspace_.document.set(cue, place, pair_of_place(tidy(grid.nearest_inside(*at), grid), grid));
}

// A label that has no arrow yet has the handle beside it.
void FilmGuide::drag_arrow(const Record& cue, const ImRect& plate) const {
    const ImVec2 head = cue.has(key::cue::to)
                            ? camera().to_screen(place_of_pair(cue[key::cue::to], workspace_.simulation().grid()))
                            : ImVec2(plate.Max.x + px(14), plate.GetCenter().y),
                 half{px(7), px(7)};
    ImGui::SetCursorScreenPos(head - half);
    ImGui::InvisibleButton("arrow", half * 2);
    ui::note_area("arrow handle", {head - half, head + half});
    ui::tooltip("Drag it to what the label points at.");
    ImGui::GetWindowDrawList()->AddCircle(head, px(5), colour::accent, 0, px(2));
    drag_place(cue, key::cue::to);
}

bool FilmGuide::edit_cue(const std::string& name, const ImRect& plate) const {
    const Record* cue = workspace_.scene().find("cue", name);
    if (cue == nullptr || plate.GetWidth() < 1) return false;
    Director& director = *workspace_.director;
    const ui::ScopedId id(name);
    const bool is_typed_in = ImGui::GetStateStorage()->GetBool(ImGui::GetID("typed"));
    const bool starts_typing =
        director.cue == name && director.wants_typing && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (starts_typing || is_typed_in) {
        const float width = std::min(std::max(plate.GetWidth(), 0.7F * frame_.GetWidth()), area_.GetWidth());
        ImGui::SetCursorScreenPos({ImClamp(plate.GetCenter().x - width / 2, area_.Min.x, area_.Max.x - width),
                                   plate.GetCenter().y - ImGui::GetFrameHeight() / 2});
        if (starts_typing && !ui::is_typing()) ImGui::SetKeyboardFocusHere();

        if (const auto typed = ui::entry((*cue)[key::cue::text], width))
            workspace_.document.set(*cue, key::cue::text, *typed);
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("typed"), ImGui::IsItemActive());
        return starts_typing && !ImGui::IsItemActive();
    }
    ImGui::SetCursorScreenPos(plate.Min);
    ImGui::InvisibleButton("words", plate.GetSize());
    ui::tooltip("Double-click to type.");
    if (ImGui::IsItemActivated()) {
        director.choose(name);
        director.wants_typing = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        workspace_.selection.clear();
        show_cue(workspace_, name);
    }
    const bool is_label = (*cue)[key::cue::kind] == CueKind::label;
    if (is_label) drag_place(*cue, key::cue::at);
    if (director.cue != name || workspace_.document.player().playing()) return false;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(plate.Min, plate.Max, colour::accent, px(5));
    is_label ? drag_arrow(*cue, plate)
             : list.AddRect(safe_area(frame_).Min, safe_area(frame_).Max, colour::faded(colour::accent, 110));
    return false;
}

void FilmGuide::edit_words() const {
    const double second = std::clamp(workspace_.director->moment().second, 0.0, clip_.cut().seconds());
    const Caption* caption = clip_.caption_at(second);
    bool awaits_keys = caption != nullptr && edit_cue(caption->cue, caption_);
    for (const auto& [seconds, label] : clip_.labels()) {
        if (second < seconds.low || second > seconds.high) continue;
        const ImRect plate = [&, &own = label] {
            const ui::Magnified small(magnification_);
            return plate_of_label(own, workspace_.simulation().grid(), camera(), Font::title);
        }();
        awaits_keys = edit_cue(label[key::name], plate) || awaits_keys;
    }
    // A cue that has been double-clicked comes into view only after the button is let go.
    if (!awaits_keys && !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        workspace_.director->wants_typing = false;
}

void offer_performance(Workspace& workspace, ImVec2 corner) {
    std::optional<Scene>& performed = workspace.director->performed;
    // It would take back whatever has been done to the waves since.
    if (!workspace.document.player().timeline().actions().empty()) performed.reset();
    if (!performed) return;
    const auto answer = ui::offer_card(
        "performed", corner,
        "The film starts with the changes that you have made. Should they happen when you made them instead?",
        {"From the start", "When I made them"});
    if (answer == 1)
        workspace.document.control(
            [scene = with_direction(*performed, workspace.scene())](Player& player) { player.adopt(scene); });
    if (answer) performed.reset();
}

}  // namespace wt
