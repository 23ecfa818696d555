#include "app/panels/command.hpp"

#include <algorithm>

#include "app/ui/widgets.hpp"

namespace wt {
namespace {

void draw_command(const Command& command, Messages& messages) {
    if (!command.opens_menu) {
        if (ui::menu_item(command.name, command.keys.empty() ? "" : name_of_key(command.keys.front()), command.help,
                          command.is_on, command.is_enabled))
            messages.attempt(command.act);
    } else if (ui::begin_menu(command.name)) {
        command.act();
        ImGui::EndMenu();
    }
}

}  // namespace

std::string name_of_menu(Menu menu) {
    return std::array{"File", "Edit", "Add", "Tools", "View", "Run", "Help"}[static_cast<std::size_t>(menu)];
}

const Command* command_for(const Commands& commands, KeyPress key) {
    const auto has_key = [&](const Command& own) { return std::ranges::count(own.keys, key) > 0; };
    if (std::ranges::none_of(commands, has_key)) key.shift = false;
    const auto found =
        std::ranges::find_if(commands, [&](const Command& own) { return own.is_enabled && has_key(own); });
    return found == commands.end() ? nullptr : &*found;
}

void draw_commands(const Commands& commands, Menu menu, Messages& messages) {
    const Command* last = nullptr;
    for (const Command& command : commands) {
        if (command.menu != menu) continue;
        const Command* before = std::exchange(last, &command);
        if (before != nullptr && command.starts_group) ImGui::Separator();
        if (command.group.empty()) {
            draw_command(command, messages);
        } else if ((before == nullptr || before->group != command.group) &&
                   ui::begin_menu(std::string(command.group))) {
            for (const Command& member : commands) {
                if (member.group == command.group) draw_command(member, messages);
            }
            ImGui::EndMenu();
        }
    }
}

}  // namespace wt
