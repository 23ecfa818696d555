#include "app/state/runs.hpp"

#include <utility>

namespace wt {
std::int64_t SideRun::play(double /*elapsed*/, double budget) {
    return study().advance_for(std::max(budget, patient_budget));
}

// Both start from rest, since that is where edits that are kept take effect.
void Runs::toggle_comparison() {
    document_.control([this](Player& player) {
        if (comparison_) return comparison_.reset();
        player.release_checkpoints();
        comparison_ = std::make_unique<Comparison>(player, player.timeline().latest());
        const double time = player.simulation().time();
        player.restart(player.simulation().shot());
        if (!player.playing()) player.seek(step_at(time, player.simulation().time_step()));
    });
}

void Runs::wait_for_comparison(const std::function<void()>& check_in) {
    while (comparison_) {
        comparison_->follow(document_.player(), patient_budget);
        if (comparison_->is_done()) return;
        check_in();
    }
}

bool Runs::steer_side_run(SideRunMaker make, double share, double budget) {
    if (!std::exchange(is_steered_, false) || side_run_->study().steps_to(share) < 0) {
        side_run_.reset();
        side_run_ = make(document_.simulation());
    }
    is_steered_ = true;
    Study& study = side_run_->study();
    study.advance_toward(share, budget);
    return !study.is_running() || study.steps_to(share) <= 0;
}

void Runs::stop_steering() {
    if (is_steered_) cancel_side_run();
}

void Runs::start_side_run(std::function<std::shared_ptr<SideRun>(const Simulation&)> make) {
    document_.control([this, make = std::move(make)](Player& player) {
        cancel_side_run();
        side_run_.reset();  // first, since both may not fit
        side_run_ = make(player.simulation());
        if (side_run_) player.set_playing(true);
    });
}

void Runs::cancel_side_run() {
    if (side_run_) side_run_->study().cancel();
    is_steered_ = false;
}

void Runs::follow_edits() {
    messages_.attempt([&] {
        const auto farewell = shows_side_run() ? side_run_->follow(document_.scene()) : std::nullopt;
        if (!farewell) return;
        if (!is_steered_ && !farewell->empty()) messages_.tell(*farewell, false);
        cancel_side_run();
    });
}

std::int64_t Runs::play(double elapsed, double budget, const std::function<std::int64_t(double)>& drive) {
    Player& player = document_.player_to_drive();
    std::int64_t steps = -1;
    messages_.attempt([&] {
        if (comparison_ && !comparison_->is_done() && player.playing()) elapsed = 0;  // until it has caught up
        if (is_aside() && !is_steered_ && player.playing()) {
            steps = side_run_->play(elapsed, budget);
        } else {
            steps = drive ? drive(elapsed) : player.play(elapsed, budget);
        }
    });
    // A frozen copy that fails is let go.
    if (auto comparison = std::move(comparison_)) {
        messages_.attempt([&] {
            comparison->follow(player, std::max(budget, patient_budget));
            comparison_ = std::move(comparison);
        });
    }
    if (steps < 0 && is_aside()) {
        cancel_side_run();
    } else if (steps < 0) {
        player.set_playing(false);
        player.cancel_seek();
    }
    return std::max<std::int64_t>(steps, 0);
}

void Runs::clear() {
    comparison_.reset();
    side_run_.reset();
    is_steered_ = false;
}

}  // namespace wt
