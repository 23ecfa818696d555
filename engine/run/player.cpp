#include "engine/run/player.hpp"

#include <chrono>

#include "engine/quake/keys.hpp"
#include "engine/run/time_step.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::size_t undo_depth = 200;
constexpr double most_step_change = 64;
constexpr std::size_t trace_values = 32'000'000;  // over all the shots of a survey

// `scene`, seen as `other` is.
Scene with_camera_of(Scene scene, const Scene& other) {
    namespace k = key::view;
    Record& view = scene.records_to_edit("view").front();
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{
             &k::zoom, &k::centre, &k::azimuth, &k::elevation, &k::drawer, &k::look, &k::cut}) {
        other.view().has(*param) ? void(view.set(*param, *other.view().value(*param))) : view.unset(*param);
    }
    return scene;
}

// A new earthquake simply happens now, but a new probe needs its run from rest.
bool needs_firing(const Scene& before, const Scene& after) {
    return std::ranges::any_of(after.sources(), [&](const Record& source) {
        const Record* old = before.find("source", source[key::name]);
        return after.physics().is_timed_from_rest(source) &&
               (old != nullptr ? *old != source : key::probe::is_probe(source));
    });
}

bool adds_source(const Edit& edit) {
    return std::holds_alternative<Add>(edit) && std::get<Add>(edit).item.section().name == "source";
}

}  // namespace

Player::Player(const Scene& scene, Backend backend)
    : simulation_(scene, backend), scales_(simulation_.stage()), saved_(scene) {
    follow_run();
}

void Player::edit(const Edits& edits) {
    Scene before = simulation_.start();
    simulation_.edit(edits);
    follow_edit();
    refires_ = refires_ || needs_firing(before, simulation_.start());
    if (simulation_.physics().traits().is_geographic) refire();
    if (std::ranges::any_of(edits, adds_source)) extended_to_ = simulation_.time() + 0.6 * simulation_.now().duration();
    if (in_gesture_ || with_camera_of(before, simulation_.start()) == simulation_.start()) return;
    in_gesture_ = true;
    undo_.push_back(std::move(before));
    if (undo_.size() > undo_depth) undo_.pop_front();
    redo_.clear();
}

void Player::end_gesture() {
    in_gesture_ = false;
    refire();
}

void Player::refire() {
    if (!std::exchange(refires_, false)) return;
    simulation_.restart(simulation_.shot());
    follow_run();
    if (!simulation_.physics().traits().is_geographic) return;
    playing_ = false;
    scales_.field = Scales(simulation_.stage()).field;  // a step of magnitude is a tenfold change
}

void Player::travel(std::deque<Scene>& from, std::deque<Scene>& to) {
    if (from.empty()) return;
    Scene present = simulation_.start();
    simulation_.replace(with_camera_of(from.back(), present));
    refires_ = refires_ || needs_firing(present, simulation_.start());
    from.pop_back();
    to.push_back(std::move(present));
    end_gesture();
    follow_edit();
}

bool Player::has_unsaved_changes() const { return with_camera_of(saved_, simulation_.start()) != simulation_.start(); }

void Player::restart(int shot) {
    simulation_.restart(shot);
    follow_run();
    scales_.field = Scales(simulation_.stage()).field;
}

// A step that is split very finely would hold up the window, and one far too short would seem to stop the waves.
void Player::follow_edit() {
    follow_run();
    const double change = stable_step(simulation_.census(), simulation_.grid()) / first_stable_step_;
    if (change > most_step_change || change < 1 / most_step_change) restart(simulation_.shot());
}

std::vector<TimeSpan> Player::mutes(int shot) const {
    const auto& [traces, fired_on] = shots_[shot];
    const Record& survey = simulation_.now().survey();
    return fired_on ? mutes_of(traces.channels(), *fired_on, survey) : std::vector<TimeSpan>{};
}

void Player::follow_run() {
    const Scene& scene = simulation_.now();
    const auto shots = static_cast<std::size_t>(scene.survey()[key::survey::shots]);
    shots_.resize(shots);
    auto& [traces, fired_on] = shots_[simulation_.shot()];
    if (run_ != simulation_.run()) {
        run_ = simulation_.run();
        extended_to_ = 0;
        first_stable_step_ = stable_step(simulation_.census(), simulation_.grid());
        traces = Traces(simulation_.time_step(), scene.duration(), trace_values / shots);
        // Sliders keep their spans through a loop, or one held at its end would run away.
        const Scales fresh(simulation_.stage());
        if (fresh.width != scales_.width || fresh.depth != scales_.depth) scales_ = fresh;
        scales_.cell = fresh.cell;
    }
    if (simulation_.step() == 0) fired_on = simulation_.stage();
    traces.set_channels(simulation_.channels());
}

void Player::advance(std::int64_t steps) {
    Traces& traces = shots_[simulation_.shot()].traces;
    std::int64_t checked = simulation_.step() - 1;
    simulation_.advance(steps, [&](std::int64_t step, std::span<const float> row) {
        // Channels change only at events, and the simulation's step stands still between those.
        if (std::exchange(checked, simulation_.step()) != simulation_.step())
            traces.set_channels(simulation_.channels());
        traces.append(step, row);
    });
    traces.set_channels(simulation_.channels());
}

// Its maps are what a run is for, so it waits with them on show.
bool Player::holds_at_end() const { return simulation_.physics().traits().is_geographic && !loops(simulation_.now()); }

bool Player::ends() const {
    return holds_at_end() || loops(simulation_.now()) || simulation_.shot() + 1 < std::ssize(shots_);
}

std::int64_t Player::play(double elapsed, double budget) {
    if (!playing_) return 0;
    const std::int64_t last_step = step_at(end_time(), simulation_.time_step());
    if (ends() && simulation_.step() >= last_step) {
        simulation_.restart((simulation_.shot() + 1) % static_cast<int>(shots_.size()));
        follow_run();
        return 0;
    }

    owed_steps_ += elapsed * playback_of(simulation_.now()) / simulation_.time_step();
    const double wanted = std::floor(owed_steps_);
    owed_steps_ -= wanted;
    if (wanted == 0) return 0;
    const double cost = seconds_per_step_ * simulation_.substeps();
    const double affordable = std::min(wanted, cost > 0 ? std::max(1.0, std::floor(budget / cost)) : 1);
    pace_ += (affordable / wanted - pace_) * std::min(1.0, 2 * elapsed);
    auto steps = static_cast<std::int64_t>(affordable);
    if (ends()) steps = std::min(steps, last_step - simulation_.step());

    const auto start = std::chrono::steady_clock::now();
    advance(steps);
    if (holds_at_end() && simulation_.step() >= last_step) playing_ = false;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const double measured = spent.count() / static_cast<double>(steps * simulation_.substeps());
    // Quick to believe good news, since the first steps also pay for setting up.
    seconds_per_step_ = seconds_per_step_ == 0 || measured < seconds_per_step_ / 2
                            ? measured
                            : std::lerp(seconds_per_step_, measured, 0.3);
    return steps;
}

}  // namespace wt
