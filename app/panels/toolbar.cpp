#include "app/panels/toolbar.hpp"

#include <fmt/format.h>

#include "app/tools/navigation.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

// An icon, with its word where there is room.
bool tool_button(const char* glyph, std::string_view word, bool worded, std::string_view help, bool chosen = false,
                 bool enabled = true) {
    const ui::ScopedId id(word);
    const ui::FlatButtons flat;
    const bool pressed =
        ui::button(worded ? fmt::format("{}  {}###button", glyph, word) : fmt::format("{}###button", glyph), help,
                   chosen, enabled, worded ? 0 : px(32));
    ImGui::SameLine(0, px(2));
    return pressed;
}

void divider() {
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(px(6), px(5));
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(px(1), ImGui::GetFrameHeight() - px(10)), colour::line);
    ImGui::Dummy({px(13), 0});
    ImGui::SameLine(0, px(2));
}

void draw_tools(Workspace& workspace, bool roomy, bool medium) {
    for (const Tool& tool : tool_facet(workspace.scene()).tools) {
        if (tool_button(tool.icon, tool.name, roomy || (medium && tool.is_basic),
                        fmt::format("{} ({}). {}", tool.name, tool.key, tool.hint), workspace.ui.tool == tool.name))
            workspace.ui.tool = tool.name;
    }
}

// Shown against the speed at which the scene plays in its usual time.
void draw_speed(Workspace& workspace, bool worded) {
    const Record& top = workspace.scene().top();
    const double playback = playback_of(workspace.scene()), usual = workspace.scales().duration / 8;
    const std::string_view help = "Playback speed: simulated seconds for each real second. A right click resets it.";
    if (worded) {
        ImGui::SameLine(0, px(10));
        ui::text("Playback", colour::dim);
        ImGui::SameLine(0, px(6));
    }
    const auto dragged = ui::slider(playback, {usual / 16, usual * 16}, true, px(worded ? 120 : 80));
    if (dragged) workspace.document.set(top, key::top::playback, rounded(*dragged, 2));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) workspace.document.set(top, key::top::playback, std::nullopt);
    ui::tooltip(help);
    ImGui::SameLine(0, px(4));
    // A factor of a millionth is easier to read as microseconds each second.
    const Scale scale = playback < 1e-3 ? scale_for(playback, Unit::second) : Scale{};
    const auto typed = ui::entry(format_quantity(playback, scale, 3) + (scale.symbol.empty() ? " ×" : "/s"), px(84));
    ui::tooltip(help);
    if (!typed) return;
    const std::string words = typed->substr(0, std::min(typed->find("×"), typed->find("/s")));
    workspace.document.control([=](Player& player) {
        player.edit({set_value(top, key::top::playback, parse_quantity(words, Unit::second, {}, scale.factor))});
    });
}

}  // namespace

void toggle_playing(Player& player) { player.set_playing(!player.playing()); }

void step_once(Player& player) { player.seek(player.aim() + 1); }

void draw_toolbar(Workspace& workspace, FileMenus& menus, const ImRect& area) {
    FileDialog& files = menus.dialog();
    const ui::Pane pane("toolbar", area, {px(8), (area.GetHeight() - ImGui::GetFontSize()) / 2 - px(7)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(9), px(7)});
    const bool crowded = tool_facet(workspace.scene()).tools.size() > common_tools().size();
    const bool roomy = area.GetWidth() >= px(crowded ? 1970 : 1810),
               medium = area.GetWidth() >= px(crowded ? 1370 : 1270);
    const Player& player = workspace.document.player();

    if (tool_button(icon::scenes, "Scenes", true, "The gallery of scenes and lessons (G)"))
        workspace.ui.sheet = Sheet::gallery;
    if (tool_button(icon::open, "Open", medium && (roomy || !crowded),
                    "Open a scene, a model, a grid, a picture or a table (Ctrl+O)"))
        files.ask_to_open(workspace);
    menus.draw_recent(tool_button(icon::down, "Recent", false, "Recent files"));
    if (tool_button(icon::save, "Save", medium && (roomy || !crowded),
                    "Save the scene (Ctrl+S). With Shift, under another name.")) {
        ImGui::GetIO().KeyShift ? files.ask_to_save(workspace) : files.save(workspace);
    }
    menus.draw_export(tool_button(icon::download, "Export", false, "Export traces, snapshots and the model (Ctrl+D)"));
    divider();
    if (tool_button(icon::undo, "Undo", false, "Undo (Ctrl+Z)", false, player.can_undo()))
        workspace.document.control(&Player::undo);
    if (tool_button(icon::redo, "Redo", false, "Redo (Ctrl+Y)", false, player.can_redo()))
        workspace.document.control(&Player::redo);
    divider();
    draw_tools(workspace, roomy, medium);
    if (tool_button(icon::fit, "Fit", false, "Show the whole model (F)")) fit_view(workspace.document);

    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), area.GetWidth() - px(roomy ? 400 : 282)));
    if (tool_button(icon::restart, "Restart", false, "Start again from rest, keeping your edits (R)"))
        workspace.document.control([](Player& p) { p.restart(); });
    if (tool_button(player.playing() ? icon::pause : icon::play, "Play", false, "Play or pause (Space)",
                    !player.playing()))
        workspace.document.control(toggle_playing);
    if (tool_button(icon::step, "Step", false, "Take one step (full stop)")) workspace.document.control(step_once);
    draw_speed(workspace, roomy);
    ImGui::PopStyleVar();
}

}  // namespace wt
