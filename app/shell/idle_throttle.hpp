// Lets the window rest while nothing happens. After the last input it draws on until tooltips and layout have settled.
// It then dozes, at two frames a second, until the colour scale, notices and the copy for recovery are done. Then it
// sleeps.
#pragma once

#include <chrono>
#include <thread>

namespace wt {

class IdleThrottle {
public:
    IdleThrottle();

    void stir() { last_activity_ = Clock::now(); }
    void put_off_sleep() { last_notice_ = Clock::now(); }
    // Takes in the input, and waits for it if the window is idle. Returns whether it was.
    bool wait(bool is_busy, bool is_minimised);

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_activity_ = Clock::now(), last_notice_;
    std::jthread alarm_;
};

}  // namespace wt
