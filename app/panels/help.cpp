#include "app/panels/help.hpp"

#include <fstream>

#include "app/ui/widgets.hpp"
#include "engine/base/folders.hpp"

namespace wt {
namespace {

// A command of a submenu needs that for its name to make sense, and its kin need not all be listed.
std::vector<std::pair<std::string, std::string>> lines_of_keys(const Commands& commands) {
    std::vector<std::pair<std::string, std::string>> lines;
    for (const Menu menu : {Menu::file, Menu::edit, Menu::tools, Menu::view, Menu::run, Menu::help}) {
        lines.emplace_back("", name_of_menu(menu));
        std::string_view group;
        for (const Command& command : commands) {
            if (command.menu != menu || command.keys.empty()) continue;
            const bool is_nudge = menu == Menu::edit && !command.group.empty();
            if (!is_nudge) lines.emplace_back(name_of_key(command.keys.front()), command.name);
            if (is_nudge && std::exchange(group, command.group).empty()) lines.emplace_back("← ↑ ↓ →", command.group);
        }
    }
    return lines;
}

void draw_keys(const Commands& commands) {
    constexpr std::size_t columns = 4;
    const auto lines = lines_of_keys(commands);
    const std::size_t rows = (lines.size() + columns - 1) / columns;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), cell{ImGui::GetContentRegionAvail().x / columns, px(19)};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto& [key, name] = lines[i];
        const std::size_t column = i / rows;
        const ImVec2 at = corner + cell * ImVec2(static_cast<float>(column), static_cast<float>(i % rows));
        ui::draw_text(*ImGui::GetWindowDrawList(), at, {}, colour::accent, key, Font::small);
        ui::draw_text(*ImGui::GetWindowDrawList(), at + ImVec2(key.empty() ? 0 : px(88), 0), {}, colour::text, name,
                      key.empty() ? Font::strong : Font::small);
    }
    ImGui::Dummy({0, cell.y * static_cast<float>(rows)});
}

}  // namespace

void draw_help_sheet(Workspace& workspace, const Commands& commands) {
    if (workspace.ui.sheet != Sheet::help) return;
    ui::Topic& topic = workspace.locals.get<ui::Topic>();
    const bool has_topic = !topic.words.empty();
    const ui::Overlay overlay("help", {std::min(px(has_topic ? 520 : 980), ImGui::GetIO().DisplaySize.x - px(16)), 0});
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
