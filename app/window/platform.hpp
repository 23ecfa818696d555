// The operating system's window, through GLFW.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/video/picture.hpp"

struct GLFWwindow;

namespace wt {

// Not a key of its own on any keyboard.
constexpr int question_mark = '?';

struct KeyPress {
    int key = 0;  // a GLFW_KEY_ code; for a letter, the one that the keyboard's layout gives
    bool control = false, shift = false;
};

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
    ~Platform() = default;

    GLFWwindow* handle() const { return window_.get(); }
    PixelSize size() const;
    bool is_minimised() const;
    // What the display asks for, less what the system already applies by itself.
    float interface_scale() const;
    void set_full_screen(bool full);
    void set_title(const std::string& title);

    // Waits up to `seconds` for input. Returns whether it came sooner.
    static bool wait_for_input(double seconds);
    static void sleep_until_input();
    // Ends either wait, from any thread.
    static void wake();
    // Since the last call.
    Presses take_presses() { return std::exchange(presses_, {}); }
    void show_frame() const;

private:
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    Presses presses_;
    std::optional<std::pair<double, double>> pointer_;
    std::string title_;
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
