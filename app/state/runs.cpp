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
        side_run_.reset();  // first, since both may not fit
        side_run_ = make(player.simulation());
        player.set_playing(true);
    });
}

void Runs::cancel_side_run() {
    if (side_run_) side_run_->study().cancel();
}

void Runs::follow_edits() {
    messages_.attempt([&] {
        const auto farewell = is_aside() ? side_run_->follow(document_.scene()) : std::nullopt;
        if (!farewell) return;
        cancel_side_run();
        messages_.tell(*farewell, false);
    });
}

std::int64_t Runs::play(double elapsed, double budget) {
    Player& player = document_.player_to_drive();
    std::int64_t steps = -1;
    messages_.attempt([&] {
        if (comparison_ && !comparison_->is_done() && player.playing()) elapsed = 0;  // until it has caught up
        steps = is_aside() && player.playing() ? side_run_->study().advance_for(std::max(budget, patient_budget))
                                               : player.play(elapsed, budget);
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
}

}  // namespace wt
