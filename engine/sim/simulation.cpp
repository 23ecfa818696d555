#include "engine/sim/simulation.hpp"

#include <fmt/format.h>

#include <atomic>

#include "engine/sim/map_rule.hpp"
#include "engine/sim/newcomers.hpp"
#include "engine/sim/time_step.hpp"
#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr int most_substeps = 1 << 16;
// Long enough to hide the cost of a call, short enough to keep its signals and samples small.
// The signals of a run's first batch cannot be made while the GPU works, so a crowd gets short ones.
constexpr std::int64_t whole_passes = 24, longest_batch = 1008, most_samples = 8'000'000, most_signals = 100'000;

void forget_time_step(Scene& scene) { scene.records_to_edit("").front().unset(key::top::time_step); }

// Whether it only moves numbers and places.
bool is_slide(const Physics& physics, const Event& event) {
    return !event.edits.empty() && !event.timing.has(key::event::over) &&
           std::ranges::all_of(event.edits, [&](const Edit& edit) {
               const Set* set = std::get_if<Set>(&edit);
               if (set == nullptr || !set->value || set->appends) return false;
               const Type type = address_of_value(physics, set->path).param->type;
               return type != Type::choice && type != Type::flag && type != Type::text;
           });
}

void add_unless_set(Edits& edits, const Set& set) {
    const auto is_same = [&](const Edit& edit) {
        return std::holds_alternative<Set>(edit) && std::get<Set>(edit).path == set.path;
    };
    if (std::ranges::none_of(edits, is_same)) edits.emplace_back(set);
}

// Whether every receiver and probe of one stage listens on the next just as it did.
bool keeps_listeners(const Stage& before, const Stage& after) {
    const auto keeps = [&](std::string_view section) {
        const std::span<const Record> old = before.scene().records(section);
        return untouched_between(old, after.scene().records(section)).head == old.size();
    };
    // Only blank cells make taps depend on the medium.
    const bool keeps_medium = after.physics().traits().blank == Blank::none || before.revision() == after.revision();
    return keeps_medium && keeps("receiver") && (!after.physics().has_probes() || keeps("source"));
}

// Only painting shows whether a medium is possible, at the start and after each event. It leaves `present` painted.
void check_course(Scene start, const Stage& present, Solver& solver) {
    forget_time_step(start);
    try {
        plan_time_step(present.with(std::move(start), true), solver);
    } catch (...) {
        solver.paint(present.painting());
        throw;
    }
    solver.paint(present.painting());
}

}  // namespace

std::vector<Event> RunState::events() const {
    std::vector<Event> events = chronicle_.events();
    std::ranges::move(script_.to_come(), std::back_inserter(events));
    return events;
}

Simulation::Simulation(const Scene& scene, Backend backend) : RunState(scene), backend_(backend) { begin(scene, 0); }

void Simulation::rewind() {
    const std::uint64_t run = run_;
    begin(Scene(*opening_), shot_);
    run_ = run;
}

void Simulation::begin(const Scene& scene, int shot) {
    static std::atomic<std::uint64_t> runs = 0;
    const Stage first_shot(scene);
    const bool reuse = solver_ && &scene.physics() == &physics() && first_shot.grid().lattice == grid().lattice;
    std::unique_ptr<Solver> fresh = reuse ? nullptr : make_solver(first_shot, backend_);
    Solver& solver = reuse ? *solver_ : *fresh;
    Stage stage = first_shot.with(placed_for_shot(scene, shot), shot > 0);
    try {
        const double time_step = plan_time_step(first_shot, solver);
        playback_ = Playback(stage, time_step);
        census_ = solver.paint(stage.painting());
        time_step_ = time_step;
    } catch (...) {
        if (reuse) solver_->paint(stage_.painting());
        throw;
    }

    if (!reuse) solver_ = std::move(fresh);
    start_ = now_ = scene;
    opening_ = std::make_shared<const Scene>(scene);
    stage_ = std::move(stage);
    run_ = ++runs;
    shot_ = shot;
    step_ = 0;
    // A step that the scene gives may be nearer to the limit than a chosen one.
    stable_share_ = std::clamp(time_step_ / stable_step(census_, grid()) * (1 + 1e-6), 0.9, 1.0);
    substeps_ = 1;
    substeps_ = substeps_for(census_, grid());
    script_ = Script(scene.events, time_step_);
    takeovers_ = {};
    chronicle_ = {};
    unslid_.reset();
    has_split_ = false;
    skipped_event_.clear();
    ensemble_ = {};
    followed_.reset();
    listener_ = {};
    receiver_taps_.clear();
    receiver_columns_ = 0;
    solver_->clear();
    solver_->set_receivers({}, 0);
    follow_stage();
    play_events();
}

void Simulation::edit(const Edits& edits) {
    const Edits named = by_name(edits, now_);
    const Scene now = complete_after(now_, named);
    Scene start = start_after(start_, named);
    if (effect_between(now_, now) == Effect::restart) {
        // A step that was given for another grid would only be in the way.
        if (now.grid() != now_.grid() && now.top() == now_.top()) forget_time_step(start);
        return begin(start, 0);
    }
    if (!start.events.empty() && physics().may_refuse_medium() && effect_between(start_, start) >= Effect::medium)
        check_course(start, stage_, *solver_);
    Edits changes = edits_between(now_, now);
    // To take hold of a value ends its ramp, even without moving it.
    for (const Edit& edit : named) {
        const Set* set = std::get_if<Set>(&edit);
        if (set != nullptr && script_.is_ramping(set->path)) add_unless_set(changes, *set);
    }
    perform(event_at(event_time(), std::move(changes)));
    takeovers_.note(named, start_, step_);
    adopt_start(std::move(start));
}

void Simulation::replace(const Scene& scene) {
    if (effect_between(start_, scene) == Effect::restart) return begin(scene, 0);
    Script script(scene.events, time_step_);
    Edits changes = without_looks(physics(), edits_between(now_, takeovers_.replay(scene, script, step_)));
    std::ranges::move(looks_among(physics(), edits_between(start_, scene)), std::back_inserter(changes));
    perform(event_at(event_time(), std::move(changes)));
    for (const Event& resumed : script.ramps_beyond(script_, event_time())) perform(resumed);
    adopt_start(scene);
}

void Simulation::adopt_start(Scene start) {
    const bool medium_changes = effect_between(start_, start) >= Effect::medium;
    start_ = std::move(start);
    now_.events = start_.events;
    script_.follow(start_.events);
    // A step that the scene gave is no longer stable, and would stop it from restarting or being opened again.
    if (medium_changes && substeps_ > 1) {
        forget_time_step(start_);
        forget_time_step(now_);
    }
}

// Never before a scripted event of the same step, which may lie a hair after it.
double Simulation::event_time() const {
    return std::max(time_at(step_, time_step_), chronicle_.last() != nullptr ? chronicle_.last()->time() : 0);
}

// A live edit takes the path of a scripted event, so that the chronicle repeats it exactly.
void Simulation::perform(const Event& event) {
    const Event noted{event.timing, without_looks(physics(), event.edits)};
    const bool slides = is_slide(physics(), noted);
    const auto unslid =
        slides ? std::make_shared<const Unslid>(Unslid{now_, ensemble_, listener_, substeps_}) : nullptr;
    const int substeps = substeps_;
    Script script = script_;
    change_to(script.perform(event, now_));
    script_ = std::move(script);
    if (noted.edits.empty() || (slides && unslid_ && amend_slide(noted.edits))) return;
    // An empty event parts a group, so that a replay meets the medium that split the step, even if this edit covers it.
    if (std::exchange(has_split_, substeps_ > substeps) && chronicle_.last()->time() == noted.time())
        chronicle_.add(event_at(noted.time(), {}));
    chronicle_.add(noted);
    unslid_ = unslid;
}

// A drag in a pause becomes one event, and the run is left as that event alone would have left it.
bool Simulation::amend_slide(const Edits& edits) {
    Edits merged = edits;
    for (const Edit& earlier : chronicle_.last()->edits) add_unless_set(merged, std::get<Set>(earlier));
    put_in_order(merged);
    if (!without_looks(physics(), edits_between(edited(unslid_->now, merged), now_)).empty()) return false;
    chronicle_.amend_last({chronicle_.last()->timing, std::move(merged)});
    ensemble_ = unslid_->ensemble;
    listener_ = unslid_->listener;
    substeps_ = unslid_->substeps;
    substeps_ = substeps_for(census_, grid());
    has_split_ = substeps_ > unslid_->substeps;
    followed_.reset();
    follow_stage();
    return true;
}

void Simulation::glide(double time) {
    if (const Edits edits = script_.glide(time); !edits.empty()) change_to(edited(now_, meaningful(now_, edits)));
}

void Simulation::return_to(const Checkpoint& checkpoint) {
    if (checkpoint.run.run_ != run_) throw std::logic_error("the checkpoint is of another run");
    static_cast<RunState&>(*this) = checkpoint.run;
    solver_->restore(checkpoint.solver);
    followed_.reset();
    census_ = solver_->paint(stage_.painting());
    follow_stage();
}

Stage Simulation::stage_for(const Scene& now, Effect effect) const {
    return stage_.with(placed_for_shot(now, shot_), effect >= Effect::medium);
}

void Simulation::change_to(Scene now) {
    const Effect effect = effect_between(now_, now);
    Stage stage = stage_for(now, effect);
    if (stage.revision() != stage_.revision()) {
        try {
            const Census census = paint_checked(*solver_, stage);
            substeps_ = substeps_for(census, stage.grid());
            census_ = census;
        } catch (...) {
            solver_->paint(stage_.painting());
            throw;
        }
    } else if (effect >= Effect::medium) {
        physics().check(stage, census_);
    }
    now_ = std::move(now);
    stage_ = std::move(stage);
    if (effect > Effect::redraw) follow_stage();
}

int Simulation::substeps_for(const Census& census, const Grid& grid) const {
    int substeps = substeps_;
    while (time_step_ / substeps > stable_share_ * stable_step(census, grid)) {
        if (substeps == most_substeps)
            throw InputError("the medium would be too fast for this run's time step; restart first");
        substeps *= 2;
    }
    return substeps;
}

void Simulation::follow_stage() {
    const double dt = time_step_ / substeps_;
    solver_->set_steps({static_cast<float>(dt), static_cast<float>(grid().cell_metres())});
    solver_->set_map(map_rule(stage_, dt));
    ensemble_.follow(stage_.scene(), time());
    ensemble_.lift(stage_, *solver_);
    warnings_.reset();
    follow_channels();
}

void Simulation::follow_channels() {
    probes_ = probes_of(stage_);
    std::vector<Channel> channels = channels_of(stage_.scene());
    const bool only_adds = followed_ && keeps_listeners(*followed_, stage_) &&
                           std::ranges::mismatch(channels_, channels).in1 == channels_.end();
    followed_.reset();
    only_adds ? listener_.add(std::span(channels).subspan(channels_.size()), stage_, time_step_)
              : listener_.follow(channels, stage_, time_step_);
    channels_ = std::move(channels);
    followed_ = stage_;
    if (listener_.taps() == receiver_taps_ && listener_.columns() == receiver_columns_) return;
    receiver_taps_ = listener_.taps();
    receiver_columns_ = listener_.columns();
    solver_->set_receivers(receiver_taps_, receiver_columns_);
}

void Simulation::play_events() {
    while (script_.next_step() <= step_) {
        try {
            Script script = script_;
            std::vector<Event> events = meaningful_events(now_, script.next_events(physics()));
            change_to(script.play(now_));
            script_ = std::move(script);
            for (Event& event : events) chronicle_.add(std::move(event));
        } catch (const InputError& error) {
            if (!script_.skip(physics())) continue;
            // The scene's events were checked, but not against what the user has done since.
            skipped_event_ =
                fmt::format("the event at {} was skipped: {}", format_quantity(time(), Unit::second), error.what());
        }
    }
}

// Returns false, with nothing changed, if they turn out to need their own steps.
bool Simulation::admit_newcomers(std::int64_t end) {
    const std::span<const Event> events = bringing_newcomers(script_.events_before(end), stage_, time_step_);
    if (events.size() < 2) return true;
    try {
        Script script = script_;
        Scene now = script.play_ahead(events, now_);
        // Some sources paint themselves into the medium.
        if (stage_for(now, effect_between(now_, now)).revision() != stage_.revision()) return false;
        std::vector<Event> played = meaningful_events(now_, events);
        change_to(std::move(now));
        script_ = std::move(script);
        for (Event& event : played) chronicle_.add(std::move(event));
    } catch (const InputError&) {
        return false;
    }
    const FirstSteps sources = first_steps(events, "source", time_step_),
                     receivers = first_steps(events, "receiver", time_step_);
    for (const auto& [name, step] : sources)
        ensemble_.postpone(physics(), *now_.find("source", name), static_cast<double>(step) * time_step_);
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        const FirstSteps& steps = channels_[i].field == Channel::echo ? sources : receivers;
        if (const auto first = steps.find(channels_[i].receiver); first != steps.end())
            listener_.postpone(i, first->second - step_);
    }
    return true;
}

void Simulation::advance(std::int64_t steps, const RowSink& sink) {
    for (const std::int64_t end = step_ + steps; step_ < end;) advance_to_next_change(end, sink);
}

void Simulation::advance_with_foresight(std::int64_t steps, const RowSink& sink) {
    const std::int64_t end = step_ + steps;
    // A time reversal tapes the channels as it finds them.
    const bool reverses = now_.top().has(key::top::reverse);
    while (step_ < end && !reverses && admit_newcomers(end)) advance_to_next_change(end, sink);
    advance(end - step_, sink);
}

void Simulation::advance_to_next_change(std::int64_t end, const RowSink& sink) {
    run_steps(std::min({end, script_.next_step(), step_ < playback_.turn() ? playback_.turn() : end}) - step_, sink);
    if (step_ == playback_.turn()) {
        solver_->clear();
        ensemble_.silence();
    }
    play_events();
}

Drive Simulation::drive_for(const Interval& steps) {
    DriveBuilder builder(steps.count);
    ensemble_.emit(stage_, steps, builder);
    playback_.emit(stage_, steps, builder);
    Drive drive = std::move(builder).finish();
    drive.first = steps.first;
    return drive;
}

void Simulation::run_steps(std::int64_t steps, const RowSink& sink) {
    const auto columns = static_cast<std::size_t>(receiver_columns_);
    const std::int64_t fitting =
        std::min(most_samples / (std::ssize(receiver_taps_) + 1), most_signals / (std::ssize(now_.sources()) + 1));
    const std::int64_t batch = std::clamp(fitting / whole_passes * whole_passes, whole_passes, longest_batch);
    const std::int64_t end = (step_ + steps) * substeps_;
    const auto interval_at = [&](std::int64_t first) {
        return Interval{first, static_cast<int>(std::min(batch, end - first)), time_step_ / substeps_};
    };
    std::optional<Drive> next;
    for (std::int64_t first = step_ * substeps_; first < end; first += batch) {
        const Interval interval = interval_at(first);
        Drive drive = next ? std::move(*next) : drive_for(interval);
        if (first + batch < end) drive.meanwhile = [&] { next = drive_for(interval_at(first + batch)); };
        rows_.resize(columns * interval.count);
        solver_->advance(drive, rows_);
        for (int i = 0; i < interval.count; ++i) {
            if ((first + i + 1) % substeps_ != 0) continue;
            const std::span<const float> row = listener_.hear(std::span(rows_).subspan(i * columns, columns));
            playback_.record((first + i + 1) / substeps_, channels_, row);
            if (sink) sink((first + i + 1) / substeps_, row);
        }
    }
    step_ += steps;
    unslid_.reset();
}

std::vector<float> Simulation::read(Layer layer) const {
    std::vector<float> values(grid().picture().pixels());
    solver_->read(layer, grid().picture(), values);
    return values;
}

std::vector<std::string> Simulation::warnings() const {
    if (!warnings_) warnings_ = warnings_about(stage_, census_);
    std::vector<std::string> warnings = *warnings_;
    if (!skipped_event_.empty()) warnings.push_back(skipped_event_);
    return warnings;
}

}  // namespace wt
