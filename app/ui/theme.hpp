// Type, colour and spacing. The chrome is kept grey so that the wavefield is the only saturated thing on screen.
#pragma once

#include <string>
#include <string_view>

#include "app/ui/imgui.hpp"

namespace wt::ui {

namespace colour {
// Theme::set_light fills these in.
inline ImU32 canvas, panel, popup, raised, hovered, line, faint, dim, text, knob, accent, chosen, warning, error,
    shadow;

constexpr ImU32 faded(ImU32 colour, unsigned alpha) { return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }
// For the traces of receivers, and their markers.
ImU32 series(std::size_t index);
}  // namespace colour

// Fork Awesome
namespace icon {
constexpr const char *pointer = "\uf245", *source = "\uf192", *receiver = "\uf276", *brush = "\uf1fc",
                     *eraser = "\uf12d";
constexpr const char *box = "\uf096", *ellipse = "\uf1db", *polygon = "\u25b3", *hand = "\uf256";
constexpr const char *play = "\uf04b", *pause = "\uf04c", *step = "\uf051", *restart = "\uf049";
constexpr const char *undo = "\uf0e2", *redo = "\uf01e", *open = "\uf115", *scenes = "\uf009";
constexpr const char *remove = "\uf014", *add = "\uf067", *warning = "\uf071";
constexpr const char *wall = "\uf0c9", *channel = "\uf043", *house = "\uf015", *tree = "\uf1bb";
constexpr const char* basin = "\uf076";
constexpr const char *probe = "\uf0f1", *flaw = "\uf0e7", *reveal = "\uf06e", *hide = "\uf070";
constexpr const char* measure = "\uf07e";
constexpr const char *record = "\uf111", *film = "\uf008";
constexpr const char *label = "\uf031", *plane = "\uf0c9", *lock = "\uf023", *unlock = "\uf09c", *listen = "\uf025";
constexpr const char *down = "\uf107", *right = "\uf105";
}  // namespace icon

enum class Font { body, small, strong, title };

// An ImGui context that draws into the current OpenGL context.
class Theme {
public:
    explicit Theme(float scale);
    Theme(const Theme&) = delete;
    Theme& operator=(const Theme&) = delete;
    ~Theme();

    // Between frames only.
    static void set_scale(float scale);
    // Also before there is any. Light is for projectors and print.
    static void set_light(bool light);
    static bool is_light();
    // Keeps these characters sharp in titles that are magnified to so many pixels.
    static void set_large_type(const std::string& text, float pixels);

    static void begin_frame();
    static void end_frame();
};

// Lengths and type are drawn so many times as large for as long as this lives. ImGui's own widgets are not.
class Magnified {
public:
    explicit Magnified(float factor);
    Magnified(const Magnified&) = delete;
    Magnified& operator=(const Magnified&) = delete;
    ~Magnified();

private:
    float before_;
};

// That of the theme, whatever is magnified.
float interface_scale();

// A length given for a display at 100 %, in whole pixels of this one.
float px(float length);
ImFont* font(Font which);

// Whether the typeface has all its characters.
bool can_draw(const std::string& text, Font which);
// With line breaks in place of spaces, so that it fits a width.
std::string wrapped(std::string_view text, Font which, float width);
ImVec2 text_size(std::string_view text, Font which = Font::body, float wrap = 0);
// `anchor` says which point of the text lies at `at`: (0, 0) its top left corner, (1, 1) its bottom right.
void draw_text(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text, Font which = Font::body,
               float wrap = 0);
// The same on a dark plate. Returns the plate.
ImRect draw_label(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text,
                  Font which = Font::body, float wrap = 0);
ImVec2 label_size(std::string_view text, Font which, float wrap = 0);

}  // namespace wt::ui

// Nearly every line that draws needs one of these.
namespace wt {
using ui::Font, ui::px;
namespace colour = ui::colour;
namespace icon = ui::icon;
}  // namespace wt
