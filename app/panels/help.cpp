#include "app/panels/help.hpp"

#include <fstream>

#include "app/ui/widgets.hpp"
#include "engine/base/folders.hpp"

namespace wt {
namespace {

void draw_key(std::string_view key, std::string_view name) {
    ui::text(key, colour::accent, Font::small);
    ImGui::SameLine(px(96));
    ui::text(name, colour::text, Font::small);
}

void draw_keys_of(const Commands& commands, Menu menu) {
    ui::text(name_of_menu(menu), colour::text, Font::strong);
    std::string_view nudges;  // which share one line
    for (const Command& command : commands) {
        if (command.menu != menu || command.keys.empty()) continue;
        if (menu == Menu::edit && !command.group.empty()) {
            nudges = command.group;
        } else {
            draw_key(name_of_key(command.keys.front()), command.name);
        }
    }
    if (!nudges.empty()) draw_key("← ↑ ↓ →", nudges);
    ImGui::Dummy({0, px(8)});
}

void draw_keys(const Commands& commands) {
    const std::array<std::vector<Menu>, 4> columns{
        {{Menu::file, Menu::help}, {Menu::edit}, {Menu::tools, Menu::view}, {Menu::run}}};
    const float width = ImGui::GetContentRegionAvail().x / columns.size(), left = ImGui::GetCursorPosX();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(3)});
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (i > 0) ImGui::SameLine(left + width * static_cast<float>(i));
        ImGui::BeginGroup();
        for (const Menu menu : columns[i]) draw_keys_of(commands, menu);
        ImGui::EndGroup();
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_help_sheet(Workspace& workspace, const Commands& commands) {
    if (workspace.ui.sheet != Sheet::help) return;
    ui::Topic& topic = workspace.locals.get<ui::Topic>();
    const bool has_topic = !topic.words.empty();
    const ui::Overlay overlay("help", {std::min(px(has_topic ? 520 : 1060), ImGui::GetIO().DisplaySize.x - px(16)), 0});
    if (!topic.title.empty()) ui::paragraph(topic.title, colour::text, Font::strong);
    has_topic ? ui::paragraph(topic.words, colour::text, Font::body) : draw_keys(commands);
    ImGui::Spacing();
    if (ui::button("Close", "Escape", false, true, px(84))) workspace.ui.sheet = Sheet::none;
    ImGui::SameLine();
    if (has_topic && ui::button("All the keys", {})) topic = {};
}

FirstHint::FirstHint(bool may_show) {
    marker_ = state_folder() / "started";
    std::error_code ignored;
    shows_ = may_show && !std::filesystem::exists(marker_, ignored);
}

void FirstHint::draw(Workspace& workspace, Gallery& gallery, const ImRect& picture) {
    if (!shows_) return;
    ui::draw_label(*ImGui::GetWindowDrawList(), picture.GetCenter(), {0.5F, 1}, colour::text, "Click anywhere",
                   Font::title);
    if (workspace.ui.sheet == Sheet::none)
        gallery.draw_sampler(workspace, {picture.GetCenter().x, picture.Max.y - px(8)}, picture.GetWidth());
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
