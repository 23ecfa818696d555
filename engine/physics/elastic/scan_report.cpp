#include "engine/physics/elastic/scan_report.hpp"

#include <fmt/format.h>

#include "engine/base/decimator.hpp"
#include "engine/base/file.hpp"
#include "engine/physics/elastic/detector/readings_csv.hpp"
#include "engine/physics/elastic/grid_picture.hpp"
#include "engine/physics/elastic/scan_image.hpp"
#include "engine/studies/output/trace_writer.hpp"

namespace wt {
namespace {

void write_echoes(const Scan& scan, std::int64_t stride, const std::filesystem::path& path) {
    const std::vector<Scan::Shot>& shots = scan.shots();
    std::vector<std::string> names;
    for (std::size_t i = 1; i <= shots.size(); ++i) names.push_back(fmt::format("shot_{}.echo", i));
    TraceCsv csv(path, names);
    const Ascan& first = shots.front().rf;
    std::vector<float> row(shots.size());
    Decimator decimator(shots.size(), stride, 0, std::ssize(first.samples) - 1);
    for (std::size_t i = 0; i < first.samples.size(); ++i) {
        std::ranges::transform(shots, row.begin(), [&](const Scan::Shot& shot) { return shot.rf.samples[i]; });
        decimator.add(row, [&](std::int64_t number, std::span<const float> values) {
            csv.write_row(first.time_of(static_cast<double>(number * stride)), values);
        });
    }
    csv.commit();
}

std::string picture_name(const Scan& scan) { return scan.kind() == ScanKind::sector ? "sector.npy" : "linear.npy"; }

void write_picture(const Scan& scan, const std::filesystem::path& path) {
    const ScanImage image(scan, chosen_legs(scan.simulation().start()));
    write_on_grid(path, scan.simulation().grid(),
                  [&](Point place) { return image.at(place).value_or(ScanImage::Sample{}).amplitude; });
}

// scan.csv has a row for every `stride` steps.
void write_scan(const Scan& scan, std::int64_t stride, const std::filesystem::path& folder) {
    std::string gates = fmt::format("shot,probe_x,probe_z,angle,{}\n", gate_columns(scan.simulation().now()));
    int number = 0;
    for (const Scan::Shot& shot : scan.shots()) {
        gates += fmt::format("{},{:.6g},{:.6g},{:.6g},{}\n", ++number, shot.at.x, shot.at.z, shot.angle,
                             gate_fields(scan.simulation().model(), shot.probe, shot.envelope));
    }
    write_echoes(scan, stride, folder / "scan.csv");
    write_file(folder / "scan-gates.csv", gates);
    if (scan.kind() == ScanKind::b) write_file(folder / "sizing.csv", sizing_csv(scan));
    if (scan.kind() != ScanKind::b) write_picture(scan, folder / picture_name(scan));
}

class ScanReport final : public RunReport {
public:
    ScanReport(const Simulation& simulation, const Destination& to)
        : simulation_(simulation), to_(to), scan_(simulation.start(), simulation.backend()) {}

    Texts files(const Texts& /*channels*/) const override {
        return {"scan.csv", "scan-gates.csv", scan_.kind() == ScanKind::b ? "sizing.csv" : picture_name(scan_)};
    }
    Study* study() override { return &scan_; }
    void write_study() override { write_scan(scan_, row_stride(simulation_), to_.folder); }

private:
    const Simulation& simulation_;
    const Destination& to_;
    Scan scan_;
};

}  // namespace

std::unique_ptr<RunReport> scan_report(const Simulation& simulation, const Destination& to) {
    return std::make_unique<ScanReport>(simulation, to);
}

}  // namespace wt
