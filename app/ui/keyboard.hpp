// What a key means on the user's layout. GLFW names keys by their place on a US keyboard.
#pragma once

#include <optional>
#include <string>

namespace wt {

// Not a key of its own on any keyboard.
constexpr int question_mark = '?';

struct KeyPress {
    int key = 0;  // a GLFW_KEY_ code; for a letter, a digit or a sign, the one that the layout gives
    bool control = false, shift = false;

    bool operator==(const KeyPress&) const = default;
};

// Of the main block, by its GLFW_KEY_ code.
bool is_typing_key(int key);
bool is_modifier_key(int key);

// From GLFW's key event: a letter, or a key that types nothing.
std::optional<KeyPress> press_of_key(int key, int action, int mods);
// From GLFW's character event: a digit or a sign, which may have taken Shift or AltGr.
std::optional<KeyPress> press_of_character(unsigned character);

// "Ctrl+Shift+S"
std::string name_of_key(const KeyPress& press);

}  // namespace wt
