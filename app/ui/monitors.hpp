// The displays of the desktop. GLFW must be running.
#pragma once

#include <string>

struct GLFWmonitor;
struct GLFWwindow;

namespace wt {

// "1 eDP-1 (1920 x 1080), 2 HDMI-A-1 (1280 x 720)"
std::string describe_monitors();
// By its name or its number in that list; null if there is none.
GLFWmonitor* find_monitor(const std::string& name);
// The one that holds most of the window, by its place on an X11 desktop; null if none does.
GLFWmonitor* monitor_under(GLFWwindow* window);

}  // namespace wt
