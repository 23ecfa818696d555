// A thing that the user can ask for. The menu bar, the keys, the context menu and the sheet of keys are all made from a
// list of these.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "app/state/messages.hpp"
#include "app/ui/keyboard.hpp"

namespace wt {

enum class Menu { file, edit, add, tools, view, run, help };

struct Command {
    Menu menu = Menu::file;
    std::string name;
    std::vector<KeyPress> keys;  // the first is the one that is shown
    std::function<void()> act;
    std::string help;
    bool is_enabled = true, is_on = false;
    bool is_simple = false;  // it is there in simple mode
    bool starts_group = false;
    bool opens_menu = false;  // `act` then draws the items of that
    std::string_view group;   // the submenu that it is in
};

using Commands = std::vector<Command>;

constexpr KeyPress with_ctrl(int key, bool shift = false) { return {key, true, shift}; }

std::string name_of_menu(Menu menu);

// The first that is enabled, or null. Shift is passed over where it makes no other command.
const Command* command_for(const Commands& commands, KeyPress key);

// Those of one menu, inside the present popup.
void draw_commands(const Commands& commands, Menu menu, Messages& messages);

}  // namespace wt
