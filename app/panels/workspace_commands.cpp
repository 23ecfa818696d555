#include "app/panels/workspace_commands.hpp"

#include <GLFW/glfw3.h>

#include "app/panels/panel_facet.hpp"
#include "app/panels/teaching_panel.hpp"
#include "app/panels/timeline_bar.hpp"
#include "app/tools/additions.hpp"
#include "app/tools/arranging.hpp"
#include "app/tools/directing.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/navigation.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

using Act = std::function<void()>;

void append_to(Menu menu, Commands more, Commands& commands) {
    for (Command& command : more) commands.emplace_back(std::move(command)).menu = menu;
}

// By a round length of about a two-hundredth of what is in view, or with Shift ten times that.
void nudge(Workspace& workspace, Point direction) {
    const Grid& grid = workspace.simulation().grid();
    const double step = ui::round_step(grid.size.x / 400 / workspace.scene().view()[key::view::zoom]);
    move_selected(workspace, {direction * step});
}

// clang-format off
// With another tool, left and right go through time, even though a new source is selected.
Commands nudge_commands(Workspace& workspace, bool has_selection) {
    const bool sideways = has_selection && workspace.ui.tool == tool::select;
    Commands commands;
    for (const bool far : {false, true}) {
        for (const auto& [name, key, direction] : {std::tuple("Left", GLFW_KEY_LEFT, Point{-1, 0}), {"Right", GLFW_KEY_RIGHT, {1, 0}},
                                                   {"Up", GLFW_KEY_UP, {0, -1}}, {"Down", GLFW_KEY_DOWN, {0, 1}}}) {
            commands.push_back({.name = std::string(name) + (far ? ", ten times as far" : ""), .keys = {{key, false, far}},
                                .act = [&workspace, way = direction * (far ? 10 : 1)] { nudge(workspace, way); },
                                .is_enabled = direction.x != 0 ? sideways : has_selection, .is_simple = true, .group = "Nudge"});
        }
    }
    return commands;
}

Commands clipboard_commands(Workspace& workspace, bool any) {
    const Player& player = workspace.document.player();
    const Act copy = [&] { ImGui::SetClipboardText(copy_of_selected(workspace).c_str()); };
    const Act paste_clipboard = [&] {
        const char* text = ImGui::GetClipboardText();
        paste(workspace, text != nullptr ? text : "");
        workspace.ui.tool = tool::select;
    };
    return {
        {.name = "Undo", .keys = {with_ctrl('Z')}, .act = [&] { workspace.undo(); },
         .is_enabled = workspace.can_undo(), .is_simple = true},
        {.name = "Redo", .keys = {with_ctrl('Y'), with_ctrl('Z', true)}, .act = [&] { workspace.document.control(&Player::redo); },
         .is_enabled = player.can_redo() , .is_simple = true},
        {.name = "Cut", .keys = {with_ctrl('X')}, .act = [&, copy] { copy(), remove_selected(workspace); }, .is_enabled = any, .starts_group = true},
        {.name = "Copy", .keys = {with_ctrl('C')}, .act = copy, .help = "As the text of a scene file.", .is_enabled = any},
        {.name = "Paste", .keys = {with_ctrl('V')}, .act = paste_clipboard},
        {.name = "Duplicate", .keys = {with_ctrl('J')}, .act = [&] { duplicate_selected(workspace); }, .is_enabled = any, .is_simple = true},
        {.name = "Repeat…", .keys = {with_ctrl('G')}, .act = [&] { workspace.ui.sheet = Sheet::repeat; },
         .help = "Copies the selection into a row or a lattice.", .is_enabled = any},
        {.name = "Delete", .keys = {{GLFW_KEY_DELETE}, {GLFW_KEY_BACKSPACE}}, .act = [&, any] { any ? remove_selected(workspace) : remove_chosen(workspace); },
         .is_enabled = any || chosen_cue(workspace) != nullptr || has_chosen_event(workspace), .is_simple = true},
        {.name = "Select all", .keys = {with_ctrl('A')}, .act = [&] { select_all(workspace), workspace.ui.tool = tool::select; }},
    };
}

Commands arranging_commands(Workspace& workspace, const Record* item) {
    const bool any = item != nullptr;
    const auto moves = [&](Motion motion) -> Act { return [&, motion] { move_selected(workspace, motion); }; };
    const Act rename = [&] {
        if (const Record* own = workspace.selected()) workspace.ui.wanted_entry = address_of(*own, key::name);
    };
    return {
        {.name = "Turn right", .keys = {with_ctrl('R')}, .act = moves({.angle = 15}), .help = "By 15°.", .is_enabled = any, .starts_group = true},
        {.name = "Turn left", .keys = {with_ctrl('R', true)}, .act = moves({.angle = -15}), .help = "By 15°.", .is_enabled = any},
        {.name = "Mirror sideways", .keys = {with_ctrl('M')}, .act = moves({.mirrors = true}), .is_enabled = any},
        {.name = "Mirror upside down", .keys = {with_ctrl('M', true)}, .act = moves({.angle = 180, .mirrors = true}), .is_enabled = any},
        {.name = "Bring forward", .keys = {with_ctrl(GLFW_KEY_DOWN)}, .act = [&] { reorder_selected(workspace, true); },
         .help = "Down the list of objects, where shapes are painted later and cover the others.", .is_enabled = any},
        {.name = "Send backward", .keys = {with_ctrl(GLFW_KEY_UP)}, .act = [&] { reorder_selected(workspace, false); },
         .help = "Up the list of objects.", .is_enabled = any},
        {.name = "Rename", .keys = {{GLFW_KEY_F2}}, .act = rename, .is_enabled = any, .starts_group = true},
        {.name = "Hide", .keys = {with_ctrl('H')}, .act = [&] { toggle_selected(workspace, key::item::off); },
         .help = std::string(key::item::off.help), .is_enabled = any, .is_on = any && is_off(*item)},
        {.name = "Lock", .keys = {with_ctrl('L')}, .act = [&] { toggle_selected(workspace, key::item::locked); },
         .help = std::string(key::item::locked.help), .is_enabled = any, .is_on = any && is_locked(*item)},
    };
}

Commands tool_commands(Workspace& workspace) {
    Commands commands;
    for (const Tool& tool : tool_facet(workspace.scene()).tools) {
        commands.push_back({.name = std::string(tool.name), .keys = {{tool.key}}, .act = [&] { workspace.ui.tool = tool.name; },
                            .help = std::string(tool.hint), .is_on = workspace.ui.tool == tool.name, .is_simple = tool.is_simple});
    }
    commands.push_back({.name = "Stopwatch", .keys = {{'K'}}, .act = [&] { press_stopwatch(workspace.document); },
                        .help = "Starts it, stops it, or puts it away.", .is_simple = true, .starts_group = true});
    commands.push_back({.name = "Snap", .keys = {{'N'}}, .act = [&] { workspace.ui.snaps = !workspace.ui.snaps; },
                        .help = "To other objects, the edges, round lengths and 15°. Hold Alt to do without it.", .is_on = workspace.ui.snaps});
    return commands;
}

Commands view_commands(Workspace& workspace) {
    InterfaceState& ui = workspace.ui;
    const Record& view = workspace.scene().view();
    Commands commands{
        {.name = "Objects", .keys = {with_ctrl('B')}, .act = [&] { ui.wanted_heading = "Objects"; }, .help = "The list of all that the scene holds."},
        {.name = "Whole model", .keys = {{'F'}}, .act = [&] { fit_view(workspace.document); }, .is_simple = true, .starts_group = true}};
    for (const auto& [param, keys] : {std::pair(&key::view::surface, std::vector<KeyPress>{{'3'}}), {&key::view::model_colours, {}}, {&key::view::outlines, {}}}) {
        if (view.section().find(param->key) == nullptr) continue;
        const Act toggle = [&workspace, flag = param] { workspace.document.set(workspace.scene().view(), *flag, !workspace.scene().view()[*flag]); };
        commands.push_back({.name = std::string(param->label), .keys = keys, .act = toggle, .help = std::string(param->help),
                            .is_on = view[*param], .is_simple = !keys.empty()});
    }
    commands.insert(commands.end(), {
        {.name = "Light theme", .keys = {{'L'}}, .act = [&] { ui.is_light = !ui.is_light; }, .is_on = ui.is_light, .is_simple = true, .starts_group = true},
        {.name = "Presenter mode", .keys = {{GLFW_KEY_F5}, {GLFW_KEY_F11}}, .act = [&] { ui.is_presenting = !ui.is_presenting; },
         .help = "Fills the screen with the waves, the lesson and the pinned sliders.", .is_on = ui.is_presenting, .is_simple = true},
        {.name = "Simple mode", .keys = {{GLFW_KEY_F4}}, .act = [&] { ui.is_simple = !ui.is_simple; },
         .help = "For pupils: only the pinned sliders and a few tools.", .is_on = ui.is_simple, .is_simple = true}});
    return commands;
}

Commands run_commands(Workspace& workspace) {
    const auto does = [&](std::function<void(Player&)> action) -> Act { return [&, action = std::move(action)] { workspace.document.control(action); }; };
    const auto strides = [&](Stride stride, int way) { return does([=](Player& player) { move_in_time(player, stride, way); }); };
    constexpr std::string_view time = "Go in time";
    return {
        {.name = "Play or pause", .keys = {{GLFW_KEY_SPACE}}, .act = does(toggle_playing), .is_simple = true},
        {.name = "One step", .keys = {{GLFW_KEY_PERIOD}}, .act = does(step_once), .is_simple = true},
        {.name = "Start again", .keys = {{'R'}}, .act = does(restart_run), .help = "From rest, keeping your edits.", .is_simple = true},
        {.name = "Back", .keys = {{GLFW_KEY_LEFT}}, .act = strides(Stride::short_while, -1), .is_simple = true, .group = time},
        {.name = "Forward", .keys = {{GLFW_KEY_RIGHT}}, .act = strides(Stride::short_while, 1), .is_simple = true, .group = time},
        {.name = "A step back", .keys = {{GLFW_KEY_LEFT, false, true}}, .act = strides(Stride::step, -1), .group = time},
        {.name = "A step forward", .keys = {{GLFW_KEY_RIGHT, false, true}}, .act = strides(Stride::step, 1), .group = time},
        {.name = "To the last edit", .keys = {with_ctrl(GLFW_KEY_LEFT)}, .act = strides(Stride::cue, -1), .group = time},
        {.name = "To the next edit", .keys = {with_ctrl(GLFW_KEY_RIGHT)}, .act = strides(Stride::cue, 1), .group = time},
        {.name = "To the start", .keys = {{GLFW_KEY_HOME}}, .act = does([](Player& player) { player.seek(0); }), .is_simple = true, .group = time},
        {.name = "To the furthest", .keys = {{GLFW_KEY_END}}, .act = does([](Player& player) { player.seek(player.timeline().end()); }),
         .is_simple = true, .group = time},
        {.name = "Lesson: onward", .keys = {{GLFW_KEY_PAGE_DOWN}}, .act = [&] { turn_page(workspace, 1); },
         .help = "Shows the answer, or takes the next step. Without a lesson it plays and pauses.", .is_simple = true, .starts_group = true},
        {.name = "Lesson: back", .keys = {{GLFW_KEY_PAGE_UP}}, .act = [&] { turn_page(workspace, -1); }, .is_simple = true},
        {.name = "Compare", .keys = {{'C'}}, .act = [&] { workspace.runs.toggle_comparison(); },
         .help = "Freezes this scene as A. Whatever you then change is B.", .is_on = workspace.runs.comparison() != nullptr, .starts_group = true},
        {.name = "Time reversal", .act = does(&Player::toggle_reversal), .help = "The receivers play backward what they have heard so far.",
         .is_enabled = can_reverse(workspace.scene()), .is_on = workspace.scene().top().has(key::top::reverse)},
        {.name = "Direct the film", .keys = {{GLFW_KEY_F7}}, .act = [&] { set_directing(workspace, !workspace.director); },
         .help = "Shows the film as it will be exported, with its captions, camera and pace on a strip.", .is_on = workspace.director.has_value(), .starts_group = true},
    };
}

Commands help_commands(Workspace& workspace) {
    const auto opens = [&](bool has_topic) -> Act {
        return [&, has_topic] {
            workspace.locals.get<ui::Topic>() = has_topic ? ui::hovered_topic() : ui::Topic{};
            workspace.ui.sheet = Sheet::help;
        };
    };
    return {{.name = "What is this?", .keys = {{GLFW_KEY_F1}}, .act = opens(true),
             .help = "Point at any control and press F1, to read what it does.", .is_simple = true},
            {.name = "Keys", .keys = {{question_mark}}, .act = opens(false), .is_simple = true}};
}
// clang-format on

// A physics' own commands take the place of those with their keys.
void add_own_commands(Workspace& workspace, Commands& commands) {
    for (Command& own : panel_facet(workspace.scene()).commands(workspace)) {
        const auto rival = std::ranges::find(commands, own.keys, &Command::keys);
        (rival != commands.end() ? *rival : commands.emplace_back()) = std::move(own);
    }
}

}  // namespace

bool can_reverse(const Scene& scene) { return scene.top().section().find(key::top::reverse.key) != nullptr; }
void toggle_playing(Player& player) { player.set_playing(!player.playing()); }
void step_once(Player& player) { player.seek(player.aim() + 1); }
void restart_run(Player& player) { player.restart(); }

// clang-format off
Commands film_commands(Workspace& workspace) {
    const auto ends = [&](const Param<double>* end) -> Act { return [&, end] { set_film_end(workspace, *end, present_time(workspace)); }; };
    const auto adds = [&](CueKind kind) -> Act { return [&, kind] { add_cue(workspace, kind); }; };
    return {
        {.name = "Start here", .act = ends(&key::film::from), .help = "Puts the in point at this moment."},
        {.name = "End here", .act = ends(&key::film::to), .help = "Puts the out point at this moment."},
        {.name = "Caption", .act = adds(CueKind::caption), .help = "Words over the picture, from this moment.", .starts_group = true},
        {.name = "Timed label", .act = adds(CueKind::label), .help = "Words at a place in the waves, from this moment."},
        {.name = "Camera key", .act = adds(CueKind::camera), .help = "Move the camera first. The film comes to that view by this moment."},
        {.name = "Hold", .act = adds(CueKind::hold), .help = "Stays on this moment for a while."},
        {.name = "Slow", .act = adds(CueKind::slow), .help = "A stretch of slow motion, from this moment."},
    };
}
// clang-format on

Commands workspace_commands(Workspace& workspace) {
    const Record* item = workspace.selected();
    Commands commands;
    append_to(Menu::edit, clipboard_commands(workspace, item != nullptr), commands);
    append_to(Menu::edit, arranging_commands(workspace, item), commands);
    append_to(Menu::edit, nudge_commands(workspace, item != nullptr), commands);
    for (Addition& addition : additions_for(workspace)) {
        commands.push_back({.menu = Menu::add,
                            .name = std::string(addition.name),
                            .act = [&, add = std::move(addition.add)] { add(workspace); },
                            .help = std::string(addition.help),
                            .starts_group = addition.starts_group});
    }
    append_to(Menu::tools, tool_commands(workspace), commands);
    append_to(Menu::view, view_commands(workspace), commands);
    append_to(Menu::run, run_commands(workspace), commands);
    append_to(Menu::help, help_commands(workspace), commands);
    add_own_commands(workspace, commands);
    return commands;
}

}  // namespace wt
