// The window on a virtual display, worked with real pointer and key events. Widgets are found by their names.
// Every action returns once the program has taken it in and drawn what came of it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"
#include "tests/app/image.hpp"
#include "tests/app/program.hpp"
#include "tests/support/report.hpp"

namespace wt::test {

// An Xvfb of its own; or the display that WAVETANK_TEST_DISPLAY names, which can be one with a GPU behind it.
class VirtualDisplay {
public:
    VirtualDisplay();
    Arguments environment() const { return {"-u", "WAYLAND_DISPLAY", "DISPLAY=" + name_}; }
    const std::string& name() const { return name_; }

private:
    std::optional<Running> server_;
    std::string name_;
};

class Desktop {
public:
    // Opens a scene file with this text, and waits for its picture.
    explicit Desktop(std::string_view scene, const Arguments& options = {}, const Arguments& environment = {});

    Report report() const { return Report(report_file()); }
    bool shows(std::string_view name) const { return report().find(name).has_value(); }
    // Whether a notice tells of one.
    bool shows_error() const;
    // These wait for it to appear.
    Widget widget(std::string_view name, std::string_view kind = {}) const;
    Rect area(std::string_view name) const { return widget(name).rect; }
    bool comes_to_be_titled(std::string_view start) const;

    Image screenshot() const;
    // Where the model was when the window opened or was resized, and the pixel at a share of its width and depth.
    const Rect& model() const { return model_; }
    Pixel at(double across, double down) const { return within(model_, across, down); }
    bool has_light_theme() const { return screenshot().at(within(area("status"), 0.995, 0.5)).r > 200; }

    void click(std::string_view name, std::string_view kind = {}) const { click(centre_of(widget(name, kind).rect)); }
    void click(Pixel pixel, int button = 1) const { drag(pixel, pixel, button); }
    void drag(Pixel from, Pixel to, int button = 1) const;
    // With a key such as "shift" held down.
    void drag_with(const std::string& key, Pixel from, Pixel to) const {
        act({"keydown", key}, 0);
        drag(from, to);
        act({"keyup", key}, 0);
    }
    void point_at(Pixel pixel) const { act({"mousemove", std::to_string(pixel.x), std::to_string(pixel.y)}); }
    // An item of a menu of the bar.
    void choose(std::string_view menu, std::string_view item) const {
        click(menu, "menu");
        click(item, "item");
    }
    // To a share of its length.
    void drag_slider(std::string_view name, double share) const;
    void press(const std::string& keys) const { act({"key", keys}); }
    void press_in_haste(const std::string& first, const std::string& second) const { act({"key", first, second}); }
    // The program meets the two presses and the release of Ctrl at once, and the letter's release a little later.
    void press_with_brief_ctrl(const std::string& letter) const;
    // An action wakes the program if its own input has not. This does not.
    void press_and_go_on(const std::string& keys) const { xdotool({"key", keys}); }
    // Once a text box takes keys.
    void type(const std::string& text) const;
    void type_into(std::string_view entry, const std::string& text) const;
    void wait_for_prompt() const;
    // Answers the prompt for a path. An empty one takes what it suggests.
    void enter_path(const std::filesystem::path& path = {}) const;
    // Its options are those of setxkbmap.
    void set_layout(const Arguments& layout) const;
    void resize(int width, int height);
    void hide_and_show() const;
    // As a file manager and a window manager do.
    void drop(const std::filesystem::path& path) const;
    void ask_to_close() const;
    Outcome end_with(int signal);
    Outcome wait() { return program_->wait(); }
    std::string title() const { return xdotool({"getwindowname", window_}); }
    // Starts the program again, with the same folders for its settings and state.
    void reopen(const Arguments& arguments);

    // Saves with Ctrl+S and reads the file.
    Scene saved() const;
    const std::filesystem::path& home() const { return home_.path(); }
    std::filesystem::path file() const { return folder_ / "scene.toml"; }

protected:
    void set_model(const Rect& model) { model_ = model; }

private:
    std::filesystem::path report_file() const { return reports_ / "widgets.json"; }
    std::string xdotool(const Arguments& arguments) const;
    // Until the input so far has been taken in, and so many frames more have been drawn; or the program has ended.
    void wait_for_input(int more_frames = 1) const;
    void act(const Arguments& arguments, int more_frames = 1) const;

    TempFolder folder_, home_, reports_;
    Arguments variables_;
    VirtualDisplay display_;
    std::optional<Running> program_;
    std::string window_;
    Rect model_;
};

}  // namespace wt::test
