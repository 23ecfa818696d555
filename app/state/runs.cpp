#include "app/state/runs.hpp"

#include <utility>

namespace wt {
namespace {

// Seconds a frame. Whoever waits for a result wants it more than a smooth picture.
constexpr double patient_budget = 0.08;

}  // namespace

// Both start from rest, since that is where edits that are kept take effect.
void Runs::toggle_comparison() {
    document_.control([this](Player& player) {
        if (comparison_) return comparison_.reset();
        player.release_checkpoints();
        comparison_ = std::make_unique<Comparison>(player);
        const double time = player.simulation().time();
        player.restart(player.simulation().shot());
        if (!player.playing()) player.seek(step_at(time, player.simulation().time_step()));
    });
}

void Runs::start_side_run(std::function<std::unique_ptr<SideRun>(const Simulation&)> make) {
    document_.control([this, make = std::move(make)](Player& player) {
        is_aside_ = false;
        side_run_.reset();  // first, since both may not fit
        side_run_ = make(player.simulation());
        is_aside_ = true;
        player.set_playing(true);
    });
}

void Runs::follow_edits() {
    messages_.attempt([&] {
        const auto farewell = is_aside_ ? side_run_->follow(document_.scene()) : std::nullopt;
        if (!farewell) return;
        cancel_side_run();
        messages_.tell(*farewell, false);
    });
}

std::int64_t Runs::play(double elapsed, double budget) {
    Player& player = document_.player_to_drive();
    std::int64_t steps = -1;
    messages_.attempt([&] {
        if (comparison_ && !comparison_->is_in_step() && player.playing()) elapsed = 0;  // until it has caught up
        steps = is_aside_ && player.playing() ? side_run_->advance(std::max(budget, patient_budget))
                                              : player.play(elapsed, budget);
        is_aside_ = is_aside_ && !side_run_->is_done();
    });
    // A frozen copy that fails is let go.
    if (auto comparison = std::move(comparison_)) {
        messages_.attempt([&] {
            comparison->follow(player, std::max(budget, patient_budget));
            comparison_ = std::move(comparison);
        });
    }
    if (steps < 0 && !std::exchange(is_aside_, false)) {
        player.set_playing(false);
        player.cancel_seek();
    }
    return std::max<std::int64_t>(steps, 0);
}

void Runs::clear() {
    comparison_.reset();
    side_run_.reset();
    is_aside_ = false;
}

}  // namespace wt
