#include "engine/output/export.hpp"

#include <fmt/format.h>

#include "engine/files/csv.hpp"
#include "engine/files/geographic.hpp"
#include "engine/output/arrays.hpp"
#include "engine/output/gathers.hpp"
#include "engine/run/batch.hpp"
#include "engine/run/muted_traces.hpp"

namespace wt {
namespace {

void write_shot(const Player& player, int shot, const Destination& to, const std::string& stem) {
    const MutedTraces muted(player, shot);
    const Traces& traces = muted.traces();
    if (traces.channels().empty()) return;
    std::vector<std::string> names(traces.channels().size());
    std::ranges::transform(traces.channels(), names.begin(), &Channel::name);
    Gather gather{traces.channels(), shot, traces.time_of(traces.first_row()), traces.interval()};
    TraceCsv csv(to.file(stem, ".csv"), names);
    for (std::int64_t row = traces.first_row(); row < traces.end_row(); ++row) {
        for (std::size_t i = 0; i < names.size(); ++i) gather.values.push_back(muted.at(i, row));
        csv.write_row(traces.time_of(row), std::span(gather.values).last(names.size()));
    }
    csv.commit();
    const Simulation& simulation = player.simulation();
    write_gather(gather, simulation.stage().with(placed_for_shot(simulation.now(), shot), false), to, stem);
}

}  // namespace

void export_run(const Player& player, const Destination& to) {
    const Simulation& simulation = player.simulation();
    const int shots = simulation.now().survey()[key::survey::shots];
    if (to.wants("geotiff") && simulation.grid().is_geographic()) require_gdal({});
    std::filesystem::create_directories(shots > 1 ? to.folder / "gathers" : to.folder);
    write_scene_beside(player.performance(), to.folder);
    write_shot(player, simulation.shot(), to, "traces");
    for (int shot = 0; shot < shots && shots > 1; ++shot) write_shot(player, shot, to, gather_stem(shot));
    write_snapshot(simulation, to, "snapshot");
    write_shown_map(simulation, to);
    simulation.physics().write_end(simulation, to);
    write_model(simulation, to);
}

}  // namespace wt
