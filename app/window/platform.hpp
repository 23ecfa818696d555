// The operating system's window, through GLFW.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/commands/commands.hpp"

struct GLFWwindow;

namespace wt {

struct KeyPress {
    int key = 0;  // a GLFW_KEY_ code; for a letter, the one that the keyboard's layout gives
    bool control = false, shift = false;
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
    bool should_close() const;
    bool is_minimised() const;
    // What the display asks for, less what the system already applies by itself.
    float interface_scale() const;
    void set_title(const std::string& title);

    // Waits up to `seconds` for input. Returns whether it came sooner.
    static bool wait_for_input(double seconds);
    std::vector<KeyPress> take_keys() { return std::exchange(keys_, {}); }
    void show_frame() const;

private:
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::vector<KeyPress> keys_;
    std::string title_;
};

// Feeds a window's input to ImGui, for as long as it lives.
class ImGuiInput {
public:
    explicit ImGuiInput(const Platform& platform);
    ImGuiInput(const ImGuiInput&) = delete;
    ImGuiInput& operator=(const ImGuiInput&) = delete;
    ~ImGuiInput();

    static void begin_frame();
};

}  // namespace wt
