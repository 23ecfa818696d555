#include "tests/app/desktop.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <thread>

#include "engine/model/library.hpp"
// Last, because its macros have everyday names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace wt::test {
namespace {

void wait_for(const std::string& what, const std::function<bool()>& condition) {
    if (!eventually(condition)) throw std::runtime_error("gave up waiting for " + what);
}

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

    std::unique_ptr<Display, int (*)(Display*)> display;
};

}  // namespace

VirtualDisplay::VirtualDisplay() {
    if (const char* given = std::getenv("WAVETANK_TEST_DISPLAY")) {
        name_ = given;
        return;
    }
    server_.emplace(
        Arguments{"Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"});
    wait_for("Xvfb", [&] { return server_->output().ends_with('\n'); });
    name_ = ":" + first_line(server_->output());
}

Desktop::Desktop(std::string_view scene, const Arguments& options, const Arguments& environment) {
    write_text(file(), scene);
    Arguments arguments{file()};
    arguments.insert(arguments.end(), options.begin(), options.end());
    if (std::count(options.begin(), options.end(), "--size") == 0)
        arguments.insert(arguments.end(), {"--size", "1100x700"});
    variables_ = display_.environment();
    variables_.insert(variables_.end(), environment.begin(), environment.end());
    for (const char* name : {"XDG_STATE_HOME=", "XDG_CONFIG_HOME="}) variables_.push_back(name + home().string());
    reopen(arguments);
    wait_for("the picture", [&] { return !(model_ = paper_in(screenshot())).empty(); });
}

void Desktop::reopen(const Arguments& arguments) {
    program_.emplace(wavetank_command(arguments), variables_);
    wait_for("the window", [&] {
        return !(window_ = first_line(xdotool({"search", "--name", " - wavetank"}))).empty();
    });
    xdotool({"windowmove", "--sync", window_, "0", "0", "windowfocus", window_, "mousemove", "3", "3"});
}

void Desktop::ask_to_close() const {
    const Connection connection(display_.name());
    connection.send(std::stoul(window_), "WM_PROTOCOLS", {connection.atom("WM_DELETE_WINDOW")});
    act({"getwindowname", window_});
}

// The XDND protocol, version 5.
void Desktop::drop(const std::filesystem::path& path) const {
    const Connection connection(display_.name());
    Display* display = connection.display.get();
    const Window target = std::stoul(window_),
                 source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, connection.atom("XdndSelection"), source, CurrentTime);
    connection.send(target, "XdndEnter", {source, 5UL << 24, connection.atom("text/uri-list")});
    connection.send(target, "XdndPosition", {source, 0, 3UL << 16 | 3, CurrentTime, connection.atom("XdndActionCopy")});
    connection.send(target, "XdndDrop", {source, 0, CurrentTime});
    XEvent event{};
    wait_for("the request for the file", [&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; });
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string list = "file://" + path.string() + "\r\n";
    XChangeProperty(display, target, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    event.xselection = {SelectionNotify,  0,           True, display, target, request.selection, request.target,
                        request.property, request.time};
    XSendEvent(display, target, False, NoEventMask, &event);
    XSync(display, False);
    act({"getwindowname", window_});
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

Pixel Desktop::at(double across, double down) const {
    return {model_.x0 + static_cast<int>(std::lround(across * model_.width())),
            model_.z0 + static_cast<int>(std::lround(down * model_.height()))};
}

std::vector<Pixel> Desktop::knobs() const {
    const Image image = screenshot();
    std::vector<Rect> blobs;
    for (const Pixel pixel : image.find({image.width - 340, 50, image.width, image.height}, [](Rgb colour) {
             return colour == Rgb{196, 204, 217};
         })) {
        if (blobs.empty() || pixel.y > blobs.back().z1) blobs.emplace_back();
        blobs.back() = blobs.back().joined({pixel.x, pixel.y, pixel.x + 1, pixel.y + 1});
    }
    std::erase_if(blobs, [](const Rect& blob) { return blob.height() < 8; });
    std::vector<Pixel> centres(blobs.size());
    std::transform(blobs.begin(), blobs.end(), centres.begin(), centre_of);
    return centres;
}

// By the end of the status bar.
bool Desktop::has_light_theme() const {
    const Image image = screenshot();
    return image.at({image.width - 10, image.height - 10}).r > 200;
}

void Desktop::drag(Pixel from, Pixel to, int button) const {
    const auto move = [&](int x, int y) { act({"mousemove", std::to_string(x), std::to_string(y)}); };
    move(from.x, from.y);
    act({"mousedown", std::to_string(button)});
    for (int half = 1; half <= 2 && to != from; ++half)
        move(from.x + (to.x - from.x) * half / 2, from.y + (to.y - from.y) * half / 2);
    act({"mouseup", std::to_string(button)});
}

void Desktop::press_with_brief_ctrl(const std::string& letter) const {
    program_->send(SIGSTOP);
    xdotool({"keydown", "Control_L", "keydown", letter, "keyup", "Control_L"});
    program_->send(SIGCONT);
    act({"keyup", letter});
}

// It takes keys once its path is selected. The selection stands above a button of the same colour, 24 pixels high.
void Desktop::wait_for_prompt() const {
    wait_for("the prompt for a path", [&] {
        const Image image = screenshot();
        const int x = image.width / 2 - 250, y = image.height * 3 / 10;
        const auto is_selected = [](Rgb colour) { return colour == Rgb{50, 72, 102}; };
        return bounds_of(image.find({x, y - 40, x + 20, y + 70}, is_selected)).height() > 36;
    });
}

void Desktop::enter_path(const std::filesystem::path& path) const {
    wait_for_prompt();
    type(path);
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
    const Rect before = model_;
    act({"windowsize", "--sync", window_, std::to_string(width), std::to_string(height)});
    wait_for("the new layout",
             [&] { return !(model_ = paper_in(screenshot())).empty() && model_.width() != before.width(); });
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
    wait_for("the saved scene", [&] { return std::filesystem::exists(file()); });
    return open_scene(file());
}

std::string Desktop::xdotool(const Arguments& arguments) const {
    Arguments command{"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return Running(command, display_.environment()).wait().output;
}

void Desktop::act(const Arguments& arguments) const {
    xdotool(arguments);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
}

}  // namespace wt::test
