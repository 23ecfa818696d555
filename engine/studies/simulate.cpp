#include "engine/studies/simulate.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/geographic.hpp"
#include "engine/files/vtk.hpp"
#include "engine/scene/edit.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/output/gathers.hpp"
#include "engine/studies/output/output_folder.hpp"
#include "engine/studies/output/reports.hpp"
#include "engine/studies/output/seismogram_output.hpp"
#include "engine/studies/output/shared_shots.hpp"
#include "engine/studies/output/trace_writer.hpp"
#include "engine/studies/stacking.hpp"
#include "kernels/mpi.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t most_steps = 100'000'000, most_snapshots = 10'000;

void warn_of_idle_parts(const Scene& scene, const RunObserver& observer) {
    const bool writes_fields = scene.physics().medium().map_rule(scene).on() || !scene.table("output").empty() ||
                               scene.view()[key::view::show] != Show::wavefield;
    if (all_channel_names(scene).empty() && !writes_fields)
        observer.warning("the scene has no receiver, so traces.csv holds only the times");
    if (!scene.events.empty() && scene.events.list().back().time() > scene.duration()) {
        observer.warning(scene.events.list().back().timing.origin().prefix() +
                         "this event comes after the end of the run");
    }
    for (const Record& source : scene.sources()) {
        if (source.value_or(key::source::delay, 0.0) > scene.duration()) {
            observer.warning(source.origin(key::source::delay).prefix() + "this delay is longer than the run");
        }
    }
}

// The scene as it starts, and with each other map that its events put on show.
std::vector<Scene> with_each_show(const Scene& scene) {
    std::vector<Scene> scenes{scene};
    std::vector<Set> seen;
    for (const Event& event : scene.events) {
        for (const Edit& edit : event.edits) {
            const Set* set = std::get_if<Set>(&edit);
            if (set == nullptr || set->address != address_of(scene.view(), key::view::show) ||
                std::ranges::count(seen, *set) > 0)
                continue;
            scenes.push_back(edited(scene, {seen.emplace_back(*set)}));
        }
    }
    return scenes;
}

// Every shot of a scene, written into a folder as it runs.
class Survey final : public Study {
public:
    Survey(const Scene& scene, Backend backend, const fs::path& folder, const RunObserver& observer)
        : Study(0),
          shots_(scene.survey()[key::survey::shots]),
          own_shots_(own_shots(scene)),
          simulation_(scene, backend),
          folder_(folder),
          to_{folder, scene.table("output")[key::output::formats],
              [this](const std::string& text) { warner_.tell(text); }},
          observer_(observer),
          warner_(observer),
          steps_(steps_until(simulation_, scene.duration())),
          report_(reports_of(scene.physics()).follow(simulation_, to_)) {
        set_runs(static_cast<int>(own_shots_.size()));
        line_.emplace(simulation_, to_);
        const Record& output = scene.table("output");
        if (to_.wants("geotiff")) require_gdal(output.origin(key::output::formats));
        if (to_.wants("wav")) wav_rate(simulation_.model());
        if (wants_seismograms(to_)) {
            check_seismograms(simulation_.model(), to_, all_channel_names(scene).size(),
                              static_cast<double>(row_stride(simulation_)) * simulation_.time_step());
        }
        if (!output.has(key::output::snapshots)) return;
        snapshot_interval_ = std::max(output[key::output::snapshots], simulation_.time_step());
        if (scene.duration() / snapshot_interval_ > most_snapshots) {
            throw InputError(output.origin(key::output::snapshots),
                             fmt::format("this would be more than {} snapshots", most_snapshots));
        }
    }

    const Simulation& simulation() const override { return simulation_; }

    void run(const ProtectedFiles& other_inputs) {
        const OutputFolder folder(folder_, simulation_.start(), files(), other_inputs);
        warn_of_idle_parts(simulation_.start(), observer_);
        const auto write = [&] {
            write_results();
            folder.write_scene();
        };
        folder.fill(write, observer_.warning);
    }

private:
    static std::string snapshot_stem(std::size_t number) { return fmt::format("snapshots/{:04}", number); }
    std::int64_t snapshot_step(std::size_t number) const {
        if (snapshot_interval_ == 0) return steps_ + 1;
        return step_at(static_cast<double>(number) * snapshot_interval_, simulation_.time_step());
    }
    bool wants_model() const { return simulation_.start().table("output")[key::output::model]; }

    // All that write_results() may write.
    Texts files() const {
        const Scene& scene = simulation_.start();
        const Grid& grid = simulation_.grid();
        const Texts channels = all_channel_names(scene);
        Texts files = gather_files(channels, to_, "traces");
        for (int shot = 0; shot < shots_ && shots_ > 1; ++shot)
            add_files(files, gather_files(channels, to_, gather_stem(shot)));
        for (std::size_t number = 0; snapshot_step(number) <= steps_; ++number)
            add_files(files, snapshot_files(simulation_, to_, snapshot_stem(number)));
        if (snapshot_interval_ > 0 && to_.wants("vtk")) files.emplace_back("snapshots.pvd");
        if (wants_model()) add_files(files, model_files(simulation_, to_));
        add_files(files, report_->files(channels));
        add_files(files, line_->files(channels));
        for (const Scene& showing : with_each_show(scene)) add_files(files, shown_map_files(showing, grid, to_));
        add_files(files, reports_of(scene.physics()).end_files(grid, to_));
        return files;
    }

    void write_results() {
        if (wants_model()) write_model(simulation_, to_);
        report_->write_start();
        complete_shots();
        reports_of(simulation_.physics()).write_end(simulation_, to_);
        if (shots_ > 1) {
            write_through(folder_ / "traces.csv", [&](const fs::path& draft) {
                return fs::copy_file(to_.file(gather_stem(0), ".csv"), draft, fs::copy_options::overwrite_existing);
            });
        }
        if (to_.wants("vtk") && !snapshots_.empty()) write_pvd(folder_ / "snapshots.pvd", snapshots_);
        if (report_->study() == nullptr) return;
        complete(*report_->study(), runs());
        report_->write_study();
    }

    void complete_shots() {
        try {
            if (own_shots_.front() > 0) simulation_.restart(own_shots_.front());
            begin_shot();
            complete(*this, 0);
            if (mpi::leads()) line_->commit();
        } catch (...) {
            traces_.reset();  // or the folder would take their drafts for results
            line_.reset();
            throw;
        }
        traces_.reset();
    }

    void complete(Study& study, int runs_before) {
        const int all_runs = runs() + (report_->study() != nullptr ? report_->study()->runs() : 0);
        study.finish([&] {
            warner_.check(study.simulation());
            observer_.progress((runs_before + study.progress() * study.runs()) / all_runs);
        });
    }

    bool is_first_shot() const { return simulation_.shot() == 0; }
    std::string stem_of_shot() const { return shots_ > 1 ? gather_stem(simulation_.shot()) : "traces"; }
    std::int64_t next_snapshot() const { return is_first_shot() ? snapshot_step(snapshots_.size()) : steps_ + 1; }
    std::int64_t last_step() const override { return steps_; }

    void begin_next_run() override {
        simulation_.restart(own_shots_[runs_done()]);
        begin_shot();
    }

    void begin_shot() {
        warner_.check(simulation_);
        traces_.emplace(simulation_, steps_, to_, stem_of_shot());
        take_snapshot_if_due();
    }

    void take_steps(std::int64_t steps) override {
        const std::int64_t look = is_first_shot() ? report_->next_look().value_or(steps_) : steps_;
        simulation_.advance_with_foresight(std::min(steps, std::min(look, next_snapshot()) - simulation_.step()),
                                           [&](std::int64_t step, std::span<const float> row) {
                                               (*traces_)(step, row);
                                               if (is_first_shot()) report_->hear(step, row);
                                           });
        if (const auto cause = simulation_.runaway()) {
            check_finite(simulation_);
            throw std::runtime_error(*cause);
        }
        if (is_first_shot()) report_->look();
        take_snapshot_if_due();
    }

    void end_run() override {
        check_finite(simulation_);
        traces_->commit();
        if (hands_on_shots(simulation_.start())) return send_to_leader(traces_->gather());
        write_gather(traces_->gather(), simulation_.model(), to_, stem_of_shot());
        line_->add(traces_->gather());
        write_shots_of_others();
        if (!is_first_shot()) return;
        if (shots_ > 1) write_gather(traces_->gather(), simulation_.model(), to_, "traces");
        report_->write_first_shot();
        write_shown_map(simulation_, to_);
    }

    // Those that ran while this one did.
    void write_shots_of_others() {
        for (int shot = simulation_.shot() + 1; shot < std::min(shots_, simulation_.shot() + mpi::size()); ++shot) {
            const Gather gather = receive_shot(shot, traces_->gather());
            write_as_csv(gather, to_.file(gather_stem(shot), ".csv"));
            write_gather(gather, simulation_.model().with(placed_for_shot(simulation_.now(), shot), false), to_,
                         gather_stem(shot));
            line_->add(gather);
        }
    }

    void take_snapshot_if_due() {
        if (next_snapshot() > simulation_.step()) return;
        const std::string stem = snapshot_stem(snapshots_.size());
        write_snapshot(simulation_, to_, stem);
        snapshots_.emplace_back(simulation_.time(), stem + ".vti");
    }

    int shots_;
    std::vector<int> own_shots_;
    Simulation simulation_;
    fs::path folder_;
    Destination to_;
    const RunObserver& observer_;
    Warner warner_;
    std::vector<std::pair<double, std::string>> snapshots_;
    std::int64_t steps_;
    std::unique_ptr<RunReport> report_;
    std::optional<TraceWriter> traces_;
    std::optional<LineOutput> line_;
    double snapshot_interval_ = 0;
};

}  // namespace

std::int64_t steps_until(const Simulation& simulation, double time) {
    const std::int64_t steps = step_at(time, simulation.time_step());
    if (steps <= most_steps) return steps;
    throw InputError(simulation.start().top().origin(key::top::duration),
                     fmt::format("{} takes {} steps of {}; the limit is {}", format_quantity(time, Unit::second), steps,
                                 format_quantity(simulation.time_step(), Unit::second), most_steps));
}

void Warner::check(const Simulation& simulation) {
    for (const std::string& warning : simulation.warnings()) tell(warning);
}

void Warner::tell(const std::string& warning) {
    if (told_.insert(warning.substr(0, warning.find_first_of("0123456789"))).second) observer_.warning(warning);
}

void run_into_folder(const Scene& scene, Backend backend, const fs::path& folder, const RunObserver& observer,
                     const ProtectedFiles& other_inputs) {
    Survey(scene, backend, folder, observer).run(other_inputs);
}

}  // namespace wt
