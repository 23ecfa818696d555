#include "app/shell/idle_throttle.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "app/ui/platform.hpp"
#include "engine/base/signals.hpp"

namespace wt {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds settling_time(700), dozing_time(3000);

// A signal does not end a wait for input by itself.
void wake_at_a_signal(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any closing;
    while (!stop.stop_requested() && !is_asked_to_stop())
        closing.wait_for(lock, stop, milliseconds(100), is_asked_to_stop);
    Platform::wake();
}

}  // namespace

IdleThrottle::IdleThrottle() : alarm_(wake_at_a_signal) {}

bool IdleThrottle::wait(bool is_busy, bool is_minimised) {
    const bool is_idle = is_minimised || (!is_busy && Clock::now() - last_activity_ > settling_time);
    const bool sleeps = is_idle && Clock::now() - std::max(last_activity_, last_notice_) > dozing_time;
    if (sleeps) Platform::sleep_until_input();
    if (sleeps || Platform::wait_for_input(is_idle ? 0.5 : 0) || is_busy) stir();
    return is_idle;
}

}  // namespace wt
