// What GLFW leaves undone on Wayland. A compositor asks a hidden window for no frames, so a swap that waits for the
// display would never return; and a window is not told its place, only which display showed a frame.
#pragma once

#include <memory>

struct GLFWmonitor;
struct GLFWwindow;

namespace wt {

class WaylandSurface {
public:
    WaylandSurface() = default;
    WaylandSurface(const WaylandSurface&) = delete;
    WaylandSurface& operator=(const WaylandSurface&) = delete;
    virtual ~WaylandSurface() = default;

    // Before each swap, in place of a swap interval. It waits until the compositor wants a frame, but not for long.
    virtual void pace() = 0;
    // After a swap. GLFW would take the compositor's replies to it for input, and the window would never rest.
    virtual void take_replies() = 0;
    // Whether the compositor has yet to say where the first frame went.
    virtual bool awaits_monitor() const = 0;
    // The one that last showed the window; null if that is not known.
    virtual GLFWmonitor* monitor() const = 0;
};

// Once GLFW is running.
bool is_on_wayland();
// Null on X11. It must not outlive the window.
std::unique_ptr<WaylandSurface> wayland_surface_of(GLFWwindow* window);

}  // namespace wt
