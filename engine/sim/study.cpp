#include "engine/sim/study.hpp"

#include <cmath>

namespace wt {

double Study::progress() const {
    if (is_done()) return 1;
    const auto steps = static_cast<double>(std::max<std::int64_t>(last_step(), 1));
    return (runs_done_ + static_cast<double>(step()) / steps) / runs_;
}

std::int64_t Study::step_run(std::int64_t steps) {
    return timer_.time(*this, [&] { take_steps(std::min(steps, last_step() - step())); });
}

void Study::end_run_if_due() {
    if (!is_running() || step() < last_step()) return;
    end_run();
    if (++runs_done_ < runs_) begin_next_run();
}

std::int64_t Study::advance(std::int64_t steps) {
    const std::int64_t taken = is_running() ? step_run(steps) : 0;
    end_run_if_due();
    return taken;
}

std::int64_t Study::advance_for(double seconds) {
    const Timer spent;
    std::int64_t steps = 0;
    do {
        steps += advance(timer_.affordable(substeps(), seconds - spent.seconds()));
    } while (is_running() && spent.seconds() < seconds);
    return steps;
}

std::int64_t Study::advance_within(std::int64_t steps, double seconds) {
    const Timer spent;
    std::int64_t taken = 0;
    for (const int run = runs_done_; is_running() && run == runs_done_ && taken < steps && spent.seconds() < seconds;)
        taken += advance(std::min(steps - taken, timer_.affordable(substeps(), seconds - spent.seconds())));
    return taken;
}

std::int64_t Study::steps_to(double share) const {
    return std::llround((share - progress()) * runs_ * static_cast<double>(last_step()));
}

void Study::advance_toward(double share, double seconds) {
    for (const Timer spent; is_running() && steps_to(share) > 0;) {
        advance(std::min(steps_to(share), timer_.affordable(substeps(), seconds - spent.seconds())));
        if (spent.seconds() >= seconds) return;
    }
}

void Study::finish(const std::function<void()>& check_in) {
    constexpr std::int64_t steps_between_checks = 256;
    for (check_in(); is_running(); end_run_if_due()) {
        step_run(steps_between_checks);
        check_in();
    }
}

}  // namespace wt
