#include "engine/session/timeline.hpp"

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/sim/scales.hpp"

namespace wt {
namespace {

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
// Real seconds without a change, after which the hand is taken to have rested.
constexpr double longest_hesitation = 0.2;

bool needs_restart(const Edit& edit) {
    const Set* set = std::get_if<Set>(&edit);
    return set != nullptr && set->address.param->effect == Effect::restart;
}

Scene with_view(const Scene& scene, const ViewTrack& views) { return edited(scene, meaningful(scene, views.held())); }

}  // namespace

Scene Take::performance(double until) const {
    Scene scene = with_fit_given(end.opening());
    // The step is given, since the one derived for these events could be another. The pace is the last one chosen.
    const double playback = playback_of(with_view(end.start(), views));
    scene.records_to_edit("")
        .front()
        .set(key::top::time_step, end.time_step())
        .set(key::top::playback, playback)
        .set(key::top::duration, std::max({scene.duration(), rounded(until, 3), time_at(end.step(), end.time_step())}));

    // A longer duration would also derive a longer run-out.
    fill(scene.records_to_edit("edges").front(), key::edges::run_out, run_out_of(end.grid()));

    std::vector<Event> events = end.events();
    for (Event& event : views.events(end.time_step(), longest_hesitation * playback)) {
        std::erase_if(event.edits,
                      [](const Edit& edit) { return std::get<Set>(edit).address.has_key(key::top::playback); });
        if (!event.edits.empty()) events.push_back(std::move(event));
    }
    std::ranges::stable_sort(events, {}, &Event::time);
    return with_events(std::move(scene), std::move(events));
}

Scene Timeline::latest() const {
    return end_ ? with_direction(with_view(end_->start(), view_track_), simulation_.start()) : simulation_.start();
}

void Timeline::begin(const Scene& scene, int shot) {
    simulation_.begin(scene, shot);
    follow_run();
}

void Timeline::follow_run() {
    run_ = simulation_.run();
    actions_.clear();
    done_ = 0;
    view_track_ = {};
    end_.reset();
    checkpoints_.begin(simulation_);
}

void Timeline::edit(const Edits& edits) {
    // A new grid may need their memory. If it is refused, they are made again as they are passed.
    if (std::ranges::any_of(edits, needs_restart)) checkpoints_.release();
    simulation_.edit(edits);
    log({simulation_.step(), without_view_edits(edits)}, view_edits_among(edits));
}

void Timeline::replace(const Scene& scene) {
    const Scene before = latest();
    const Effect effect = effect_between(before, scene);
    if (effect == Effect::restart) checkpoints_.release();
    const Edits view_edits = view_edits_among(edits_between(before, scene));
    if (effect == Effect::redraw && before.events == scene.events) return edit(view_edits);
    simulation_.replace(scene);
    log({.step = simulation_.step(), .scene = scene}, view_edits);
}

void Timeline::log(Action action, const Edits& view_edits) {
    if (run_ != simulation_.run()) return follow_run();
    view_track_.note(action.step, view_edits);
    if (action.edits.empty() && !action.scene) return;
    if (end_) {
        actions_.resize(done_);
        view_track_.cut(action.step);
        end_.reset();
    }
    if (checkpoints_.latest_up_to(never) != checkpoints_.latest_up_to(action.step))
        checkpoints_.drop_after(action.step);
    actions_.push_back(std::make_shared<const Action>(std::move(action)));
    ++done_;
}

void Timeline::advance(std::int64_t steps, const Simulation::RowSink& sink) {
    for (const std::int64_t last = simulation_.step() + steps; simulation_.step() < last;) {
        const std::int64_t action = done_ < actions_.size() ? actions_[done_]->step : never;
        simulation_.advance(std::min({last, action, checkpoints_.due_after(simulation_.step())}) - simulation_.step(),
                            sink);
        checkpoints_.offer(simulation_);
        replay();
    }
    simulation_.glide(simulation_.time());
}

void Timeline::replay() {
    while (done_ < actions_.size() && actions_[done_]->step <= simulation_.step()) {
        const Action& action = *actions_[done_++];
        action.scene ? simulation_.replace(with_view(*action.scene, view_track_)) : simulation_.edit(action.edits);
    }
    if (end_ && simulation_.step() >= end_->step()) end_.reset();
}

void Timeline::approach(std::int64_t step) {
    const Checkpoint* nearest = checkpoints_.latest_up_to(step);
    if (step >= simulation_.step() && (nearest == nullptr || nearest->run.step() <= simulation_.step())) return;
    if (!end_) end_ = simulation_.state();
    go_back(step);
}

// The map that is on show now takes the place of whatever was shown before.
void Timeline::return_to_start() {
    if (!end_) end_ = simulation_.state();
    const Record& view = simulation_.now().view();
    const Value* show = view.value(key::view::show);
    const Set shown{address_of(view, key::view::show), show == nullptr ? std::nullopt : std::optional(*show), {}};
    for (auto& logged : actions_) {
        Action action = *logged;
        for (Edit& edit : action.edits) {
            if (const Set* set = std::get_if<Set>(&edit); set != nullptr && set->address == shown.address) edit = shown;
        }
        if (action.scene) action.scene = edited(*action.scene, {shown});
        logged = std::make_shared<const Action>(std::move(action));
    }
    actions_.insert(actions_.begin(), std::make_shared<const Action>(Action{0, {shown}, std::nullopt}));
    checkpoints_.drop_after(-1);
    go_back(0);
}

void Timeline::go_back(std::int64_t step) {
    const Checkpoint* nearest = checkpoints_.latest_up_to(step);
    nearest != nullptr ? simulation_.return_to(*nearest) : simulation_.rewind();
    done_ = std::ranges::lower_bound(actions_, simulation_.step(), {}, &Action::step) - actions_.begin();
    restore_view();
    replay();
}

void Timeline::restore_view() {
    if (const Edits held = meaningful(simulation_.now(), view_track_.held()); !held.empty()) simulation_.edit(held);
}

std::int64_t Timeline::switch_to(const Take& take) {
    const auto [own, other] = std::ranges::mismatch(actions_, take.actions);
    const std::int64_t fork =
        std::min(own != actions_.end() ? (*own)->step : never, other != take.actions.end() ? (*other)->step : never);
    const Edits held = view_track_.held();
    actions_ = take.actions;
    end_ = take.end;
    view_track_ = take.views;
    for (const Edits known = view_track_.held(); const Edit& edit : held) {
        if (std::ranges::count(known, edit) == 0) view_track_.note(simulation_.step(), {edit});
    }
    checkpoints_.drop_after(fork);
    simulation_.step() >= fork ? go_back(fork) : replay();
    return fork;
}

}  // namespace wt
