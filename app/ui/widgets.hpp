// The small set of controls that every panel is made of.
#pragma once

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/ui/theme.hpp"
#include "app/ui/widget_report.hpp"
#include "engine/scene/param.hpp"

namespace wt::ui {

// An exception abandons the frame and its context, and ImGui would abort at what was left open.
inline void end_window() {
    if (std::uncaught_exceptions() == 0) ImGui::End();
}

// A fixed part of the layout, for as long as this lives.
class Pane {
public:
    Pane(const char* name, const ImRect& area, ImVec2 padding,
         ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane() { end_window(); }
};

// A sheet in the middle of the window, which veils the rest, for as long as this lives.
class Overlay {
public:
    Overlay(const char* name, ImVec2 size);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay() { end_window(); }
};

// A small window that floats over the others, for as long as this lives. `anchor` says which of its points lies at
// `at`. Without a width, it fits what it holds.
class Card {
public:
    Card(const char* name, ImVec2 at, ImVec2 anchor, float width);
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
    ~Card() { end_window(); }
};

class ScopedId {
public:
    explicit ScopedId(std::string_view name) {
        ImGui::PushID(name.data(), name.data() + name.size());
        note_scope(name);
    }
    ScopedId(const ScopedId&) = delete;
    ScopedId& operator=(const ScopedId&) = delete;
    ~ScopedId() { ImGui::PopID(); }
};

// Buttons in a bar have no fill of their own.
class FlatButtons {
public:
    FlatButtons() { ImGui::PushStyleColor(ImGuiCol_Button, 0U); }
    FlatButtons(const FlatButtons&) = delete;
    FlatButtons& operator=(const FlatButtons&) = delete;
    ~FlatButtons() { ImGui::PopStyleColor(); }
};

// Users' words pass through these, and are never taken for a format or an ID.
void text(std::string_view words, ImU32 colour = colour::text, Font which = Font::body);
void paragraph(std::string_view words, ImU32 colour = colour::dim, Font which = Font::small);
// For the last item, once the pointer has rested on it.
void tooltip(std::string_view words);

// What F1 tells of: the thing under the pointer in the last frame. A tooltip is one, and a later one replaces it.
struct Topic {
    std::string title, words;
};
void set_topic(Topic topic);
Topic hovered_topic();

// Highlighted while it is `chosen`.
bool button(const std::string& label, std::string_view help, bool chosen = false, bool enabled = true, float width = 0);
// The width of each of so many buttons that fill the rest of the row, four pixels apart.
float share_of_row(std::size_t parts);

struct Option {
    std::string_view name, help;
};
// A button for each, in rows of `columns`. Returns the one that is pressed.
std::optional<std::size_t> button_grid(std::span<const Option> options, std::size_t chosen, std::size_t columns);
// A heading that folds its section. Returns whether the section is open.
bool heading(const char* title, bool open_at_first = true);
// Under a heading and in rows of three, with what the chosen one is underneath.
template <class Kind>
void choose_kind(const char* title, std::span<const Option> options, Kind& chosen) {
    if (!heading(title)) return;
    const auto index = static_cast<std::size_t>(chosen);
    chosen = static_cast<Kind>(button_grid(options, index, 3).value_or(index));
    paragraph(options[static_cast<std::size_t>(chosen)].help);
}
// Opens the heading that is drawn next, and scrolls to it if its section would be out of sight.
void reveal_heading(const char* title);

// These are for a menu bar or a popup. The first returns whether it is open, and must then be ended by ImGui::EndMenu.
bool begin_menu(const std::string& name);
bool menu_item(const std::string& name, const std::string& key, std::string_view help, bool is_on = false,
               bool enabled = true);
// Starts a row with its label, and returns the width that is left for the control.
float row_label(std::string_view label, std::string_view help);
void readout(std::string_view label, std::string_view value, std::string_view help);

// A task's progress from 0 to 1, on a card to the upper left of a corner. Returns whether its Cancel is pressed.
bool progress_card(const char* name, ImVec2 corner, std::string_view words, double share);

// Words and a row of buttons, on a card to the upper right of a corner. Returns the button that is pressed.
std::optional<std::size_t> offer_card(const char* name, ImVec2 corner, std::string_view words,
                                      std::initializer_list<const char*> buttons);

// These return a value in the frame in which the user changes it.
std::optional<double> slider(double value, Range span, bool logarithmic, float width);
std::optional<std::string> entry(const std::string& shown, float width, bool dimmed = false);
// Of some lines, across the rest of the row. The text wraps while it is not being typed in.
std::optional<std::string> text_box(const std::string& shown, std::string_view hint);
std::optional<std::size_t> choice(std::string_view shown, std::span<const std::string_view> options, float width);

}  // namespace wt::ui
