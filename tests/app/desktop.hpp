// The window on a virtual display, worked with real pointer and key events.
#pragma once

#include <memory>
#include <optional>

#include "engine/scene/scene.hpp"
#include "tests/app/image.hpp"
#include "tests/app/program.hpp"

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
    // Opens a scene file with this text, and waits for its picture. The scene must use the colour map "paper".
    explicit Desktop(std::string_view scene, const Arguments& options = {}, const Arguments& environment = {});

    Image screenshot() const;
    // Where the model is on screen, and the pixel at a share of its width and depth.
    const Rect& model() const { return model_; }
    Pixel at(double across, double down) const;
    // The knobs of the inspector's sliders, from the top.
    std::vector<Pixel> knobs() const;
    bool has_light_theme() const;

    void click(Pixel pixel, int button = 1) const { drag(pixel, pixel, button); }
    void drag(Pixel from, Pixel to, int button = 1) const;
    void press(const std::string& keys) const { act({"key", keys}); }
    void press_in_haste(const std::string& first, const std::string& second) const { act({"key", first, second}); }
    // The program meets the two presses and the release of Ctrl at once, and the letter's release a little later.
    void press_with_brief_ctrl(const std::string& letter) const;
    void type(const std::string& text) const { act({"type", "--delay", "60", text}); }
    void wait_for_prompt() const;
    // Answers the prompt for a path.
    void enter_path(const std::filesystem::path& path) const;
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

private:
    std::string xdotool(const Arguments& arguments) const;
    // Then pauses, as a hand does.
    void act(const Arguments& arguments) const;

    TempFolder folder_, home_;
    Arguments variables_;
    VirtualDisplay display_;
    std::optional<Running> program_;
    std::string window_;
    Rect model_;
};

}  // namespace wt::test
