#include "engine/base/signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace wt {
namespace {

std::atomic<bool> asked = false;

}  // namespace

void catch_signals() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { asked = true; };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
    // Under nohup it is to go on.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_asked_to_stop() { return asked; }

}  // namespace wt
