#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "app/commands/commands.hpp"
#include "engine/base/system.hpp"

namespace wt {

PixelSize parse_size(const std::string& text) {
    constexpr int smallest = 160, largest = 8192;
    PixelSize size;
    char cross = 0, extra = 0;
    const bool parsed = std::sscanf(text.c_str(), "%5d%c%5d%c", &size.width, &cross, &size.height, &extra) == 3 &&
                        (cross == 'x' || cross == 'X');
    if (!parsed || std::min(size.width, size.height) < smallest || std::max(size.width, size.height) > largest) {
        throw InputError(
            Origin{"--size " + text},
            fmt::format("write this as WIDTHxHEIGHT, each from {} to {}, such as 1920x1080", smallest, largest));
    }
    return size;
}

RunObserver console_observer() {
    using Clock = std::chrono::steady_clock;
    // A terminal has one line rewritten often; a log gets a new line now and then.
    const bool terminal = is_error_stream_a_terminal();
    const auto pause = std::chrono::milliseconds(terminal ? 250 : 5000);
    const char* erase = terminal ? "\r\033[K" : "";
    return {.progress =
                [=, due = Clock::now() + pause](double share) mutable {
                    if (share >= 1) fmt::print(stderr, "{}", erase);
                    if (share >= 1 || Clock::now() < due) return;
                    due = Clock::now() + pause;
                    fmt::print(stderr, "{}{:.0f} %{}", erase, 100 * share, terminal ? "" : "\n");
                },
            .warning = [=](const std::string& warning) { fmt::print(stderr, "{}warning: {}\n", erase, warning); }};
}

}  // namespace wt
