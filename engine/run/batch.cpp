#include "engine/run/batch.hpp"

#include <fmt/format.h>

#include "engine/files/file.hpp"
#include "engine/files/geographic.hpp"
#include "engine/files/vtk.hpp"
#include "engine/output/arrays.hpp"
#include "engine/output/gathers.hpp"
#include "engine/output/trace_writer.hpp"
#include "engine/scene/library.hpp"
#include "engine/scene/toml.hpp"
#include "engine/ultrasound/reports.hpp"
#include "kernels/team.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t most_steps = 100'000'000, most_snapshots = 10'000, steps_between_reports = 256;

void warn_of_idle_parts(const Scene& scene, const BatchObserver& observer) {
    const bool writes_fields = scene.physics().map_rule(scene).on() || !scene.table("output").empty() ||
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

class Job {
public:
    Job(const Scene& scene, Backend backend, const fs::path& folder, const BatchObserver& observer)
        : simulation_(scene, backend),
          folder_(folder),
          to_{folder, scene.table("output")[key::output::formats],
              [this](const std::string& text) { warner_.tell(text); }},
          observer_(observer),
          warner_(observer),
          shots_(scene.survey()[key::survey::shots]),
          steps_(steps_until(simulation_, scene.duration())) {
        if (!scene.records("scan").empty() && scene.table("scan")[key::scan::kind] != ScanKind::none)
            scan_.emplace(scene, backend);
        const Record& output = scene.table("output");
        if (to_.wants("geotiff")) require_gdal(output.origin(key::output::formats));
        if (!output.has(key::output::snapshots)) return;
        snapshot_interval_ = std::max(output[key::output::snapshots], simulation_.time_step());
        if (scene.duration() / snapshot_interval_ > most_snapshots) {
            throw InputError(output.origin(key::output::snapshots),
                             fmt::format("this would be more than {} snapshots", most_snapshots));
        }
    }

    void run() {
        const Scene scene = simulation_.start();
        warn_of_idle_parts(scene, observer_);
        if (team::leads()) fs::create_directories(shots_ > 1 ? folder_ / "gathers" : folder_);
        if (team::leads() && snapshot_interval_ > 0) fs::create_directories(folder_ / "snapshots");
        if (scene.table("output")[key::output::model]) write_model(simulation_, to_);
        scene.physics().write_start(simulation_, to_);
        for (int shot = 0; shot < shots_; ++shot) run_shot(shot);
        scene.physics().write_end(simulation_, to_);
        if (shots_ > 1) fs::copy_file(gather_path(0), folder_ / "traces.csv", fs::copy_options::overwrite_existing);
        if (to_.wants("vtk") && !snapshots_.empty()) write_pvd(folder_ / "snapshots.pvd", snapshots_);
        if (scan_) run_scan();
        write_scene_beside(scene, folder_);
        warn_of_leftovers();
    }

private:
    fs::path gather_path(int shot) const { return to_.file(gather_stem(shot), ".csv"); }
    std::string next_stem() const { return fmt::format("snapshots/{:04}", snapshots_.size()); }
    fs::path map_path(Show show) const { return folder_ / (show == Show::peak ? "peak.npy" : "intensity.npy"); }

    // They are not deleted, since they may be wanted.
    void warn_of_leftovers() const {
        std::vector<fs::path> others{
            gather_path(shots_ > 1 ? shots_ : 0),
            to_.file(snapshot_stem(simulation_.physics(), next_stem(), fields().front()), ".npy")};
        if (!scan_) others.push_back(folder_ / "scan.csv");
        if (!scan_ || scan_->kind() != ScanKind::sector) others.push_back(folder_ / "sector.npy");
        if (simulation_.probes().empty()) others.push_back(folder_ / "gates.csv");
        for (const Show show : {Show::intensity, Show::peak}) {
            const bool is_written =
                show == simulation_.now().view()[key::view::show] || (show == Show::peak && simulation_.grid().is_3d());
            if (!is_written) others.push_back(map_path(show));
        }
        for (const fs::path& path : others) {
            if (fs::exists(path)) observer_.warning(fmt::format("{} is left from an earlier run", path.string()));
        }
    }

    void run_shot(int shot) {
        if (shot > 0) simulation_.restart(shot);
        const std::string stem = shots_ > 1 ? gather_stem(shot) : "traces";
        TraceWriter traces(simulation_, steps_, to_, stem);
        EchoRecorder echoes(simulation_);
        const auto keep_row = [&](std::int64_t step, std::span<const float> row) {
            traces(step, row);
            echoes(step, row);
        };
        const auto next_snapshot = [&] {
            return shot == 0 && snapshot_interval_ > 0
                       ? step_at(static_cast<double>(snapshots_.size()) * snapshot_interval_, simulation_.time_step())
                       : steps_ + 1;
        };
        while (true) {
            warner_.check(simulation_);
            if (next_snapshot() <= simulation_.step()) take_snapshot();
            if (simulation_.step() == steps_) break;
            simulation_.advance(
                std::min({steps_, next_snapshot(), simulation_.step() + steps_between_reports}) - simulation_.step(),
                keep_row);
            report(shot + static_cast<double>(simulation_.step()) / static_cast<double>(steps_));
        }
        check_finite(simulation_);
        traces.commit();
        write_gather(traces.gather(), simulation_.stage(), to_, stem);
        if (shot == 0 && shots_ > 1) write_gather(traces.gather(), simulation_.stage(), to_, "traces");
        if (shot == 0 && !simulation_.probes().empty()) write_gates(simulation_, echoes, folder_ / "gates.csv");
        if (shot == 0) write_shown_map(simulation_, to_);
    }

    void run_scan() {
        while (!scan_->is_done()) {
            warner_.check(scan_->simulation());
            scan_->advance(steps_between_reports);
            report(shots_ + scan_->progress() * scan_->count());
        }
        write_scan(*scan_, row_stride(simulation_), folder_);
    }

    void take_snapshot() {
        write_snapshot(simulation_, to_, next_stem());
        snapshots_.emplace_back(simulation_.time(), next_stem() + ".vti");
    }

    void report(double shots_done) const { observer_.progress(shots_done / (shots_ + (scan_ ? scan_->count() : 0))); }
    const std::vector<RecordedField>& fields() const { return simulation_.physics().traits().fields; }

    Simulation simulation_;
    std::optional<Scan> scan_;
    fs::path folder_;
    Destination to_;
    const BatchObserver& observer_;
    Warner warner_;
    int shots_;
    std::vector<std::pair<double, std::string>> snapshots_;
    std::int64_t steps_;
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

std::string gather_stem(int shot) { return fmt::format("gathers/shot-{:04}", shot + 1); }

// Not as scene.toml, which could well be the user's own file.
void write_scene_beside(const Scene& scene, const fs::path& folder) {
    write_file(folder / "simulated.toml", scene_to_toml(moved_to(scene, fs::absolute(folder))));
}

void run_into_folder(const Scene& scene, Backend backend, const fs::path& folder, const BatchObserver& observer) {
    Job(scene, backend, folder, observer).run();
}

}  // namespace wt
