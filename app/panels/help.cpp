#include "app/panels/help.hpp"

#include <fstream>

#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"
#include "engine/base/folders.hpp"

namespace wt {
namespace {

using Keys = std::vector<std::pair<std::string, std::string_view>>;

void draw_group(std::string_view title, const Keys& keys, float key_width) {
    ui::text(title, colour::text, Font::strong);
    for (const auto& [key, action] : keys) {
        ui::text(key, colour::accent, Font::small);
        ImGui::SameLine(key_width);
        ui::text(action, colour::text, Font::small);
    }
    ImGui::Spacing();
}

}  // namespace

void draw_key_sheet(Workspace& workspace) {
    if (workspace.ui.sheet != Sheet::keys) return;
    const ui::Overlay overlay("keys", {px(860), px(410)});
    Keys tools;
    for (const Tool& tool : tool_facet(workspace.scene()).tools)
        tools.emplace_back(std::string(1, tool.key), tool.name);
    const auto column = [](float x, const std::function<void()>& draw) {
        ImGui::SetCursorPos({px(x), px(16)});
        ImGui::BeginGroup();
        draw();
        ImGui::EndGroup();
    };
    column(20, [&] {
        draw_group("Tools", tools, px(56));
        draw_group("Editing", {{"Delete", "Remove"}, {"Enter", "Close a polygon"}, {"Escape", "Cancel, or close"}},
                   px(56));
    });
    column(210, [] {
        draw_group("Time",
                   {{"Space", "Play or pause"},
                    {"Full stop", "One step"},
                    {"R", "Restart"},
                    {"← →", "Back, forward"},
                    {"Shift+← →", "By one step"},
                    {"Ctrl+← →", "To the next edit"},
                    {"Home, End", "Start, furthest"},
                    {"K", "Stopwatch"}},
                   px(100));
        draw_group("View",
                   {{"Wheel", "Zoom"},
                    {"Right button", "Move or turn"},
                    {"F", "Fit"},
                    {"3", "3D, globe, or next look"},
                    {"L", "Light or dark"}},
                   px(100));
    });
    column(510, [] {
        draw_group("Teaching",
                   {{"G", "Gallery"},
                    {"F5", "Presenter mode"},
                    {"Page Down, Up", "Answer and next step; back"},
                    {"C", "Compare"},
                    {"?, F1", "This sheet"}},
                   px(124));
        draw_group("Files",
                   {{"Ctrl+Z, Ctrl+Y", "Undo, redo"},
                    {"Ctrl+O", "Open a scene or a data file"},
                    {"Ctrl+S", "Save; with Shift, save as"},
                    {"Ctrl+P", "Save the performance"},
                    {"Ctrl+E, Ctrl+D", "Export video; export data"},
                    {"F9, F12", "Record; take a still"},
                    {"Ctrl+Q", "Quit"}},
                   px(124));
    });
    ImGui::SetCursorPos(ImGui::GetWindowSize() - ImVec2(px(100), px(40)));
    if (ui::button("Close", {}, false, true, px(84))) workspace.ui.sheet = Sheet::none;
}

FirstHint::FirstHint(bool may_show) {
    marker_ = state_folder() / "started";
    std::error_code ignored;
    shows_ = may_show && !std::filesystem::exists(marker_, ignored);
}

void FirstHint::draw(const ImRect& picture) {
    if (!shows_) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect plate =
        ui::draw_label(list, picture.GetCenter(), {0.5F, 0.5F}, colour::text, "Click anywhere", Font::title);
    ui::draw_label(list, {plate.GetCenter().x, plate.Max.y + px(6)}, {0.5F, 0}, colour::dim,
                   "G opens the gallery and the lessons. ? lists the keys.");
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
        !ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        return;
    shows_ = false;
    // If it cannot be written, the hint only shows again.
    std::error_code ignored;
    std::filesystem::create_directories(marker_.parent_path(), ignored);
    std::ofstream(marker_).close();
}

}  // namespace wt
