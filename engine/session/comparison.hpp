// A frozen copy of a scene, which runs in step with the live one so that the two can be compared.
#pragma once

#include "engine/scene/film_keys.hpp"
#include "engine/session/player.hpp"
#include "engine/sim/study.hpp"

namespace wt {

// It is done whenever it is in step with the live run.
class Comparison final : public Study {
public:
    // `frozen` is of the same physics.
    Comparison(const Player& live, Scene frozen);

    const Scene& scene() const { return frozen_; }
    const Player& player() const { return *player_; }
    const Simulation& simulation() const override { return player_->simulation(); }

    // To the same time, shot and view. Computes for about `budget` seconds at most, and may then still be on its way.
    void follow(const Player& live, double budget);

    // Why the fields cannot be subtracted; empty if they can.
    std::string_view obstacle_to_difference(const Simulation& live) const;
    // The one that is wanted, unless it is a difference that cannot be had.
    ComparisonLayout layout_for(const Simulation& live, ComparisonLayout wanted) const;

private:
    void match_run(const Player& live);
    std::int64_t last_step() const override { return aim_; }
    void take_steps(std::int64_t steps) override { player_->advance(steps); }

    Scene frozen_;
    std::optional<Player> player_;
    std::uint64_t run_ = 0;  // of the live one
    std::int64_t aim_ = 0;
    std::int64_t ratio_ = 1;  // of its steps to the live one's
};

// The edits that give a scene the view of another.
Edits view_like(const Scene& scene, const Scene& other);

}  // namespace wt
