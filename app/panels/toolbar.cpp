#include "app/panels/toolbar.hpp"

#include <fmt/format.h>

#include "app/panels/workspace_commands.hpp"
#include "app/tools/additions.hpp"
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

struct ToolButton {
    const char* icon;
    std::string name, help;
    bool is_chosen = false;
    std::function<void()> act;
};

// The tools that paint share one, and the inspector offers each.
std::vector<ToolButton> tool_buttons(Workspace& workspace, const Commands& commands) {
    std::vector<ToolButton> buttons;
    const std::vector<Tool>& tools = tool_facet(workspace.scene()).tools;
    const auto painter = std::ranges::find_if(tools, &Tool::paints),
               last_painter = std::ranges::find(tools, workspace.ui.drawing_tool, &Tool::name);
    for (auto tool = tools.begin(); tool != tools.end(); ++tool) {
        if ((workspace.is_simple() && !tool->is_simple) || (tool->paints && tool != painter) || tool->use == nullptr)
            continue;
        const Tool& own = tool->paints && last_painter != tools.end() && !workspace.is_simple() ? *last_painter : *tool;
        buttons.push_back({own.icon, std::string(own.paints ? "Draw" : own.name),
                           fmt::format("{} ({}). {}", own.name, own.key, own.hint), workspace.ui.tool == own.name,
                           [&] { workspace.ui.tool = own.name; }});
        const auto wave = std::ranges::find(commands, plane_wave, &Command::name);
        if (own.name == tool::source && wave != commands.end() && tool_facet(workspace.scene()).offers_plane_wave)
            buttons.push_back({icon::plane, wave->name, wave->help, false, wave->act});
    }
    if (std::ranges::count(commands, Menu::add, &Command::menu) > 0)
        buttons.push_back(
            {icon::add, "Add", "Mirrors, lenses, layers and other parts.", false, [] { ImGui::OpenPopup("add"); }});
    return buttons;
}

// Where room is short, the last lose their words first.
void draw_tools(Workspace& workspace, const Commands& commands, float room) {
    const std::vector<ToolButton> buttons = tool_buttons(workspace, commands);
    room -= px(34) * static_cast<float>(buttons.size());
    for (const ToolButton& button : buttons) {
        room -= ui::text_size(fmt::format("{}  {}", button.icon, button.name)).x - px(14);
        if (tool_button(button.icon, button.name, room >= 0, button.help, button.is_chosen))
            workspace.messages.attempt(button.act);
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(4)});
    if (!ImGui::BeginPopup("add")) return;
    draw_commands(commands, Menu::add, workspace.messages);
    ImGui::EndPopup();
}

// Shown against the speed at which the scene plays in its usual time.
void draw_speed(Workspace& workspace, bool worded, bool is_typed) {
    const Record& top = workspace.scene().top();
    const double playback = playback_of(workspace.scene()), usual = workspace.scales().duration / 8;
    const std::string_view help = "Playback speed: simulated seconds for each real second. A right click resets it.";
    if (worded) {
        ImGui::SameLine(0, px(10));
        ui::text(is_typed ? "Playback" : "Pace", colour::dim);
        ImGui::SameLine(0, px(6));
    }
    const auto dragged = ui::slider(playback, {usual / 16, usual * 16}, true, px(worded ? 120 : 80));
    if (dragged) workspace.document.set(top, key::top::playback, rounded(*dragged, 2));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) workspace.document.set(top, key::top::playback, std::nullopt);
    ui::tooltip(help);
    if (!is_typed) return;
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

void draw_toolbar(Workspace& workspace, const Commands& commands, const ImRect& area) {
    const ui::Pane pane("toolbar", area, {px(8), (area.GetHeight() - ImGui::GetFontSize()) / 2 - px(7)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(9), px(7)});
    const bool is_simple = workspace.is_simple(), roomy = is_simple || area.GetWidth() >= px(1600);
    const float transport = area.GetWidth() - px(is_simple ? 296.0F : roomy ? 400.0F : 282.0F);
    const Player& player = workspace.document.player();

    if (tool_button(icon::scenes, "Scenes", true, "The gallery of scenes and lessons (G)"))
        workspace.ui.sheet = Sheet::gallery;

    divider();
    if (tool_button(icon::undo, "Undo", false, "Undo (Ctrl+Z)", false, workspace.can_undo())) workspace.undo();
    if (tool_button(icon::redo, "Redo", false, "Redo (Ctrl+Y)", false, player.can_redo()))
        workspace.document.control(&Player::redo);
    divider();
    draw_tools(workspace, commands, transport - ImGui::GetCursorPosX());
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), transport));
    if (tool_button(icon::restart, "Restart", false, "Start again from rest, keeping your edits (R)"))
        workspace.document.control(restart_run);
    if (tool_button(player.playing() ? icon::pause : icon::play, "Play", false, "Play or pause (Space)",
                    !player.playing()))
        workspace.document.control(toggle_playing);
    if (tool_button(icon::step, "Step", false, "Take one step (full stop)")) workspace.document.control(step_once);
    draw_speed(workspace, roomy, !is_simple);
    ImGui::PopStyleVar();
}

}  // namespace wt
