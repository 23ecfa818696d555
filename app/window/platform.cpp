#include "app/window/platform.hpp"

#include <glad/gl.h>
// After glad, which stands in for the system's GL header.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "app/ui/imgui.hpp"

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
    PixelSize screen{1440, 900};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &x, &y, &screen.width, &screen.height);
    return {screen.width * 9 / 10, screen.height * 9 / 10};
}

// GLFW names keys by their place on a US keyboard, which would swap undo and redo on a German one.
int key_by_layout(int key, int scancode) {
    const char* name = key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? glfwGetKeyName(key, scancode) : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? std::toupper(name[0]) : key;
}

}  // namespace

Platform::Platform(PixelSize size, bool visible) : window_(nullptr, close_window) {
    if (glfwInit() == GLFW_FALSE) {
        throw std::runtime_error("cannot open a window (" + last_error() +
                                 "). Without a display, use `wavetank render` or `wavetank simulate`");
    }
    if (size.width == 0) size = most_of_the_screen();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    window_.reset(glfwCreateWindow(size.width, size.height, "wavetank", nullptr, nullptr));
    if (!window_)
        throw std::runtime_error("cannot open a window with OpenGL 3.3 (" + last_error() +
                                 "). Install your GPU's driver, or Mesa");
    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) == 0) throw std::runtime_error("cannot load OpenGL");
    glfwSwapInterval(1);

    glfwSetWindowUserPointer(handle(), this);
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int mods) {
        const bool repeats = key != GLFW_KEY_SPACE && key != GLFW_KEY_F9 && key != GLFW_KEY_F12 && key != GLFW_KEY_F5;
        if (key == GLFW_KEY_UNKNOWN || action == GLFW_RELEASE || (action == GLFW_REPEAT && !repeats)) return;
        of(window).presses_.keys.push_back(
            {key_by_layout(key, scancode), (mods & GLFW_MOD_CONTROL) != 0, (mods & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
        if (character == question_mark) of(window).presses_.keys.push_back({question_mark});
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

void Platform::set_full_screen(bool full) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (full == windowed_.has_value() || monitor == nullptr) return;
    if (!full) {
        const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
        return glfwSetWindowMonitor(handle(), nullptr, x, y, width, height, GLFW_DONT_CARE);
    }
    int x = 0, y = 0, count = 0;
    glfwGetWindowPos(handle(), &x, &y);
    windowed_ = {x, y, size().width, size().height};
    // The one that it is on, which may be the projector.
    GLFWmonitor** all = glfwGetMonitors(&count);
    for (GLFWmonitor* own : std::span(all, count)) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(own, &left, &top, &width, &height);
        const int across = x + size().width / 2 - left, down = y + size().height / 2 - top;
        if (across >= 0 && across < width && down >= 0 && down < height) monitor = own;
    }
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    glfwSetWindowAttrib(handle(), GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
}

void Platform::set_title(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle(), (title_ = title).c_str());
}

bool Platform::wait_for_input(double seconds) {
    const double start = glfwGetTime();
    seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return glfwGetTime() - start < 0.95 * seconds;
}

void Platform::sleep_until_input() { glfwWaitEvents(); }

void Platform::wake() { glfwPostEmptyEvent(); }

void Platform::show_frame() const { glfwSwapBuffers(handle()); }

ImGuiInput::ImGuiInput(const Platform& platform) : window_(platform.handle()) {
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
}

ImGuiInput::~ImGuiInput() { ImGui_ImplGlfw_Shutdown(); }

void ImGuiInput::begin_frame(const Presses& presses) {
    ImGui_ImplGlfw_NewFrame();
    for (const KeyPress& press : std::exchange(tapped_, presses.keys))
        ui::report_key(press.key, glfwGetKey(window_, press.key) == GLFW_PRESS);
    for (const KeyPress& press : tapped_) ui::report_key(press.key, true);
    if (presses.click)
        ui::report_click_at({static_cast<float>(presses.click->first), static_cast<float>(presses.click->second)});
}

}  // namespace wt
