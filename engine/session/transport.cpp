#include "engine/session/transport.hpp"

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/sim/readings.hpp"
#include "engine/sim/time_step.hpp"

namespace wt {
namespace {

constexpr double most_step_change = 64;
// Seconds a frame. Whoever seeks wants the answer more than a smooth picture.
constexpr double seek_budget = 0.05;

// A new source simply happens now, unless it listens: an echo is timed from rest. So are the seismograms of a
// source that is to be found.
bool needs_firing(const Scene& before, const Scene& after) {
    const Acquisition& acquisition = after.physics().acquisition();
    return std::ranges::any_of(after.sources(), [&](const Record& source) {
        const Record* old = before.find("source", source[key::name]);
        if (old == nullptr) return acquisition.is_timed_from_rest(source) && acquisition.listens(source);
        return *old != source &&
               (acquisition.is_timed_from_rest(source) || is_hidden_source(source) || is_hidden_source(*old));
    });
}

// Whether an event has come, gone, moved in time or changed its values. Events that only follow their items have not.
bool is_rescripted(const Events& before, const Events& after) {
    const auto keeps_value = [](const Edit& a, const Edit& b) {
        const Set *first = std::get_if<Set>(&a), *second = std::get_if<Set>(&b);
        return first == nullptr || second == nullptr || first->address != second->address || *first == *second;
    };
    return before != after && !std::ranges::equal(before, after, [&](const Event& a, const Event& b) {
               return a.timing == b.timing &&
                      (a.edits.size() != b.edits.size() || std::ranges::equal(a.edits, b.edits, keeps_value));
           });
}

}  // namespace

Transport::Transport(Simulation at_rest, std::optional<HistoryBudget> budget)
    : timeline_(std::move(at_rest)), scales_(simulation().model()) {
    set_budget(budget);
    timeline_.checkpoints().begin(simulation());
    follow_run();
}

void Transport::apply(Edits edits) {
    const Edits direction = take_direction(edits);
    const Scene filmed = direction.empty() ? simulation().start() : directed(simulation().start(), direction);
    if (!edits.empty()) apply_to_run(edits);
    timeline_.direct(filmed);
}

void Transport::apply_to_run(const Edits& edits) {
    const Scene start = simulation().start();
    const MapRule map = simulation().map_kept();
    timeline_.edit(edits);
    if (!without_view_edits(edits).empty()) follow_edit();
    refires_ = refires_ || needs_firing(start, simulation().start());
    if (simulation().physics().traits().restarts_on_source_change) refire();
    if (std::ranges::any_of(edits, adds_source))
        extended_to_ = simulation().time() + 0.6 * simulation().now().duration();
    fill_in_map(map);
}

// A map that is chosen late is made by playing the run again.
void Transport::fill_in_map(const MapRule& before) {
    const MapRule now = simulation().map_kept();
    const bool is_new = (now.hold > 0 && before.hold == 0) || (now.rate > 0 && before.rate == 0);
    if (!is_new || simulation().step() == 0) return;
    const std::int64_t step = aim();
    timeline_.return_to_start();
    catch_up(step);
}

void Transport::catch_up(std::int64_t step) {
    const bool was_playing = playing_;
    seek(step);
    playing_ = was_playing;
}

void Transport::replay_with(const Scene& scene) {
    const double time = static_cast<double>(aim()) * simulation().time_step();
    timeline_.begin(scene, simulation().shot());
    follow_run();
    catch_up(step_at(time, simulation().time_step()));
}

void Transport::vary(const Edits& variation) {
    const Edits before = simulation().variation();
    if (variation == before) return;
    timeline_.vary(variation);
    try {
        begin_run(simulation().shot());
    } catch (const InputError&) {
        timeline_.vary(before);
        throw;
    }
}

void Transport::run_toward(std::int64_t step, double budget) {
    catch_up(step);
    follow_seek(budget);
    seek_.reset();
}

void Transport::replace(const Scene& scene) {
    if (const Scene latest = timeline_.latest();
        is_rescripted(latest.events, scene.events) && effect_between(latest, scene) != Effect::restart)
        return replay_with(scene);
    const Scene start = simulation().start();
    const MapRule map = simulation().map_kept();
    timeline_.replace(scene);
    timeline_.direct(scene);
    refires_ = refires_ || needs_firing(start, simulation().start());
    follow_edit();
    fill_in_map(map);
}

void Transport::switch_to(const Take& take) {
    const std::int64_t step = aim();
    if (const std::int64_t fork = timeline_.switch_to(take); fork < live_traces().last_step())
        live_traces().end_at(fork);
    catch_up(step);
}

void Transport::refire() {
    if (!std::exchange(refires_, false)) return;
    const double time = static_cast<double>(aim()) * simulation().time_step();
    begin_run(simulation().shot());
    if (simulation().physics().traits().restarts_on_source_change) {
        playing_ = false;
        scales_.field = Scales(simulation().model()).field;  // a step of magnitude is a tenfold change
    } else if (!playing_) {
        seek(step_at(std::min(time, end_time()), simulation().time_step()));
    }
}

void Transport::begin_run(int shot) {
    std::optional<Take> ended = timeline_.actions().empty() ? std::nullopt : std::optional(timeline_.take());
    timeline_.restart(shot);
    if (ended) earlier_ = std::move(ended);
    follow_run();
}

void Transport::restart(int shot) {
    begin_run(shot);
    scales_.field = Scales(simulation().model()).field;
}

void Transport::follow_edit() {
    if (run_ == simulation().run() && !timeline_.is_rewound()) {
        seek_.reset();
        if (live_traces().last_step() > simulation().step()) live_traces().end_at(simulation().step());
    }
    follow_run();
    // A step that is split very finely would hold up the window, and one far too short would seem to stop the waves.
    const double change = stable_step(simulation().stats(), simulation().grid()) / first_stable_step_;
    if (change > most_step_change || change < 1 / most_step_change) restart(simulation().shot());
}

std::vector<TimeSpan> Transport::mutes(int shot) const {
    const auto& [traces, fired_on] = shots_[shot];
    const Record& survey = simulation().now().survey();
    return fired_on ? mutes_of(traces.channels(), *fired_on, survey) : std::vector<TimeSpan>{};
}

void Transport::follow_run() {
    const Scene& scene = simulation().now();
    const auto shots = static_cast<std::size_t>(scene.survey()[key::survey::shots]);
    shots_.resize(shots);
    auto& [traces, fired_on] = shots_[simulation().shot()];
    if (run_ != simulation().run()) {
        run_ = simulation().run();
        extended_to_ = 0;
        seek_.reset();
        first_stable_step_ = stable_step(simulation().stats(), simulation().grid());
        traces = Traces(simulation().time_step(), scene.duration(), budget_.traces / sizeof(float) / shots);
        // Sliders keep their spans through a loop, or one held at its end would run away.
        const Scales fresh(simulation().model());
        if (fresh.width != scales_.width || fresh.depth != scales_.depth) scales_ = fresh;
        scales_.cell = fresh.cell;
    }
    if (simulation().step() == 0) fired_on = simulation().model();
    if (simulation().step() == traces.last_step()) traces.set_channels(simulation().channels());
    if (simulation().step() > 0 || traces.last_step() > 0) return;
    traces.append(0, first_readings(simulation()));
    traces.end_at(0);  // the filter starts with the next step
}

void Transport::advance(std::int64_t steps) {
    Traces& traces = live_traces();
    std::int64_t checked = simulation().step() - 1;
    timeline_.advance(steps, [&](std::int64_t step, std::span<const float> row) {
        if (step <= traces.last_step()) return;
        // Channels change only at events and edits, and the simulation's step stands still between those.
        if (std::exchange(checked, simulation().step()) != simulation().step())
            traces.set_channels(simulation().channels());
        traces.append(step, row);
    });
    if (simulation().step() == traces.last_step()) traces.set_channels(simulation().channels());
    traces.show(simulation().step());
}

void Transport::seek(std::int64_t step) {
    playing_ = false;
    step = std::max<std::int64_t>(step, 0);
    const std::int64_t before = simulation().step();
    timeline_.approach(step);
    const std::int64_t now = simulation().step();
    Traces& traces = live_traces();
    if (now > traces.last_step() || (step < traces.last_step() && !traces.holds(step))) traces.end_at(now);
    seek_ = Seek{seek_ && now == before ? seek_->from : now, step};
}

double Transport::seek_progress() const {
    return static_cast<double>(simulation().step() - seek_->from) /
           static_cast<double>(std::max<std::int64_t>(seek_->to - seek_->from, 1));
}

std::int64_t Transport::follow_seek(double budget) {
    const Timer spent;
    const std::int64_t first = simulation().step();
    do {
        advance_timed(std::min(seek_->to - simulation().step(),
                               timer_.affordable(simulation().substeps(), budget - spent.seconds())));
    } while (simulation().step() < seek_->to && spent.seconds() < budget);
    if (simulation().step() == seek_->to) seek_.reset();
    return simulation().step() - first;
}

bool Transport::holds_at_end() const { return waits_at_end(simulation().now()); }

bool Transport::ends() const {
    return holds_at_end() || loops(simulation().now()) || simulation().shot() + 1 < std::ssize(shots_);
}

std::int64_t Transport::last_step() const {
    const std::int64_t step = step_at(pause_at_.value_or(end_time()), simulation().time_step());
    return pause_at_ ? step : std::max(step, timeline_.end());
}

void Transport::advance_timed(std::int64_t steps) {
    timer_.time(simulation(), [&] { advance(steps); });
}

std::int64_t Transport::play(double elapsed, double budget) {
    if (seek_) return follow_seek(std::max(budget, seek_budget));
    if (!playing_) return 0;
    if (pause_at_ && simulation().step() >= last_step()) {
        pause_at_.reset();
        playing_ = false;
        return 0;
    }
    if (ends() && simulation().step() >= last_step()) {
        begin_run((simulation().shot() + 1) % static_cast<int>(shots_.size()));
        return 0;
    }

    owed_steps_ += elapsed * playback_of(simulation().now()) / simulation().time_step();
    const double wanted = std::floor(owed_steps_);
    owed_steps_ -= wanted;
    if (wanted == 0) {
        glide(simulation().time() + owed_steps_ * simulation().time_step());
        return 0;
    }
    const double affordable = std::min(wanted, static_cast<double>(timer_.affordable(simulation().substeps(), budget)));
    pace_ += (affordable / wanted - pace_) * std::min(1.0, 2 * elapsed);
    auto steps = static_cast<std::int64_t>(affordable);
    if (ends() || pause_at_) steps = std::min(steps, last_step() - simulation().step());
    advance_timed(steps);
    if (!pause_at_ && holds_at_end() && simulation().step() >= last_step()) playing_ = false;
    if (simulation().runaway()) playing_ = false;
    return steps;
}

void Transport::set_budget(std::optional<HistoryBudget> budget) {
    if (!budget) release_checkpoints();  // since they would not count as free
    budget_ = budget ? *budget : HistoryBudget::usual(simulation().backend());
    timeline_.checkpoints().set_budget(budget_.checkpoints);
}

std::size_t Transport::history_bytes() const {
    std::size_t total = timeline_.checkpoints().bytes();
    for (const Shot& shot : shots_) total += shot.traces.bytes();
    return total;
}

}  // namespace wt
