#include "engine/run/simulation.hpp"

#include <fmt/format.h>

#include <atomic>

#include "engine/run/time_step.hpp"
#include "engine/scene/complete.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sources/wavelet.hpp"
#include "kernels/processors.hpp"
#include "kernels/team.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {
namespace {

constexpr int most_substeps = 1 << 16;
// Long enough to hide the cost of a call, short enough to keep its signals and samples small.
constexpr std::int64_t longest_batch = 256, most_samples = 8'000'000;

struct Least {
    std::size_t bytes = std::numeric_limits<std::size_t>::max();

    void merge(const Least& other) { bytes = std::min(bytes, other.bytes); }
};

void check_divides(const Stage& stage) {
    const Lattice& lattice = stage.grid().lattice;
    const int most = stage.grid().is_solid() ? (lattice.breadth + 2 * lattice.absorber) / Slab::halo : 1;
    if (team::size() <= most) return;
    throw InputError(most == 1
                         ? fmt::format("only a quake is split over processes; run this {} scene without a launcher",
                                       stage.physics().traits().name)
                         : fmt::format("this grid can be split over at most {} processes, not {}", most, team::size()));
}

std::unique_ptr<Solver> make_solver(const Stage& stage, Backend backend) {
    const SolverMaker maker = stage.physics().traits().solver(backend);
    check_divides(stage);
    const int sharers =
        backend == Backend::cuda ? choose_gpu(team::local_rank(), team::local_size()) : team::local_size();
    check_fits(stage.scene(), stage.grid(), maker.bytes, team::merged(Least{free_memory(backend) / sharers}).bytes);
    return maker.make(stage.grid().lattice);
}

MapRule square_rule(const Scene& scene, double time_step) {
    const Show show = scene.view()[key::view::show];
    if (show != Show::intensity) return show == Show::peak ? MapRule::peak() : MapRule{};
    double longest_period = 0;
    for (const Record& source : scene.sources()) {
        if (source.has(key::source::frequency) && Wavelet(source).is_continuous())
            longest_period = std::max(longest_period, 1 / source[key::source::frequency]);
    }
    const double average =
        scene.view().value_or(key::view::average, longest_period > 0 ? 4 * longest_period : scene.duration() / 2);
    return MapRule::mean(static_cast<float>(-std::expm1(-time_step / average)));
}

MapRule map_rule(const Stage& stage, double time_step) {
    const Scene& scene = stage.scene();
    if (const MapRule own = stage.physics().map_rule(scene); own.on()) return own;
    MapRule rule = square_rule(scene, time_step);
    if (!scene.view()[key::view::dots]) return rule;
    double lowest = suited_frequency(scene, stage.grid());
    for (const Record& source : scene.sources()) lowest = std::min(lowest, source[key::source::frequency]);
    // Displacements fade over a few periods, or the dots would keep for ever the offset that they were turned on with.
    rule.stride = static_cast<float>(time_step);
    rule.keep = static_cast<float>(std::exp(-time_step * lowest / 4));
    return rule;
}

// Only painting shows whether a medium is possible, at the start and after each event. It leaves `present` painted.
void check_course(Scene start, const Stage& present, Solver& solver) {
    start.records_to_edit("").front().unset(key::top::time_step);
    try {
        plan_time_step(present.with(std::move(start), true), solver);
    } catch (...) {
        solver.paint(present.painting());
        throw;
    }
    solver.paint(present.painting());
}

}  // namespace

Backend choose_backend(std::string_view name) {
    if (name == "cpu") return Backend::cpu;
    if (cuda_info().usable()) return Backend::cuda;
    if (name == "cuda")
        throw std::runtime_error("cannot use CUDA: " + cuda_info().problem +
                                 ". Try --backend cpu, or `wavetank doctor`");
    return Backend::cpu;
}

std::string_view name_of(Backend backend) { return backend == Backend::cuda ? "cuda" : "cpu"; }

Simulation::Simulation(const Scene& scene, Backend backend) : RunState(scene), backend_(backend) { begin(scene, 0); }

void Simulation::restart(int shot) { begin(Scene(start_), shot); }

void Simulation::begin(const Scene& scene, int shot) {
    static std::atomic<std::uint64_t> runs = 0;
    const Stage first_shot(scene);
    const bool reuse = solver_ && &scene.physics() == &physics() && first_shot.grid().lattice == grid().lattice;
    std::unique_ptr<Solver> fresh = reuse ? nullptr : make_solver(first_shot, backend_);
    Solver& solver = reuse ? *solver_ : *fresh;
    Stage stage = first_shot.with(placed_for_shot(scene, shot), shot > 0);
    try {
        const double time_step = plan_time_step(first_shot, solver);
        census_ = solver.paint(stage.painting());
        time_step_ = time_step;
    } catch (...) {
        if (reuse) solver_->paint(stage_.painting());
        throw;
    }

    if (!reuse) solver_ = std::move(fresh);
    start_ = now_ = scene;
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
    skipped_event_.clear();
    ensemble_ = {};
    channels_.clear();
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
    Scene now = complete_without_events(edited(now_, named));
    Scene start = start_after(start_, named);
    if (effect_between(now_, now) == Effect::restart) return begin(start, 0);
    if (!start.events.empty() && physics().may_refuse_medium() && effect_between(start_, start) >= Effect::medium)
        check_course(start, stage_, *solver_);
    now.events = start.events;
    change_to(std::move(now));
    takeovers_.note(named, start_, step_);
    start_ = std::move(start);
    // A step that the scene gave is no longer stable, and would stop it from restarting or being opened again.
    if (substeps_ > 1) {
        for (Scene* scene : {&start_, &now_}) scene->records_to_edit("").front().unset(key::top::time_step);
    }
    script_.follow(start_.events, now_);
    for (const Edit& edit : named) {
        if (const Set* set = std::get_if<Set>(&edit)) script_.release(set->path);
    }
}

void Simulation::replace(const Scene& scene) {
    if (effect_between(start_, scene) == Effect::restart) return begin(scene, 0);
    Script script(scene.events, time_step_);
    change_to(takeovers_.replay(scene, script, step_));
    start_ = scene;
    script_ = std::move(script);
}

void Simulation::return_to(const Checkpoint& checkpoint) {
    if (checkpoint.run.run_ != run_) throw std::logic_error("the checkpoint is of another run");
    static_cast<RunState&>(*this) = checkpoint.run;
    solver_->restore(checkpoint.solver);
    census_ = solver_->paint(stage_.painting());
    follow_stage();
}

void Simulation::change_to(Scene now) {
    const Effect effect = effect_between(now_, now);
    Stage stage = stage_.with(placed_for_shot(now, shot_), effect >= Effect::medium);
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
    warnings_ = warnings_about(stage_, census_);
    probes_ = probes_of(stage_);

    std::vector<Channel> channels = channels_of(stage_.scene());
    // Only blank cells make taps depend on the medium.
    if (channels == channels_ && physics().traits().blank == Blank::none) return;
    channels_ = std::move(channels);
    listener_.follow(channels_, stage_, time_step_);
    if (listener_.taps() == receiver_taps_ && listener_.columns() == receiver_columns_) return;
    receiver_taps_ = listener_.taps();
    receiver_columns_ = listener_.columns();
    solver_->set_receivers(receiver_taps_, receiver_columns_);
}

void Simulation::play_events() {
    while (script_.next_step() <= step_) {
        try {
            change_to(script_.play(now_));
        } catch (const InputError& error) {
            // The scene's events were checked, but not against what the user has done since.
            skipped_event_ =
                fmt::format("the event at {} was skipped: {}", format_quantity(time(), Unit::second), error.what());
        }
    }
}

void Simulation::advance(std::int64_t steps, const RowSink& sink) {
    for (const std::int64_t end = step_ + steps; step_ < end;) {
        run_steps(std::min(end, script_.next_step()) - step_, sink);
        play_events();
    }
}

void Simulation::run_steps(std::int64_t steps, const RowSink& sink) {
    const auto columns = static_cast<std::size_t>(receiver_columns_);
    const std::int64_t batch =
        std::clamp<std::int64_t>(most_samples / (std::ssize(receiver_taps_) + 1) / 8 * 8, 8, longest_batch);
    const std::int64_t end = (step_ + steps) * substeps_;
    for (std::int64_t first = step_ * substeps_; first < end; first += batch) {
        const Interval interval{first, static_cast<int>(std::min(batch, end - first)), time_step_ / substeps_};
        rows_.resize(columns * interval.count);
        solver_->advance(ensemble_.drive(stage_, interval), rows_);
        for (int i = 0; i < interval.count; ++i) {
            if ((first + i + 1) % substeps_ != 0) continue;
            const std::span<const float> row = listener_.hear(std::span(rows_).subspan(i * columns, columns));
            if (sink) sink((first + i + 1) / substeps_, row);
        }
    }
    step_ += steps;
}

std::vector<float> Simulation::read(Layer layer) const {
    std::vector<float> values(grid().picture().pixels());
    solver_->read(layer, grid().picture(), values);
    return values;
}

std::vector<std::string> Simulation::warnings() const {
    std::vector<std::string> warnings = warnings_;
    if (!skipped_event_.empty()) warnings.push_back(skipped_event_);
    return warnings;
}

}  // namespace wt
