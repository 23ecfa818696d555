#include "app/ui/platform.hpp"

#include <glad/gl.h>
// After glad, which stands in for the system's GL header.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>

#include "app/ui/imgui.hpp"
#include "app/ui/monitors.hpp"
#include "app/ui/widget_report.hpp"
#include "engine/base/error.hpp"
#include "engine/base/system.hpp"

namespace wt {
namespace {

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Platform& of(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

void close_window(GLFWwindow* window) {
    glfwDestroyWindow(window);
    glfwTerminate();
}

PixelSize most_of_the_screen() {
    int x = 0, y = 0;
    float scale = 1;
    PixelSize screen{1440, 900};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, &x, &y, &screen.width, &screen.height);
        // Wayland measures a display in pixels, but a window in scaled units.
        if (is_on_wayland()) glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
    const auto most = [&](int pixels) { return static_cast<int>(pixels * 9 / (10.0 * scale)); };
    return {most(screen.width), most(screen.height)};
}

// GLFW would first try the session's default Wayland socket, although only an X11 display has been named.
void choose_window_system() {
#ifdef GLFW_PLATFORM_X11
    const auto is_set = [](const char* name) { return !environment_variable(name).value_or("").empty(); };
    if (is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
}

// By this the desktop finds wavetank.desktop, and so the icon.
void name_the_application() {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "wavetank");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "wavetank");
#endif
}

}  // namespace

Platform::Platform(PixelSize size, bool visible) : window_(nullptr, close_window) {
    choose_window_system();
    if (glfwInit() == GLFW_FALSE) {
        throw std::runtime_error("cannot open a window (" + last_error() +
                                 "). Without a display, use `wavetank render` or `wavetank simulate`");
    }
    if (size.width == 0) size = most_of_the_screen();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    name_the_application();
    window_.reset(glfwCreateWindow(size.width, size.height, "wavetank", nullptr, nullptr));
    if (!window_)
        throw std::runtime_error("cannot open a window with OpenGL 3.3 (" + last_error() +
                                 "). Install your GPU's driver, or Mesa");
    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) == 0) throw std::runtime_error("cannot load OpenGL");
    wayland_ = wayland_surface_of(handle());
    glfwSwapInterval(wayland_ ? 0 : 1);
    listen();
    if (visible) report_ = ui::WidgetReport::if_wanted();
}

Platform::~Platform() = default;

void Platform::listen() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int /*scancode*/, int action, int mods) {
        if (const auto press = press_of_key(key, action, mods)) of(window).presses_.keys.push_back(*press);
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
        if (const auto press = press_of_character(character)) of(window).presses_.keys.push_back(*press);
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        std::copy_n(paths, count, std::back_inserter(of(window).presses_.dropped));
    });
    glfwSetWindowCloseCallback(handle(), [](GLFWwindow* window) {
        of(window).presses_.closes = true;
        if (of(window).is_minimised()) glfwRestoreWindow(window);  // it may have a question
    });
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) { of(window).pointer_ = {x, y}; });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int /*button*/, int action, int /*mods*/) {
        if (action == GLFW_PRESS) of(window).presses_.click = of(window).pointer_;
    });
}

PixelSize Platform::size() const {
    PixelSize size;
    glfwGetWindowSize(handle(), &size.width, &size.height);
    return size;
}

bool Platform::is_minimised() const {
    int width = 0, height = 0;
    glfwGetFramebufferSize(handle(), &width, &height);
    return width == 0 || height == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0;
}

float Platform::interface_scale() const {
    float scale = 1;
    int pixels = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    glfwGetFramebufferSize(handle(), &pixels, nullptr);
    return std::clamp(scale * static_cast<float>(size().width) / static_cast<float>(std::max(pixels, 1)), 0.5F, 4.0F);
}

void Platform::choose_monitor(const std::string& name) {
    if (find_monitor(name) == nullptr)
        throw InputError(Origin{"--monitor " + name}, "there is no such monitor; there are: " + describe_monitors());
    monitor_ = name;
}

// One that was chosen may have been unplugged since.
GLFWmonitor* Platform::monitor_to_fill() const {
    if (GLFWmonitor* chosen = monitor_.empty() ? nullptr : find_monitor(monitor_)) return chosen;
    if (wayland_ && wayland_->awaits_monitor()) return nullptr;
    GLFWmonitor* own = wayland_ ? wayland_->monitor() : monitor_under(handle());
    return own != nullptr ? own : glfwGetPrimaryMonitor();
}

void Platform::set_full_screen(bool full) {
    if (full == windowed_.has_value()) return;
    if (!full) {
        const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
        return glfwSetWindowMonitor(handle(), nullptr, x, y, width, height, GLFW_DONT_CARE);
    }
    GLFWmonitor* monitor = monitor_to_fill();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    int x = 0, y = 0;
    if (!wayland_) glfwGetWindowPos(handle(), &x, &y);
    windowed_ = {x, y, size().width, size().height};
    glfwSetWindowAttrib(handle(), GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Platform::set_title(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle(), (title_ = title).c_str());
}

bool Platform::wait_for_input(double seconds) {
    const double start = glfwGetTime();
    seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return glfwGetTime() - start < 0.95 * seconds;
}

void Platform::sleep_until_input() {
    if (const ui::WidgetReport* report = ui::WidgetReport::current()) report->publish_sleep();
    glfwWaitEvents();
}

void Platform::wake() { glfwPostEmptyEvent(); }

void Platform::show_frame(bool may_rest) const {
    if (wayland_) wayland_->pace();
    glfwSwapBuffers(handle());
    if (report_) report_->publish_frame();
    if (wayland_ && may_rest) wayland_->take_replies();
}

// From 1.87 on, ImGui spends a frame on each change between keys and text, so on a slow machine a text box would fall
// far behind the typist. It needs only the text of a key that types.
ImGuiInput::ImGuiInput(const Platform& platform) : window_(platform.handle()) {
    static GLFWkeyfun to_platform = nullptr;
    to_platform = glfwSetKeyCallback(window_, nullptr);
    glfwSetKeyCallback(window_, to_platform);
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int mods) {
        const bool types = action != GLFW_RELEASE && (mods & GLFW_MOD_CONTROL) == 0 && is_typing_key(key);
        (types ? to_platform : ImGui_ImplGlfw_KeyCallback)(window, key, scancode, action, mods);  // ImGui passes it on
    });
}

ImGuiInput::~ImGuiInput() { ImGui_ImplGlfw_Shutdown(); }

void ImGuiInput::begin_frame(const Presses& presses) {
    ImGui_ImplGlfw_NewFrame();
    for (const KeyPress& press : std::exchange(tapped_, presses.keys))
        ui::report_key(press.key, glfwGetKey(window_, press.key) == GLFW_PRESS);
    // A text box's Ctrl+A or Ctrl+V is to follow the layout, not the key's place.
    for (int letter = GLFW_KEY_A; letter <= GLFW_KEY_Z; ++letter) ui::report_key(letter, false);
    // ImGui reads the modifiers at a later key, so one that is held for a frame would stick, and swallow a character.
    std::erase_if(tapped_, [](const KeyPress& press) { return is_modifier_key(press.key); });
    for (const KeyPress& press : tapped_) ui::report_key(press.key, true);
    if (presses.click)
        ui::report_click_at({static_cast<float>(presses.click->first), static_cast<float>(presses.click->second)});
}

}  // namespace wt
