// Type, colour and spacing. The chrome is kept grey so that the wavefield is the only saturated thing on screen.
#pragma once

#include <string>
#include <string_view>

#include "app/ui/imgui.hpp"

namespace wt::ui {

namespace colour {
constexpr ImU32 canvas = IM_COL32(12, 14, 18, 255);
constexpr ImU32 panel = IM_COL32(22, 25, 31, 255);
constexpr ImU32 raised = IM_COL32(34, 38, 47, 255);
constexpr ImU32 hovered = IM_COL32(47, 53, 65, 255);
constexpr ImU32 line = IM_COL32(52, 58, 70, 255);
constexpr ImU32 faint = IM_COL32(104, 112, 127, 255);
constexpr ImU32 dim = IM_COL32(154, 163, 178, 255);
constexpr ImU32 text = IM_COL32(230, 233, 239, 255);
constexpr ImU32 accent = IM_COL32(134, 174, 222, 255);
constexpr ImU32 chosen = IM_COL32(50, 72, 102, 255);
constexpr ImU32 warning = IM_COL32(232, 193, 120, 255);
constexpr ImU32 error = IM_COL32(240, 150, 140, 255);
constexpr ImU32 shadow = IM_COL32(10, 12, 16, 238);

constexpr ImU32 faded(ImU32 colour, unsigned alpha) { return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }
// For the traces of receivers, and their markers.
ImU32 series(std::size_t index);
}  // namespace colour

// Fork Awesome
namespace icon {
constexpr const char *pointer = "\uf245", *source = "\uf192", *receiver = "\uf276", *brush = "\uf1fc",
                     *eraser = "\uf12d";
constexpr const char *box = "\uf096", *ellipse = "\uf1db", *polygon = "\u25b3", *hand = "\uf256", *fit = "\uf065";
constexpr const char *play = "\uf04b", *pause = "\uf04c", *step = "\uf051", *restart = "\uf049";
constexpr const char *undo = "\uf0e2", *redo = "\uf01e", *open = "\uf115", *save = "\uf0c7", *scenes = "\uf009";
constexpr const char *remove = "\uf014", *add = "\uf067", *warning = "\uf071";
constexpr const char* basin = "\uf076";
constexpr const char *probe = "\uf1eb", *flaw = "\uf0e7", *reveal = "\uf06e", *hide = "\uf070";
constexpr const char *record = "\uf111", *film = "\uf008";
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
    static void begin_frame();
    static void end_frame();
};

// A length given for a display at 100 %, in whole pixels of this one.
float px(float length);
ImFont* font(Font which);

// Whether the typeface has all its characters.
bool can_draw(const std::string& text, Font which);
ImVec2 text_size(std::string_view text, Font which = Font::body, float wrap = 0);
// `anchor` says which point of the text lies at `at`: (0, 0) its top left corner, (1, 1) its bottom right.
void draw_text(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text, Font which = Font::body,
               float wrap = 0);
// The same on a dark plate. Returns the plate.
ImRect draw_label(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text,
                  Font which = Font::body, float wrap = 0);

}  // namespace wt::ui
