// The operating system's window, through GLFW.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/ui/keyboard.hpp"
#include "app/ui/picture.hpp"
#include "app/ui/wayland.hpp"

namespace wt {

namespace ui {
class WidgetReport;
}

struct Presses {
    std::vector<KeyPress> keys;
    std::optional<std::pair<double, double>> click;  // where a button went down
    std::vector<std::string> dropped;                // files
    bool closes = false;                             // the window's own button
};

// Has a current OpenGL 3.3 context for as long as it lives.
class Platform {
public:
    // A size of zero takes most of the screen.
    Platform(PixelSize size, bool visible);
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    GLFWwindow* handle() const { return window_.get(); }
    PixelSize size() const;
    bool is_minimised() const;
    // What the display asks for, less what the system already applies by itself.
    float interface_scale() const;
    // The one to fill, by its name or number, in place of the one that the window is on. Throws if there is none such.
    void choose_monitor(const std::string& name);
    // In each frame, since it may have to wait until the window has been shown.
    void set_full_screen(bool full);
    void set_title(const std::string& title);

    // Waits up to `seconds` for input. Returns whether it came sooner.
    static bool wait_for_input(double seconds);
    static void sleep_until_input();
    // Ends either wait, from any thread.
    static void wake();
    // Since the last call.
    Presses take_presses() { return std::exchange(presses_, {}); }
    // `may_rest` if a wait for input may follow.
    void show_frame(bool may_rest) const;

private:
    void listen();
    GLFWmonitor* monitor_to_fill() const;

    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::unique_ptr<WaylandSurface> wayland_;
    std::unique_ptr<ui::WidgetReport> report_;
    Presses presses_;
    std::optional<std::pair<double, double>> pointer_;
    std::string title_, monitor_;
    std::optional<std::array<int, 4>> windowed_;  // its place and size, while it fills the screen
};

// Feeds a window's input to ImGui, for as long as it lives.
class ImGuiInput {
public:
    explicit ImGuiInput(const Platform& platform);
    ImGuiInput(const ImGuiInput&) = delete;
    ImGuiInput& operator=(const ImGuiInput&) = delete;
    ~ImGuiInput();

    void begin_frame(const Presses& presses);

private:
    GLFWwindow* window_;
    std::vector<KeyPress> tapped_;  // in the last frame
};

}  // namespace wt
