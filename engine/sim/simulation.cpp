#include "engine/sim/simulation.hpp"

#include <fmt/format.h>

#include <atomic>

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/sim/fitting.hpp"
#include "engine/sim/map_rule.hpp"
#include "engine/sim/newcomers.hpp"
#include "engine/sim/scales.hpp"
#include "engine/sim/time_step.hpp"

namespace wt {
namespace {

constexpr int most_substeps = 1 << 16;
// Long enough to hide the cost of a call, short enough to keep its signals and samples small.
// The signals of a run's first batch cannot be made while the GPU works, so a crowd gets short ones.
constexpr std::int64_t whole_passes = 24, longest_batch = 1008, most_samples = 8'000'000, most_signals = 100'000;

// Whether it only moves numbers and places.
bool is_slide(const Event& event) {
    return !event.edits.empty() && !event.timing.has(key::event::over) &&
           std::ranges::all_of(event.edits, [&](const Edit& edit) {
               const Set* set = std::get_if<Set>(&edit);
               if (set == nullptr || !set->value || set->appends) return false;
               const Type type = set->address.param->type;
               return type != Type::choice && type != Type::flag && type != Type::text;
           });
}

// Whether everything that listens in one model listens in the next just as it did.
bool keeps_listeners(const Model& before, const Model& after) {
    const auto changed = [&](std::string_view section) {
        const std::span<const Record> old = before.scene().records(section);
        return old.subspan(untouched_between(old, after.scene().records(section)).head);
    };
    const auto listens = [&](const Record& source) { return after.physics().acquisition().listens(source); };
    // Only masked cells make taps depend on the medium.
    const bool keeps_medium = after.physics().traits().mask == Mask::none || before.revision() == after.revision();
    return keeps_medium && changed("receiver").empty() && std::ranges::none_of(changed("source"), listens);
}

// Only painting shows whether a medium is possible, at the start and after each event. It leaves `present` painted.
void check_course(Scene start, const Model& present, Solver& solver) {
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
    std::vector<Event> events = event_log_.events();
    std::ranges::move(event_player_.to_come(), std::back_inserter(events));
    return events;
}

Simulation::Simulation(const Scene& scene, Backend backend) : RunState(scene), backend_(backend) { begin(scene, 0); }

void Simulation::rewind() {
    const std::uint64_t run = run_;
    begin(with_direction(*opening_, start_), shot_);
    run_ = run;
}

Scene Simulation::varied(const Scene& scene) const {
    Edits edits = variation_;
    std::erase_if(edits, [&](const Edit& edit) { return find_record(scene, subject_of(edit)) == nullptr; });
    return edits.empty() ? scene : complete_after(scene, meaningful(scene, edits));
}

void Simulation::begin(const Scene& scene, int shot) {
    static std::atomic<std::uint64_t> runs = 0;
    const Scene played = varied(scene);
    const Model first_shot(played);
    const bool reuse = solver_ && &scene.physics() == &physics() && first_shot.grid().lattice == grid().lattice &&
                       first_shot.grid().order == grid().order;
    auto fresh = reuse ? nullptr : std::make_unique<ScaledSolver>(make_solver(first_shot, backend_));
    Solver& solver = reuse ? *solver_ : *fresh;
    Model model = first_shot.with(placed_for_shot(played, shot), shot > 0);
    try {
        if (const std::optional<Scene> lower = at_stable_order(first_shot, solver)) {
            fresh.reset();
            Scene unvaried = scene;
            unvaried.share_records("grid", *lower);
            return begin(unvaried, shot);
        }
        const double time_step = plan_time_step(first_shot, solver);
        reversal_ = TimeReversal(model, time_step);
        stats_ = solver.paint(model.painting());
        time_step_ = time_step;
        tuned_ = tuned_frequency(model, stats_);
    } catch (...) {
        if (reuse) solver_->paint(model_.painting());
        throw;
    }

    if (!reuse) solver_ = std::move(fresh);
    start_ = scene;
    now_ = played;
    opening_ = std::make_shared<const Scene>(scene);
    model_ = std::move(model);
    run_ = ++runs;
    shot_ = shot;
    step_ = 0;
    // A step that the scene gives may be nearer to the limit than a chosen one.
    stable_share_ = std::clamp(time_step_ / stable_step(stats_, grid()) * (1 + 1e-6), 0.9, 1.0);
    substeps_ = 1;
    substeps_ = substeps_for(stats_, grid());
    event_player_ = EventPlayer(scene.events, time_step_);
    takeovers_ = {};
    event_log_ = {};
    unslid_.reset();
    has_split_ = false;
    skipped_event_.clear();
    sources_ = {};
    followed_.reset();
    beamformer_ = {};
    receiver_taps_.clear();
    receiver_columns_ = 0;
    growth_ = {};
    solver_->clear();
    solver_->expect(expected_field(model_));
    solver_->set_receivers({}, 0);
    follow_model();
    play_events();
}

void Simulation::edit(const Edits& edits) {
    auto [start, restarts, changes, takeovers] = reconcile({start_, now_, event_player_, takeovers_, step_}, edits);
    if (restarts) return begin(refitted(start), 0);
    if (!start.events.empty() && physics().traits().may_refuse_medium &&
        effect_between(start_, start) >= Effect::medium)
        check_course(start, model_, *solver_);
    perform(event_at(event_time(), std::move(changes)));
    takeovers_ = std::move(takeovers);
    adopt_start(std::move(start));
}

// A run keeps its fit until another grid is asked for.
Scene Simulation::refitted(Scene scene) const {
    scene.fit = start_.fit;
    return scene.grid() == start_.grid() ? scene : fitted(std::move(scene), backend_);
}

void Simulation::replace(const Scene& other) {
    const Scene scene = with_direction(refitted(other), start_);
    if (effect_between(start_, scene) == Effect::restart) return begin(scene, 0);
    EventPlayer player(scene.events, time_step_);
    Edits changes = without_view_edits(edits_between(now_, takeovers_.replay(scene, player, step_)));
    std::ranges::move(view_edits_among(edits_between(start_, scene)), std::back_inserter(changes));
    perform(event_at(event_time(), std::move(changes)));
    for (const Event& resumed : player.ramps_beyond(event_player_, event_time())) perform(resumed);
    adopt_start(scene);
}

void Simulation::adopt_start(Scene start) {
    const bool waves_change = effect_between(start_, start) >= Effect::acquisition;
    start_ = std::move(start);
    now_.events = start_.events;
    event_player_.follow(start_.events);
    // A step that the scene gave is no longer stable, and would stop it from restarting or being opened again.
    if (waves_change && substeps_ > 1) {
        forget_time_step(start_);
        forget_time_step(now_);
    }
}

// Never before a scripted event of the same step, which may lie a hair after it.
double Simulation::event_time() const {
    return std::max(time_at(step_, time_step_), event_log_.last() != nullptr ? event_log_.last()->time() : 0);
}

// A live edit takes the path of a scripted event, so that the event log repeats it exactly.
void Simulation::perform(const Event& event) {
    const Event noted{event.timing, without_view_edits(event.edits)};
    const bool slides = is_slide(noted);
    const auto unslid =
        slides ? std::make_shared<const Unslid>(Unslid{now_, sources_, beamformer_, substeps_}) : nullptr;
    const int substeps = substeps_;
    EventPlayer player = event_player_;
    change_to(player.perform(event, now_));
    event_player_ = std::move(player);
    if (noted.edits.empty() || (slides && unslid_ && amend_slide(noted.edits))) return;
    // An empty event parts a group, so that a replay meets the medium that split the step, even if this edit covers it.
    if (std::exchange(has_split_, substeps_ > substeps) && event_log_.last()->time() == noted.time())
        event_log_.add(event_at(noted.time(), {}));
    event_log_.add(noted);
    unslid_ = unslid;
}

// A drag in a pause becomes one event, and the run is left as that event alone would have left it.
bool Simulation::amend_slide(const Edits& edits) {
    Edits merged = edits;
    add_unless_set(merged, event_log_.last()->edits, [](const Set& /*set*/) { return true; });
    put_in_order(merged);
    if (!without_view_edits(edits_between(edited(unslid_->now, merged), now_)).empty()) return false;
    event_log_.amend_last({event_log_.last()->timing, std::move(merged)});
    sources_ = unslid_->sources;
    beamformer_ = unslid_->beamformer;
    substeps_ = unslid_->substeps;
    substeps_ = substeps_for(stats_, grid());
    has_split_ = substeps_ > unslid_->substeps;
    followed_.reset();
    follow_model();
    return true;
}

void Simulation::glide(double time) { look(event_player_.glide(time)); }

void Simulation::look(const Edits& view_edits) {
    if (!view_edits.empty()) change_to(edited(now_, meaningful(now_, view_edits)));
}

void Simulation::direct(const Scene& other) {
    start_ = with_direction(start_, other);
    now_ = with_direction(now_, other);
}

void Simulation::return_to(const Checkpoint& checkpoint) {
    if (checkpoint.run.run_ != run_) throw std::logic_error("the checkpoint is of another run");
    const Scene direction = start_;
    static_cast<RunState&>(*this) = checkpoint.run;
    direct(direction);
    solver_->restore(checkpoint.solver);
    followed_.reset();
    stats_ = solver_->paint(model_.painting());
    follow_model();
}

Model Simulation::model_for(const Scene& now, Effect effect) const {
    return model_.with(placed_for_shot(now, shot_), effect >= Effect::medium);
}

void Simulation::change_to(Scene now) {
    const Effect effect = effect_between(now_, now);
    // Such as by taking away a planet, which gives the grid its size.
    if (effect == Effect::restart && now.grid() != now_.grid())
        throw InputError({}, "this would change the grid, which holds for a whole run");
    Model model = model_for(now, effect);
    if (model.revision() != model_.revision()) {
        try {
            const MediumStats stats = paint_checked(*solver_, model);
            substeps_ = substeps_for(stats, model.grid());
            stats_ = stats;
        } catch (...) {
            solver_->paint(model_.painting());
            throw;
        }
    } else if (effect >= Effect::medium) {
        physics().medium().check(model, stats_);
    }
    now_ = std::move(now);
    model_ = std::move(model);
    if (effect > Effect::redraw) follow_model();
}

int Simulation::substeps_for(const MediumStats& stats, const Grid& grid) const {
    int substeps = substeps_;
    while (time_step_ / substeps > stable_share_ * stable_step(stats, grid)) {
        if (substeps == most_substeps)
            throw InputError("the medium would be too fast for this run's time step; restart first");
        substeps *= 2;
    }
    return substeps;
}

void Simulation::follow_model() {
    const double dt = time_step_ / substeps_;
    solver_->set_steps({static_cast<float>(dt), static_cast<float>(grid().cell_metres() * tuning_of(tuned_, dt))});
    solver_->set_map(map_kept_ = map_rule(model_, dt, time() - time_step_));
    sources_.follow(model_.scene(), time());
    sources_.add_uplift(model_, time(), time_step_, *solver_);
    growth_.note_cause();
    derived_ = {};
    follow_channels();
}

void Simulation::follow_channels() {
    std::vector<Channel> channels = channels_of(model_.scene());
    const bool only_adds = followed_ && keeps_listeners(*followed_, model_) &&
                           std::ranges::mismatch(channels_, channels).in1 == channels_.end();
    followed_.reset();
    only_adds ? beamformer_.add(std::span(channels).subspan(channels_.size()), model_, time_step_)
              : beamformer_.follow(channels, model_, time_step_);
    channels_ = std::move(channels);
    followed_ = model_;
    if (beamformer_.taps() == receiver_taps_ && beamformer_.columns() == receiver_columns_) return;
    receiver_taps_ = beamformer_.taps();
    receiver_columns_ = beamformer_.columns();
    solver_->set_receivers(receiver_taps_, receiver_columns_);
}

void Simulation::play_events() {
    while (event_player_.next_step() <= step_) {
        try {
            EventPlayer player = event_player_;
            std::vector<Event> events = meaningful_events(now_, player.next_events(physics()));
            change_to(player.play(now_));
            event_player_ = std::move(player);
            for (Event& event : events) event_log_.add(std::move(event));
        } catch (const InputError& error) {
            if (!event_player_.skip(physics())) continue;
            // The scene's events were checked, but not against what the user has done since.
            skipped_event_ =
                fmt::format("the event at {} was skipped: {}", format_quantity(time(), Unit::second), error.what());
        }
    }
}

// Returns false, with nothing changed, if they turn out to need their own steps.
bool Simulation::admit_newcomers(std::int64_t end) {
    const std::span<const Event> events = bringing_newcomers(event_player_.events_before(end), model_, time_step_);
    if (events.size() < 2) return true;
    try {
        EventPlayer player = event_player_;
        Scene now = player.play_ahead(events, now_);
        // Some sources paint themselves into the medium.
        if (model_for(now, effect_between(now_, now)).revision() != model_.revision()) return false;
        std::vector<Event> played = meaningful_events(now_, events);
        change_to(std::move(now));
        event_player_ = std::move(player);
        for (Event& event : played) event_log_.add(std::move(event));
    } catch (const InputError&) {
        return false;
    }
    const FirstSteps sources = first_steps(events, "source", time_step_),
                     receivers = first_steps(events, "receiver", time_step_);
    for (const auto& [name, step] : sources)
        sources_.postpone(physics(), *now_.find("source", name), static_cast<double>(step) * time_step_);
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        const FirstSteps& steps = channels_[i].field == Channel::echo ? sources : receivers;
        if (const auto first = steps.find(channels_[i].receiver); first != steps.end())
            beamformer_.postpone(i, first->second - step_);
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
    const std::int64_t uplift = sources_.next_uplift(time_step_);
    run_steps(
        std::min({end, event_player_.next_step(), step_ < reversal_.turn() ? reversal_.turn() : end, uplift}) - step_,
        sink);
    if (step_ == uplift) {
        sources_.add_uplift(model_, time(), time_step_, *solver_);
        growth_.note_cause();
    }
    watch_growth();
    if (step_ == reversal_.turn()) {
        solver_->clear();
        sources_.silence();
    }
    play_events();
}

void Simulation::watch_growth() {
    if (!growth_.is_due(step_)) return;
    growth_.look(step_, solver_->largest({Observable::Kind::field, physics().traits().fields.front().index}),
                 derived("expected field", [&] { return expected_field(model_); }));
}

std::optional<std::string> Simulation::runaway() const {
    if (!growth_.has_run_away()) return std::nullopt;
    return "the field has grown with nothing to drive it, so the run was stopped. Lower any amplitude that is far too "
           "high, or else report this scene as a fault of wavetank";
}

Drive Simulation::drive_for(const Interval& steps) {
    DriveBuilder builder(steps.count);
    sources_.emit(model_, steps, builder);
    reversal_.emit(model_, steps, builder);
    Drive drive = std::move(builder).finish();
    drive.first = steps.first;
    if (std::ranges::any_of(drive.signals, [](float signal) { return signal != 0; })) growth_.note_cause();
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
            const std::span<const float> row = beamformer_.hear(std::span(rows_).subspan(i * columns, columns));
            reversal_.record((first + i + 1) / substeps_, channels_, row);
            if (sink) sink((first + i + 1) / substeps_, row);
        }
    }
    step_ += steps;
    unslid_.reset();
}

std::vector<float> Simulation::read(Observable observable) const {
    std::vector<float> values(grid().picture().pixels());
    solver_->read(observable, grid().picture(), values);
    return values;
}

std::vector<std::string> Simulation::warnings() const {
    Texts warnings = derived("warnings", [&] { return warnings_about(model_, stats_); });
    if (const auto cause = runaway()) warnings.insert(warnings.begin(), *cause);
    if (!skipped_event_.empty()) warnings.push_back(skipped_event_);
    return warnings;
}

}  // namespace wt
