#include "app/shell/screen.hpp"

#include <GLFW/glfw3.h>

#include "app/panels/panel_facet.hpp"
#include "app/panels/timeline_bar.hpp"
#include "app/panels/toolbar.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/navigation.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {

namespace {

bool closes_a_text_box(const KeyPress& key) {
    return key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_KP_ENTER || key.key == GLFW_KEY_ESCAPE;
}

// A text box has no use for these.
bool asks_for_a_file(const KeyPress& key) {
    constexpr std::array keys{GLFW_KEY_D, GLFW_KEY_E, GLFW_KEY_O, GLFW_KEY_P, GLFW_KEY_S};
    return key.control && std::ranges::count(keys, key.key) > 0;
}

void remove_selected(Session& session) {
    Edits edits;
    for (const Record* item : session.selection.items(session.scene())) {
        edits.emplace_back(Remove{address_of(*item)});
        session.selection.remove(*item);
    }
    session.document.edit(edits);
}

}  // namespace

Screen::Screen(Workspace& workspace, gl::Presenter& presenter, Recovery& recovery, bool may_hint,
               const std::string& theme)
    : workspace_(workspace),
      presenter_(presenter),
      view_(presenter),
      hint_(may_hint),
      tools_(workspace.document),
      autosave_(workspace, files_, recovery) {
    workspace.messages.attempt([&] { preferences_ = load_preferences(); });
    was_light_ = workspace.ui.is_light = theme.empty() ? preferences_.is_light : theme == "light";
    video_panel_.recorder().folder = preferences_.recordings;
    menus_.formats = preferences_.export_formats;
}

// A theme from the command line is for this run only.
void Screen::remember_settings() {
    const bool is_switched = std::exchange(was_light_, workspace_.ui.is_light) != workspace_.ui.is_light;
    const Preferences now{is_switched ? workspace_.ui.is_light : preferences_.is_light, video_panel_.recorder().folder,
                          menus_.formats};
    if (std::exchange(preferences_, now) != now) workspace_.messages.attempt([&] { save_preferences(now); });
}

void Screen::close() {
    workspace_.ui.sheet = Sheet::none;
    workspace_.opener.leave([this] { is_closed_ = true; }, true);
}

void Screen::draw(const Presses& presses, const Rates& rates, double elapsed) {
    if (workspace_.document.generation() > 1) hint_.dismiss();
    tools_.follow_scene(workspace_);
    take_keys(presses.keys);
    for (const std::string& path : presses.dropped) workspace_.opener.open(path, false);
    if (presses.closes) close();
    if (workspace_.opener.is_leaving()) workspace_.ui.sheet = Sheet::none;

    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bars = workspace_.ui.is_presenting ? 0 : 1;
    const ImRect toolbar{0, 0, size.x, bars * px(46)}, status{0, size.y - bars * px(28), size.x, size.y};
    const ImRect inspector{size.x - std::min(px(352), size.x / 2), toolbar.Max.y + px(1), size.x, status.Min.y};
    const ImRect strip{0, status.Min.y - px(34), inspector.Min.x - px(1), status.Min.y};
    const ImRect space{0, toolbar.Max.y, strip.Max.x, std::max(strip.Min.y - px(1), toolbar.Max.y + 1)};
    const ImRect drawer{0, space.Max.y - drawer_.height(workspace_, space), space.Max.x, space.Max.y};
    const ImRect wave{space.Min, drawer.GetTR()};
    const Camera camera = WavePane::camera_for(workspace_, wave);

    clear_canvas();
    {
        const ui::Pane pane(
            "wave", wave, {},
            ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        view_watch_.time([&] { view_.draw(workspace_, wave, elapsed); });
        video_panel_.recorder().after_view(*ImGui::GetWindowDrawList(), wave);
        view_.drag_wipe(workspace_, wave);
        tools_.update(workspace_, camera);
        hint_.draw(camera.picture());
        draw_notices(workspace_, WaveView::camera_for(workspace_.simulation(), wave).area(), elapsed);
    }
    drawer_.draw(workspace_, camera, drawer, space);
    draw_time_strip(strip);
    inspector_.draw(workspace_, tools_.paint(), inspector, view_.clip());
    if (!workspace_.ui.is_presenting) {
        draw_toolbar(workspace_, menus_, toolbar);
        draw_status_bar(workspace_, presenter_, rates, tools_.hovered(), status);
    }
    draw_progress(wave.Max - ImVec2(px(10), px(10)), elapsed);
    gallery_.draw(workspace_);
    draw_key_sheet(workspace_);
    importer_.draw(workspace_);
    autosave_.draw(wave.GetBL() + ImVec2(px(10), -px(10)), elapsed);
    files_.update(workspace_);
    remember_settings();
    video_panel_.recorder().draw_pointer();

    // All that one press of the button changes is undone together.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) workspace_.document.control(&Player::end_gesture);
}

// The track lies under the time axis of the traces.
void Screen::draw_time_strip(const ImRect& strip) {
    const ui::Pane pane("time", strip, {});
    draw_timeline(workspace_.document, WaveView::between_margins(strip));
    ImGui::SetCursorScreenPos({strip.Max.x - px(84), strip.GetCenter().y - ImGui::GetFrameHeight() / 2});
    video_panel_.draw_buttons();
}

void Screen::draw_progress(ImVec2 corner, double elapsed) {
    const Player& player = workspace_.document.player();
    seeking_for_ = player.is_seeking() ? seeking_for_ + elapsed : 0;
    if (seeking_for_ > 0.25) {
        const std::string goal = format_quantity(time_at(player.aim(), player.simulation().time_step()), Unit::second);
        if (ui::progress_card("seek", corner, "Going to " + goal, player.seek_progress()))
            workspace_.document.control(&Player::cancel_seek);
        corner.y -= px(70);
    }
    video_panel_.draw_progress(corner);
}

bool Screen::is_busy() const {
    return workspace_.document.player().playing() || workspace_.document.player().is_seeking() ||
           video_panel_.is_busy() ||
           (workspace_.runs.comparison() != nullptr && !workspace_.runs.comparison()->is_done()) ||
           workspace_.runs.is_aside() || files_.is_waiting() || !workspace_.opener.data_files.empty() ||
           !keys_.empty() || ui::has_queued_input() || (ImGui::IsAnyItemActive() && !ui::is_typing());
}

// A text box hands over its value when it is drawn, so what follows the end of typing waits for the next frame.
void Screen::take_keys(const std::vector<KeyPress>& pressed) {
    keys_.insert(keys_.end(), pressed.begin(), pressed.end());
    const bool is_typing = ui::is_typing(),
               is_covered = workspace_.ui.sheet != Sheet::none || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    while (!keys_.empty()) {
        const KeyPress key = keys_.front();
        if (is_typing && !is_covered && asks_for_a_file(key)) return ImGui::ClearActiveID();
        keys_.pop_front();
        take_key(key);
        if (is_typing && closes_a_text_box(key)) return;
    }
}

void Screen::take_key(const KeyPress& key) {
    if (key.key == GLFW_KEY_F9) video_panel_.recorder().toggle();
    if (key.key == GLFW_KEY_F12) video_panel_.recorder().take_still();
    if (key.control && key.key == GLFW_KEY_Q) return close();
    if (autosave_.take_key(key)) return;
    if (workspace_.ui.sheet == Sheet::import && ui::is_typing()) return;
    if (workspace_.ui.sheet != Sheet::none) {
        if (workspace_.ui.sheet == Sheet::import && key.key == GLFW_KEY_ENTER) importer_.accept(workspace_);
        if (key.key == GLFW_KEY_ESCAPE || (key.key == question_mark && workspace_.ui.sheet == Sheet::keys))
            workspace_.ui.sheet = Sheet::none;
    } else if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        if (key.key != GLFW_KEY_ESCAPE) return;
        files_.cancel();
        ImGui::ClosePopupToLevel(0, true);
    } else if (!ui::is_typing()) {
        key.control ? press_with_control(key) : press(key);
    }
}

void Screen::press(const KeyPress& key) {
    for (const Tool& tool : tool_facet(workspace_.scene()).tools) {
        if (key.key == tool.key) workspace_.ui.tool = tool.name;
    }
    for (const Shortcut& shortcut : panel_facet(workspace_.scene()).shortcuts) {
        if (key.key == shortcut.key) return shortcut.act(workspace_.document);
    }
    const Record& view = workspace_.scene().view();
    switch (key.key) {
        case GLFW_KEY_SPACE: return workspace_.document.control(toggle_playing);
        case GLFW_KEY_PERIOD: return workspace_.document.control(step_once);
        case GLFW_KEY_R: return workspace_.document.control([](Player& player) { player.restart(); });
        case GLFW_KEY_F: return fit_view(workspace_.document);
        case GLFW_KEY_3: return workspace_.document.set(view, key::view::surface, !view[key::view::surface]);
        case GLFW_KEY_LEFT:
        case GLFW_KEY_RIGHT: return move_in_time(key);
        case GLFW_KEY_HOME: return workspace_.document.control([](Player& player) { player.seek(0); });
        case GLFW_KEY_END:
            return workspace_.document.control([](Player& player) { player.seek(player.timeline().end()); });
        case GLFW_KEY_PAGE_DOWN: return turn_page(workspace_, 1);
        case GLFW_KEY_PAGE_UP: return turn_page(workspace_, -1);
        case GLFW_KEY_K: return press_stopwatch(workspace_.document);
        case GLFW_KEY_C: return workspace_.runs.toggle_comparison();
        case GLFW_KEY_G: workspace_.ui.sheet = Sheet::gallery; break;
        case question_mark: workspace_.ui.sheet = Sheet::keys; break;
        case GLFW_KEY_L: workspace_.ui.is_light = !workspace_.ui.is_light; break;
        case GLFW_KEY_F5:
        case GLFW_KEY_F11: workspace_.ui.is_presenting = !workspace_.ui.is_presenting; break;
        case GLFW_KEY_ESCAPE: return escape();
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return tools_.finish(workspace_);
        case GLFW_KEY_DELETE:
        case GLFW_KEY_BACKSPACE: return remove_selected(workspace_);
        default: break;
    }
}

void Screen::press_with_control(const KeyPress& key) {
    switch (key.key) {
        case GLFW_KEY_Z: return workspace_.document.control(key.shift ? &Player::redo : &Player::undo);
        case GLFW_KEY_Y: return workspace_.document.control(&Player::redo);
        case GLFW_KEY_LEFT:
        case GLFW_KEY_RIGHT: return move_in_time(key);
        case GLFW_KEY_E: return video_panel_.ask_to_export(false);
        case GLFW_KEY_P:
            return video_panel_.ask_to_save_performance(workspace_.document.player().timeline().actions().empty());
        case GLFW_KEY_D: return menus_.ask_to_export();
        case GLFW_KEY_O: return files_.ask_to_open(workspace_);
        case GLFW_KEY_S: return key.shift ? files_.ask_to_save(workspace_) : files_.save(workspace_);
        default: break;
    }
}

void Screen::move_in_time(const KeyPress& key) {
    const Stride stride = key.control ? Stride::cue : key.shift ? Stride::step : Stride::short_while;
    workspace_.document.control(
        [=](Player& player) { wt::move_in_time(player, stride, key.key == GLFW_KEY_LEFT ? -1 : 1); });
}

// Ends the most passing thing first.
void Screen::escape() {
    if (tools_.cancel()) return;
    if (workspace_.document.player().is_seeking()) return workspace_.document.control(&Player::cancel_seek);
    if (workspace_.runs.is_aside()) return workspace_.runs.cancel_side_run();
    if (workspace_.messages.empty() && std::exchange(workspace_.ui.is_presenting, false)) return;
    workspace_.messages.empty() ? workspace_.selection.clear() : workspace_.messages.clear();
}

}  // namespace wt
