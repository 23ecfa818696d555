#include "app/ui/keyboard.hpp"

#include <GLFW/glfw3.h>

#include <map>

namespace wt {
namespace {

bool is_letter_key(int key) { return key >= GLFW_KEY_A && key <= GLFW_KEY_Z; }
bool is_digit_key(int key) { return key >= GLFW_KEY_0 && key <= GLFW_KEY_9; }

// What it types without Shift, as a GLFW_KEY_ code: those are ASCII, with capital letters. 0 beyond ASCII.
int legend_of(int key) {
    const char* name = glfwGetKeyName(key, 0);
    if (name == nullptr || name[0] == '\0' || name[1] != '\0') return 0;
    return name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + GLFW_KEY_A : name[0];
}

bool layout_has(int letter) {
    for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; ++key) {
        if (glfwGetKeyScancode(key) > 0 && legend_of(key) == letter) return true;
    }
    return false;
}

std::optional<int> meaning_of(int key, bool shift) {
    if (!is_typing_key(key) || key == GLFW_KEY_SPACE) return key;
    const int legend = legend_of(key);
    if (is_letter_key(legend)) return legend;
    // Cyrillic, Greek and other scripts keep the Latin letters in their US places.
    if (is_letter_key(key) && !layout_has(key)) return key;
    // AZERTY types its digits with Shift. Their keys do without it too.
    if (is_digit_key(key) && !is_digit_key(legend) && !shift) return key;
    return std::nullopt;
}

}  // namespace

bool is_typing_key(int key) { return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2; }
bool is_modifier_key(int key) { return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER; }

std::optional<KeyPress> press_of_key(int key, int action, int mods) {
    const bool repeats = key != GLFW_KEY_SPACE && key != GLFW_KEY_F9 && key != GLFW_KEY_F12 && key != GLFW_KEY_F5 &&
                         key != GLFW_KEY_F11 && key != GLFW_KEY_F1;
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_RELEASE || (action == GLFW_REPEAT && !repeats)) return std::nullopt;
    const bool control = (mods & GLFW_MOD_CONTROL) != 0, shift = (mods & GLFW_MOD_SHIFT) != 0;
    const std::optional<int> meaning = meaning_of(key, shift);
    if (!meaning) return std::nullopt;
    return KeyPress{*meaning, control, shift};
}

std::optional<KeyPress> press_of_character(unsigned character) {
    const auto key = static_cast<int>(character);
    if (!is_digit_key(key) && key != GLFW_KEY_PERIOD && key != question_mark) return std::nullopt;
    return KeyPress{key};
}

std::string name_of_key(const KeyPress& press) {
    static const std::map<int, std::string_view> names{{GLFW_KEY_SPACE, "Space"},
                                                       {GLFW_KEY_PERIOD, "Full stop"},
                                                       {GLFW_KEY_DELETE, "Delete"},
                                                       {GLFW_KEY_HOME, "Home"},
                                                       {GLFW_KEY_END, "End"},
                                                       {GLFW_KEY_LEFT, "←"},
                                                       {GLFW_KEY_RIGHT, "→"},
                                                       {GLFW_KEY_UP, "↑"},
                                                       {GLFW_KEY_DOWN, "↓"},
                                                       {GLFW_KEY_PAGE_UP, "Page Up"},
                                                       {GLFW_KEY_PAGE_DOWN, "Page Down"}};
    const std::string held = std::string(press.control ? "Ctrl+" : "") + (press.shift ? "Shift+" : "");
    if (const auto name = names.find(press.key); name != names.end()) return held + std::string(name->second);
    return held + (press.key >= GLFW_KEY_F1 ? "F" + std::to_string(press.key - GLFW_KEY_F1 + 1)
                                            : std::string(1, static_cast<char>(press.key)));
}

}  // namespace wt
