#include "tests/app/desktop.hpp"

#include <algorithm>
#include <csignal>
#include <memory>
#include <stdexcept>

#include "engine/model/library.hpp"
// Last, because its macros have everyday names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace wt::test {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

struct Connection {
    explicit Connection(const std::string& name) : display(XOpenDisplay(name.c_str()), XCloseDisplay) {}

    Atom atom(const char* name) const { return XInternAtom(display.get(), name, False); }
    void send(Window window, const char* type, std::initializer_list<unsigned long> data) const {
        XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
        std::copy(data.begin(), data.end(), std::begin(event.xclient.data.l));
        XSendEvent(display.get(), window, False, NoEventMask, &event);
        XSync(display.get(), False);
    }

    std::unique_ptr<::Display, int (*)(::Display*)> display;
};

}  // namespace

VirtualDisplay::VirtualDisplay() {
    if (const char* given = std::getenv("WAVETANK_TEST_DISPLAY")) {
        name_ = given;
        return;
    }
    server_.emplace(
        Arguments{"Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"});
    wait_until("Xvfb", [&] { return server_->output().ends_with('\n'); });
    name_ = ":" + first_line(server_->output());
}

Desktop::Desktop(std::string_view scene, const Arguments& options, const Arguments& environment) {
    write_text(file(), scene);
    Arguments arguments{file()};
    arguments.insert(arguments.end(), options.begin(), options.end());
    if (std::count(options.begin(), options.end(), "--size") == 0)
        arguments.insert(arguments.end(), {"--size", "1100x700"});
    variables_ = display_.environment();
    variables_.emplace_back("WAVETANK_DETAIL=1");  // the same on any machine, unless a test gives another
    variables_.insert(variables_.end(), environment.begin(), environment.end());
    for (const char* name : {"XDG_STATE_HOME=", "XDG_CONFIG_HOME="}) variables_.push_back(name + home().string());
    variables_.insert(variables_.end(), {"ALSA_CONFIG_PATH=" + (project_root() / "tests/app/silence.conf").string(),
                                         "JACK_NO_START_SERVER=1"});
    // Threads that spin would starve the tests beside this one.
    variables_.insert(variables_.end(), {"WAVETANK_WIDGETS=" + report_file().string(), "OMP_WAIT_POLICY=passive"});
    reopen(arguments);
}

void Desktop::reopen(const Arguments& arguments) {
    program_.reset();
    std::filesystem::remove(report_file());
    program_.emplace(wavetank_command(arguments), variables_);
    wait_until("the window", [&] {
        if (program_->has_ended()) throw std::runtime_error("the program has ended: " + program_->wait().errors);
        return report().frame > 0 && !(window_ = first_line(xdotool({"search", "--name", " - wavetank"}))).empty();
    });
    act({"windowmove", window_, "0", "0", "windowfocus", window_, "mousemove", "3", "3"}, 0);
    model_ = area("picture");
}

bool Desktop::shows_error() const {
    return std::ranges::any_of(report().widgets,
                               [](const Widget& own) { return own.window == "notices" && own.value == "error"; });
}

Widget Desktop::widget(std::string_view name, std::string_view kind) const {
    std::optional<Widget> found;
    wait_until("the widget " + std::string(name), [&] { return (found = report().find(name, kind)).has_value(); });
    return found.value_or(Widget{});
}

bool Desktop::comes_to_be_titled(std::string_view start) const {
    return eventually([&] { return title().starts_with(start); });
}

void Desktop::ask_to_close() const {
    const Connection connection(display_.name());
    connection.send(std::stoul(window_), "WM_PROTOCOLS", {connection.atom("WM_DELETE_WINDOW")});
    wait_for_input();
}

// The XDND protocol, version 5.
void Desktop::drop(const std::filesystem::path& path) const {
    const Connection connection(display_.name());
    ::Display* display = connection.display.get();
    const Window target = std::stoul(window_),
                 source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, connection.atom("XdndSelection"), source, CurrentTime);
    connection.send(target, "XdndEnter", {source, 5UL << 24, connection.atom("text/uri-list")});
    connection.send(target, "XdndPosition", {source, 0, 3UL << 16 | 3, CurrentTime, connection.atom("XdndActionCopy")});
    connection.send(target, "XdndDrop", {source, 0, CurrentTime});
    XEvent event{};
    wait_until("the request for the file", [&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; });
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string list = "file://" + path.string() + "\r\n";
    XChangeProperty(display, target, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    event.xselection = {SelectionNotify,  0,           True, display, target, request.selection, request.target,
                        request.property, request.time};
    XSendEvent(display, target, False, NoEventMask, &event);
    XSync(display, False);
    wait_for_input();
}

Image Desktop::screenshot() const {
    const auto display = Connection(display_.name()).display;
    XWindowAttributes size{};
    XGetWindowAttributes(display.get(), std::stoul(window_), &size);
    XImage* grab = XGetImage(display.get(), size.root, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    Image image{size.width, size.height};
    image.pixels.reserve(image.whole().area());
    for (int y = 0; y < size.height; ++y) {
        const auto* bgrx =
            reinterpret_cast<const unsigned char*>(grab->data) + static_cast<std::ptrdiff_t>(y) * grab->bytes_per_line;
        for (int x = 0; x < size.width; ++x, bgrx += 4) image.pixels.push_back({bgrx[2], bgrx[1], bgrx[0]});
    }
    XDestroyImage(grab);
    return image;
}

void Desktop::drag(Pixel from, Pixel to, int button) const {
    const auto move = [&](int x, int y) { act({"mousemove", std::to_string(x), std::to_string(y)}, 0); };
    move(from.x, from.y);
    act({"mousedown", std::to_string(button)}, 0);
    for (int half = 1; half <= 2 && to != from; ++half)
        move(from.x + (to.x - from.x) * half / 2, from.y + (to.y - from.y) * half / 2);
    act({"mouseup", std::to_string(button)});
}

void Desktop::drag_slider(std::string_view name, double share) const {
    const Rect slider = widget(name, "slider").rect;
    drag(centre_of(slider), within(slider, share, 0.5));
}

void Desktop::press_with_brief_ctrl(const std::string& letter) const {
    program_->send(SIGSTOP);
    xdotool({"keydown", "Control_L", "keydown", letter, "keyup", "Control_L"});
    program_->send(SIGCONT);
    act({"keyup", letter});
}

void Desktop::type(const std::string& text) const {
    wait_until("a text box", [&] { return report().is_typing; });
    act({"type", "--delay", "2", text}, 0);
}

void Desktop::type_into(std::string_view entry, const std::string& text) const {
    click(entry, "entry");
    type(text);
}

void Desktop::wait_for_prompt() const {
    wait_until("the prompt for a path", [&] { return shows("path") && report().is_typing; });
}

void Desktop::enter_path(const std::filesystem::path& path) const {
    wait_for_prompt();
    if (!path.empty()) type(path);
    press("Return");
}

void Desktop::set_layout(const Arguments& layout) const {
    press("Shift_L");  // xdotool's keyboard brings a layout of its own at its first key
    Arguments command{"setxkbmap"};
    command.insert(command.end(), layout.begin(), layout.end());
    const Outcome outcome = Running(command, display_.environment()).wait();
    if (outcome.status != 0) throw std::runtime_error(outcome.errors);
}

void Desktop::resize(int width, int height) {
    act({"windowsize", window_, std::to_string(width), std::to_string(height)});
    wait_until("the new layout", [&] { return area("status").x1 == width; });
    model_ = area("picture");
}

void Desktop::hide_and_show() const {
    act({"windowunmap", "--sync", window_});
    act({"windowmap", "--sync", window_, "windowmove", window_, "0", "0", "windowfocus", window_});
}

Outcome Desktop::end_with(int signal) {
    program_->send(signal);
    return program_->wait();
}

Scene Desktop::saved() const {
    std::filesystem::remove(file());
    press("ctrl+s");
    wait_until("the saved scene", [&] { return std::filesystem::exists(file()); });
    return open_scene(file());
}

std::string Desktop::xdotool(const Arguments& arguments) const {
    Arguments command{"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return Running(command, display_.environment()).wait().output;
}

// The frame after the one that is reported may already have looked for input, so only the next is sure to have it.
void Desktop::wait_for_input(int more_frames) const {
    const std::int64_t wanted = report().frame + 2 + more_frames;
    wait_until("the program to take in its input", [&] {
        const Report now = report();
        if (now.frame >= wanted && !now.has_queued_input) return true;
        if (now.is_asleep) xdotool({"set_window", "--icon-name", "wavetank", window_});  // any event wakes it
        return program_->has_ended();
    });
}

void Desktop::act(const Arguments& arguments, int more_frames) const {
    xdotool(arguments);
    wait_for_input(more_frames);
}

}  // namespace wt::test
