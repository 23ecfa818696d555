#include "engine/physics/elastic/reports.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/csv.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/report.hpp"
#include "engine/physics/elastic/detector/readings_csv.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/physics/elastic/planet/planet.hpp"
#include "engine/physics/elastic/scan.hpp"
#include "engine/physics/elastic/scan_report.hpp"
#include "engine/physics/elastic/tomography/report.hpp"

namespace wt {
namespace {

// A row for each probe: what the gate reads at the end of a run.
void write_gates(const Simulation& simulation, EchoRecorder& echoes, const std::filesystem::path& path) {
    std::string text = fmt::format("probe,{}\n", gate_columns(simulation.now()));
    for (const Probe& probe : probes_of(simulation)) {
        text += fmt::format("{},{}\n", as_text_field(probe.name),
                            gate_fields(simulation.model(), probe, echoes.take(probe).as(Echo::envelope)));
    }
    write_file(path, text);
}

std::unique_ptr<RunReport> report_of_scan(const Simulation& simulation, const Destination& to) {
    const ScanKind kind = simulation.start().table("scan")[key::scan::kind];
    if (is_made_of_shots(kind)) return scan_report(simulation, to);
    if (kind == ScanKind::tfm) return tfm_report(simulation, to);
    if (kind == ScanKind::tomography) return tomography_report(simulation, to);
    return std::make_unique<RunReport>();
}

class ProbeReport final : public RunReport {
public:
    ProbeReport(const Simulation& simulation, const Destination& to)
        : simulation_(simulation), to_(to), scan_(report_of_scan(simulation, to)) {}

    Texts files(const Texts& channels) const override {
        Texts files = scan_->files(channels);
        if (std::ranges::any_of(channels, [](const std::string& name) { return name.ends_with(".echo"); }))
            files.emplace_back("gates.csv");
        if (answer_of(simulation_.start())) files.emplace_back("marks.csv");
        return files;
    }
    void write_start() override {
        scan_->write_start();
        if (const auto marks = exercise_marks(simulation_.start()))
            write_file(to_.folder / "marks.csv", marks_to_csv(*marks));
    }
    void hear(std::int64_t step, std::span<const float> row) override { echoes_(step, row); }
    void write_first_shot() override {
        if (!probes_of(simulation_).empty()) write_gates(simulation_, echoes_, to_.folder / "gates.csv");
    }
    Study* study() override { return scan_->study(); }
    void write_study() override { scan_->write_study(); }

private:
    const Simulation& simulation_;
    const Destination& to_;
    EchoRecorder echoes_{simulation_};
    std::unique_ptr<RunReport> scan_;
};

class ElasticReports final : public Reports {
public:
    std::unique_ptr<RunReport> follow(const Simulation& simulation, const Destination& to) const override {
        return std::make_unique<ProbeReport>(simulation, to);
    }

    StationGeometry geometry_of(const Model& model, Point station) const override {
        const auto planet = planet_of(model.scene());
        if (!planet) return Reports::geometry_of(model, station);
        const Points ends = places_of(model.scene().sources().front());
        const Point focus = between(ends.front(), ends.back(), 0.5);
        const double arc = planet->degrees_between(focus, station);
        const bool is_clockwise = arc >= 0 || arc < -179.999;
        StationGeometry geometry;
        geometry.distance = radians(std::abs(arc)) * planet->radius();
        geometry.arc = std::abs(arc);
        geometry.source_depth = std::max(planet->depth_of(focus), 0.0);
        geometry.station_depth = std::max(planet->depth_of(station), 0.0);
        geometry.azimuth = is_clockwise ? 90 : 270;
        geometry.back_azimuth = 360 - geometry.azimuth;
        geometry.along_leads_away = is_clockwise;
        return geometry;
    }

    Texts file_patterns() const override {
        return {R"((gates|marks|scan|scan-gates|sizing|flights)\.csv)", R"((sector|linear|tomogram|tfm)\.npy)",
                R"(fmc\.npz)"};
    }
};

}  // namespace

const Reports& elastic_reports() { return *part<ElasticReports>(); }

}  // namespace wt
