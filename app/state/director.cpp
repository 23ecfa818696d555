#include "app/state/director.hpp"

#include <algorithm>

namespace wt {

const Clip& Director::clip(const Session& session) {
    const Scene& start = session.simulation().start();
    if (clip_ && clip_->scene() == start) return *clip_;
    is_recut_ = is_recut_ || !clip_ || clip_->scene().film() != start.film() ||
                !std::ranges::equal(clip_->scene().cues(), start.cues());
    std::optional<Sweep> sweep;
    try {
        problem_.clear();
        sweep = sweep_of(start);
    } catch (const InputError& error) {
        problem_ = error.what();
    }
    clip_.emplace(start, sweep);
    moment_.run = std::min(moment_.run, clip_->runs() - 1);
    return *clip_;
}

void Director::go_to(Moment moment) {
    moment_ = moment;
    is_due_ = true;
}

// In a pause the camera is left to the user, who may be setting up its next key.
void Director::follow_run(Session& session, const Clip& clip) {
    const Simulation& simulation = session.simulation();
    if (!std::exchange(is_recut_, false) && std::pair(simulation.run(), simulation.step()) == seen_) return;
    const bool is_there = step_at(clip.cut().time_at(moment_.second), simulation.time_step()) == simulation.step();
    if (!is_there && !session.runs.shows_side_run()) moment_.second = clip.cut().second_at(simulation.time());
    const Edits camera = clip.camera().at(moment_.second);
    const bool has_lost_keys = std::exchange(had_camera_keys_, !camera.empty()) && camera.empty();
    session.document.player_to_drive().look(has_lost_keys ? camera_of(simulation.start().view()) : camera);
    is_due_ =
        clip.variation(moment_.run) != simulation.variation() || (side_run != nullptr) != session.runs.shows_side_run();
}

void Director::write_in_edits(Player& player, bool may_gain_events) {
    const Actions& actions = player.timeline().actions();
    if (std::exchange(seen_actions_, actions.size()) < actions.size()) {
        const Action& last = *actions.back();
        was_performed_ = was_performed_ || (!last.scene && last.step > 0 &&
                                            (player.playing() || std::ranges::any_of(last.edits, adds_source)));
    }
    if (actions.empty()) was_performed_ = false;
    if (actions.empty() || player.is_in_gesture()) return;
    seen_actions_ = 0;
    player.write_in_edits(std::exchange(was_performed_, false) && may_gain_events);
}

double Director::progress(const Session& session) const {
    const double time = clip_ ? clip_->cut().time_at(moment_.second) : 0;
    if (session.runs.is_aside()) return session.runs.side_progress();
    return time > 0 ? std::min(session.simulation().time() / time, 1.0) : 0;
}

std::int64_t Director::play(Session& session, double elapsed, double budget) {
    Player& player = session.document.player_to_drive();
    if (player.is_seeking()) return player.play(0, budget);
    const Clip& now = clip(session);
    if (!is_due_) follow_run(session, now);
    // The film waits for a machine that cannot keep up.
    if (player.playing() && !is_due_) {
        constexpr double longest_frame = 0.1;
        const double second = std::max(moment_.second + std::min(elapsed, longest_frame), 0.0);
        // Another run would cut short what is being dragged.
        if (second < now.cut().seconds() || player.timeline().actions().empty())
            go_to(second < now.cut().seconds() ? Moment{moment_.run, second}
                                               : Moment{(moment_.run + 1) % now.runs(), 0});
    }
    const std::int64_t before = player.simulation().step();
    // Whoever scrubs wants the answer more than a smooth picture. A failure is not tried again.
    if (std::exchange(is_due_, false))
        is_due_ = !project(session, now, {moment_, now.cut().time_at(moment_.second), side_run},
                           player.playing() ? budget : 0.05);
    if (player.simulation().runaway()) player.set_playing(false);
    seen_ = {player.simulation().run(), player.simulation().step()};
    return std::max<std::int64_t>(seen_.second - before, 0);
}

}  // namespace wt
