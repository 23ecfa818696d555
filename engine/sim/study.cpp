#include "engine/sim/study.hpp"

namespace wt {

double Study::progress() const {
    if (is_done()) return 1;
    const auto steps = static_cast<double>(std::max<std::int64_t>(last_step(), 1));
    return (runs_done_ + static_cast<double>(simulation().step()) / steps) / runs_;
}

std::int64_t Study::advance(std::int64_t steps) {
    if (!is_running()) return 0;
    const std::int64_t taken =
        timer_.time(simulation(), [&] { take_steps(std::min(steps, last_step() - simulation().step())); });
    if (simulation().step() < last_step()) return taken;
    end_run();
    if (++runs_done_ < runs_) begin_next_run();
    return taken;
}

std::int64_t Study::advance_for(double seconds) {
    const Deadline deadline(seconds);
    std::int64_t steps = 0;
    do {
        steps += advance(timer_.affordable(simulation(), deadline.seconds_left()));
    } while (is_running() && deadline.seconds_left() > 0);
    return steps;
}

void Study::finish(const std::function<void()>& look_in) {
    constexpr std::int64_t steps_between_looks = 256;
    for (look_in(); is_running(); look_in()) advance(steps_between_looks);
}

}  // namespace wt
