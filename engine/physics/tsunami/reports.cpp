#include "engine/physics/tsunami/reports.hpp"

#include <fmt/format.h>

#include "engine/files/csv.hpp"
#include "engine/files/geographic.hpp"
#include "engine/physics/tsunami/box_recorder.hpp"
#include "engine/physics/tsunami/gauges.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/simulate.hpp"

namespace wt {
namespace {

// Blank on land.
GeoGrid map_of(const Simulation& simulation, Observable observable) {
    GeoGrid map = on_the_map(simulation.grid(), simulation.read(observable));
    const std::vector<float> land = simulation.read({Observable::Kind::mask});
    for (std::size_t i = 0; i < land.size(); ++i) map.values[i] = land[i] > 0 ? NAN : map.values[i];
    return map;
}

void write_map(const Simulation& simulation, const GeoGrid& map, const Destination& to, const std::string& stem) {
    write_surfer(to.file(stem, ".grd"), map, !simulation.now().table("output")[key::sea::text_grids]);
    if (to.wants("geotiff")) write_geotiff(to.file(stem, ".tif"), map);
}

Texts map_files(const Destination& to, const std::string& stem) {
    return to.wants("geotiff") ? Texts{stem + ".grd", stem + ".tif"} : Texts{stem + ".grd"};
}

std::string gauge_row(const Simulation& simulation, const Channel& gauge, bool shoals, const GeoGrid& highest,
                      const GeoGrid& arrival) {
    const std::string start = fmt::format(
        "{},{:.8g},{:.8g}", as_text_field(gauge.name.substr(0, gauge.name.rfind('.'))), gauge.at.x, gauge.at.z);
    const auto node = snap_to_water(simulation.model(), gauge);
    if (!node) return start + ",,,,,,,\n";
    const float time = arrival.at(node->x, node->z), peak = highest.at(node->x, node->z);
    return fmt::format("{},{:.8g},{:.8g},{:.0f},{:.6g},{},{:.6g},{}\n", start,
                       gauge.at.x + std::remainder(node->at.x - gauge.at.x, 360), node->at.z, node->moved, node->depth,
                       std::isnan(time) ? "" : fmt::format("{:.7g}", time), peak,
                       shoals ? fmt::format("{:.6g}", peak * std::pow(node->depth, 0.25)) : "");
}

class OceanReport final : public RunReport {
public:
    OceanReport(const Simulation& simulation, const Destination& to) : simulation_(simulation), to_(to) {
        const Record& output = simulation.start().table("output");
        if (output.has(key::output::box))
            box_.emplace(simulation, output[key::output::box], steps_until(simulation, simulation.start().duration()),
                         output.origin(key::output::box));
    }

    Texts files(const Texts& /*channels*/) const override {
        Texts files = map_files(to_, "uplift");
        if (box_) files.emplace_back("ocean.npz");
        return files;
    }

    // With what the later patches will add.
    void write_start() override {
        GeoGrid total = map_of(simulation_, {});
        const Grid& grid = simulation_.grid();
        for (const Record& source : simulation_.model().scene().sources()) {
            const Uplift later = uplift_of(simulation_.model(), source, {simulation_.time_step() / 2, INFINITY});
            const Rect cells = later.cells.cut_to(grid.cells());
            for (int z = cells.z0; z < cells.z1; ++z) {
                for (int x = cells.x0; x < cells.x1; ++x)
                    total.values[static_cast<std::size_t>(z) * grid.nx() + x] +=
                        later.heights[static_cast<std::size_t>(z - later.cells.z0) * later.cells.width() +
                                      (x - later.cells.x0)];
            }
        }
        write_map(simulation_, total, to_, "uplift");
    }

    std::optional<std::int64_t> next_look() const override {
        return box_ ? std::optional(box_->next_step()) : std::nullopt;
    }
    void look() override {
        if (box_) box_->look_if_due(simulation_);
    }
    void write_first_shot() override {
        if (!box_) return;
        if (!box_->has_arrived()) to_.warning("the wave has not reached output.box by the end; lengthen the duration");
        write_ocean_record(to_.file("ocean", ".npz"), std::move(*box_).finish());
    }

private:
    const Simulation& simulation_;
    const Destination& to_;
    std::optional<BoxRecorder> box_;
};

class TsunamiReports final : public Reports {
public:
    std::unique_ptr<RunReport> follow(const Simulation& simulation, const Destination& to) const override {
        return std::make_unique<OceanReport>(simulation, to);
    }

    Texts end_files(const Grid& /*grid*/, const Destination& to) const override {
        Texts files{"gauges.csv"};
        for (const char* stem : {"highest", "arrival"}) add_files(files, map_files(to, stem));
        return files;
    }

    void write_end(const Simulation& simulation, const Destination& to) const override {
        GeoGrid highest = map_of(simulation, {Observable::Kind::map, 0}),
                arrival = map_of(simulation, {Observable::Kind::map, 1});
        for (float& square : highest.values) square = std::sqrt(square);
        for (float& time : arrival.values) time = time > 0 ? time : NAN;
        write_map(simulation, highest, to, "highest");
        write_map(simulation, arrival, to, "arrival");

        std::string table =
            "gauge,longitude,latitude,node_longitude,node_latitude,moved,depth,arrival,peak,peak_by_greens_law\n";
        const std::vector<Channel>& channels = simulation.channels();
        for (std::size_t i = 0; i < channels.size(); ++i) {
            const bool shoals = i + 1 < channels.size() && channels[i + 1].field == Channel::coast;
            if (channels[i].field != Channel::coast)
                table += gauge_row(simulation, channels[i], shoals, highest, arrival);
        }
        write_file(to.file("gauges", ".csv"), table);
    }

    Texts file_patterns() const override {
        return {R"((uplift|highest|arrival)\.(grd|tif))", R"(gauges\.csv)", R"(traces-coast\.sgy)", R"(ocean\.npz)"};
    }
};

}  // namespace

const Reports& tsunami_reports() { return *part<TsunamiReports>(); }

}  // namespace wt
