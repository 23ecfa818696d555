#include "app/ui/monitors.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <span>

namespace wt {
namespace {

std::span<GLFWmonitor*> all_monitors() {
    int count = 0;
    GLFWmonitor** first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

int shared_length(int start, int length, int other_start, int other_length) {
    return std::max(0, std::min(start + length, other_start + other_length) - std::max(start, other_start));
}

}  // namespace

std::string describe_monitors() {
    std::string text;
    for (int number = 1; GLFWmonitor * monitor : all_monitors()) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", number++, glfwGetMonitorName(monitor));
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
            text += fmt::format(" ({} x {})", mode->width, mode->height);
    }
    return text.empty() ? "none" : text;
}

GLFWmonitor* find_monitor(const std::string& name) {
    for (int number = 1; GLFWmonitor * monitor : all_monitors()) {
        if (name == std::to_string(number++) || strcasecmp(name.c_str(), glfwGetMonitorName(monitor)) == 0)
            return monitor;
    }
    return nullptr;
}

GLFWmonitor* monitor_under(GLFWwindow* window) {
    int x = 0, y = 0, width = 0, height = 0, most = 0;
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    GLFWmonitor* found = nullptr;
    for (GLFWmonitor* monitor : all_monitors()) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode == nullptr) continue;
        int left = 0, top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const int area = shared_length(x, width, left, mode->width) * shared_length(y, height, top, mode->height);
        if (area > most) found = monitor;
        most = std::max(most, area);
    }
    return found;
}

}  // namespace wt
