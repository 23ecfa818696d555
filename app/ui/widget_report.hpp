// Tells tests and scripts what the window shows, so that they can find a widget by its name. If WAVETANK_WIDGETS names
// a file, it is replaced after each frame with JSON like this:
//
//   {"frame": 12, "typing": false, "queued_input": false, "asleep": false, "widgets": [
//     {"kind": "slider", "name": "Epsilon", "window": "inspector", "rect": [868, 301, 982, 325], "value": "0.18"}]}
//
// A kind is window, area, text, button, heading, menu, item, slider, entry or choice. A rectangle is the left, top,
// right and bottom of the part that is in view. The widgets come in the order of their drawing, after the windows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/ui/imgui.hpp"

namespace wt::ui {

// Collects the notes below for as long as it lives. Without one they do nothing.
class WidgetReport {
public:
    // Nothing unless the environment asks for one.
    static std::unique_ptr<WidgetReport> if_wanted();
    // The one that lives, if any.
    static WidgetReport* current() { return living; }

    explicit WidgetReport(std::filesystem::path path);
    WidgetReport(const WidgetReport&) = delete;
    WidgetReport& operator=(const WidgetReport&) = delete;
    ~WidgetReport() { living = nullptr; }

    void add(std::string_view kind, std::string_view name, ImRect rect, std::string_view value);
    // Once the frame is on the screen.
    void publish_frame();
    // Before a wait that only input ends.
    void publish_sleep() const { write(true); }

    // What names a widget that has no words of its own.
    std::string scope;  // the ScopedId just before it
    std::string label;  // the last text, if it stands in the widget's row
    ImRect label_rect;

private:
    struct Widget {
        std::string kind, name, window, value;
        ImRect rect;
    };

    void write(bool is_asleep) const;

    static inline WidgetReport* living = nullptr;
    std::filesystem::path path_;
    std::vector<Widget> drawn_, shown_;
    std::int64_t frame_ = 0, last_frame_with_queue_ = 0;
};

// A part of the screen that is drawn by hand, such as a picture or a handle.
void note_area(std::string_view name, const ImRect& area, std::string_view value = {});
// Its words are its name.
void note_text(std::string_view words, const ImRect& area, bool is_error);
// The name of a ScopedId.
void note_scope(std::string_view name);

// The rest are about ImGui's last item.

// Words that may be the label of a row.
void note_label(std::string_view words);
// Named by the label of its row.
void note_control(std::string_view kind, std::string_view value);
// Named by the words of its label. An icon alone is named by its scope, or else by its help.
void note_button(std::string_view kind, std::string_view label, std::string_view help, std::string_view value);

}  // namespace wt::ui
