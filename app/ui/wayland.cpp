#include "app/ui/wayland.hpp"

#if WT_HAS_WAYLAND
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <presentation-time.h>

#include <chrono>
#include <span>
#include <string_view>

#include "engine/base/system.hpp"

namespace wt {
namespace {

// Longer than a frame of any display.
constexpr std::chrono::milliseconds longest_wait_for_frame(50);

template <class Proxy, void (*destroy)(Proxy*)>
using Owned = std::unique_ptr<Proxy, decltype([](Proxy* proxy) { destroy(proxy); })>;
using Feedback = struct wp_presentation_feedback;  // also the name of a function

// Its events have a queue of their own, so that they do not pass for input and wake a resting window.
class PacedSurface final : public WaylandSurface {
public:
    explicit PacedSurface(GLFWwindow* window) : surface_(glfwGetWaylandWindow(window)) {
        static constexpr wl_registry_listener listener{
            .global =
                [](void* data, wl_registry* registry, std::uint32_t name, const char* interface, std::uint32_t) {
                    if (std::string_view(interface) != wp_presentation_interface.name) return;
                    self(data).presentation_.reset(
                        static_cast<wp_presentation*>(wl_registry_bind(registry, name, &wp_presentation_interface, 1)));
                },
            .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
        const Owned<wl_registry, wl_registry_destroy> registry(wl_display_get_registry(display_));
        adopt(registry.get());
        wl_registry_add_listener(registry.get(), &listener, this);
        wl_display_roundtrip_queue(display_, queue_.get());
    }

    void pace() override {
        wait_until([this] { return !frame_; });
        if (!frame_) ask_for_frame();
        if (presentation_ && !feedback_) ask_for_feedback();
    }

    void take_replies() override {
        wait_until([this] { return !frame_ && !feedback_; });
        wl_display_roundtrip_queue(display_, queue_.get());
    }

    bool awaits_monitor() const override { return presentation_ && !was_presented_; }

    GLFWmonitor* monitor() const override {
        int count = 0;
        GLFWmonitor** first = glfwGetMonitors(&count);
        for (GLFWmonitor* monitor : std::span(first, count)) {
            if (glfwGetWaylandMonitor(monitor) == output_) return monitor;
        }
        return nullptr;
    }

private:
    using Clock = std::chrono::steady_clock;

    static PacedSurface& self(void* data) { return *static_cast<PacedSurface*>(data); }
    void adopt(void* proxy) const { wl_proxy_set_queue(static_cast<wl_proxy*>(proxy), queue_.get()); }

    void wait_until(const auto& is_done) const {
        const auto deadline = Clock::now() + longest_wait_for_frame;
        while (wl_display_dispatch_queue_pending(display_, queue_.get()) >= 0 && !is_done() && Clock::now() < deadline)
            read_events(deadline);
    }

    void read_events(Clock::time_point deadline) const {
        if (wl_display_prepare_read_queue(display_, queue_.get()) != 0) return;
        wl_display_flush(display_);
        if (!wait_for_input(wl_display_get_fd(display_), deadline)) return wl_display_cancel_read(display_);
        wl_display_read_events(display_);
    }

    void ask_for_frame() {
        static constexpr wl_callback_listener listener{
            .done = [](void* data, wl_callback*, std::uint32_t) { self(data).frame_.reset(); }};
        frame_.reset(wl_surface_frame(surface_));
        adopt(frame_.get());
        wl_callback_add_listener(frame_.get(), &listener, this);
    }

    // The display is named once for each library that has bound it, and only GLFW's name for it is of use.
    void ask_for_feedback() {
        static constexpr wp_presentation_feedback_listener listener{
            .sync_output =
                [](void* data, Feedback*, wl_output* output) {
                    const wl_output* before = std::exchange(self(data).output_, output);
                    if (self(data).monitor() == nullptr) self(data).output_ = before;
                },
            .presented =
                [](void* data, Feedback*, auto...) {
                    self(data).was_presented_ = true;
                    self(data).feedback_.reset();
                },
            .discarded = [](void* data, Feedback*) { self(data).feedback_.reset(); }};
        feedback_.reset(wp_presentation_feedback(presentation_.get(), surface_));
        wp_presentation_feedback_add_listener(feedback_.get(), &listener, this);
    }

    wl_display* display_ = glfwGetWaylandDisplay();
    wl_surface* surface_;
    Owned<wl_event_queue, wl_event_queue_destroy> queue_{wl_display_create_queue(display_)};
    Owned<wp_presentation, wp_presentation_destroy> presentation_;
    Owned<wl_callback, wl_callback_destroy> frame_;  // until the compositor wants the next
    Owned<Feedback, wp_presentation_feedback_destroy> feedback_;
    const wl_output* output_ = nullptr;  // only to compare, since it may have been unplugged
    bool was_presented_ = false;
};

}  // namespace

bool is_on_wayland() {
    const bool is_connected = glfwGetWaylandDisplay() != nullptr;
    glfwGetError(nullptr);  // asking on X11 counts as one
    return is_connected;
}

std::unique_ptr<WaylandSurface> wayland_surface_of(GLFWwindow* window) {
    return is_on_wayland() ? std::make_unique<PacedSurface>(window) : nullptr;
}

}  // namespace wt

#else
namespace wt {

// This GLFW speaks only X11.
bool is_on_wayland() { return false; }
std::unique_ptr<WaylandSurface> wayland_surface_of(GLFWwindow* /*window*/) { return nullptr; }

}  // namespace wt
#endif
