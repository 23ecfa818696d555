#include "app/panels/menu_bar.hpp"

#include "app/ui/widgets.hpp"

namespace wt {

void draw_menu_bar(Workspace& workspace, const Commands& commands, const ImRect& area) {
    const ui::Pane pane("menus", area, {px(10), 0}, ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    if (!ImGui::BeginMenuBar()) return;
    for (const Menu menu : {Menu::file, Menu::edit, Menu::add, Menu::tools, Menu::view, Menu::run, Menu::help}) {
        if (std::ranges::count(commands, menu, &Command::menu) == 0) continue;
        ImGui::PushStyleColor(ImGuiCol_Text, colour::dim);
        const bool is_open = ui::begin_menu(name_of_menu(menu));
        ImGui::PopStyleColor();
        if (!is_open) continue;
        draw_commands(commands, menu, workspace.messages);
        ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
}

// On an object it is the Edit menu. Elsewhere it has what can be added or pasted.
void draw_context_menu(Workspace& workspace, const Commands& commands) {
    if (std::exchange(workspace.ui.wants_context_menu, false)) ImGui::OpenPopup("context");
    if (!ImGui::BeginPopup("context")) return;
    Commands offered;
    const bool is_on_item = workspace.selected() != nullptr;
    std::ranges::copy_if(commands, std::back_inserter(offered), [&](const Command& own) {
        return own.is_enabled && own.group.empty() &&
               (own.menu == Menu::edit || (own.menu == Menu::add && !is_on_item));
    });
    draw_commands(offered, Menu::edit, workspace.messages);
    if (!is_on_item) ImGui::Separator();
    draw_commands(offered, Menu::add, workspace.messages);
    ImGui::EndPopup();
}

}  // namespace wt
