#include "engine/studies/stacking.hpp"

#include <fmt/format.h>

#include "engine/files/npy.hpp"
#include "engine/scene/imaging_keys.hpp"
#include "engine/studies/imaging/working_model.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/processing/lone_shot.hpp"

namespace wt {
namespace {

// The window shows such picks for what they are, but a file of depths could not.
void check_picked_speeds(const Record& settings) {
    if (settings.has(key::processing::nmo) || !settings.has(key::processing::speeds)) return;
    const Velocities velocities(settings[key::processing::speeds]);
    for (const Velocities::Pick& pick : velocities.picks()) {
        if (pick.interval_speed > 0) continue;
        throw InputError(
            settings.origin(key::processing::speeds),
            fmt::format("the RMS speed falls to {} at {}, more steeply than any layer could make it",
                        format_quantity(pick.speed, Unit::speed), format_quantity(pick.time, Unit::second)));
    }
}

void write_as_rows(const Ensemble& section, const std::filesystem::path& path) {
    std::vector<float> values;
    values.reserve(section.values.size());
    for (std::size_t row = 0; row < section.times.count; ++row) {
        for (std::size_t i = 0; i < section.size(); ++i) values.push_back(section.trace(i)[row]);
    }
    write_npy(path, values, static_cast<int>(section.times.count), static_cast<int>(section.size()));
}

}  // namespace

VelocityField stacking_velocities(const Simulation& simulation, double datum) {
    const Record& settings = processing_of(simulation.now());
    if (settings.has(key::processing::nmo) || settings.has(key::processing::speeds)) {
        Velocities everywhere = settings.has(key::processing::nmo) ? Velocities(settings[key::processing::nmo])
                                                                   : Velocities(settings[key::processing::speeds]);
        return [everywhere = std::move(everywhere)](double /*midpoint*/) { return everywhere; };
    }
    const auto speeds = std::make_shared<const std::vector<float>>(
        simulation.now().records("imaging").empty() ? true_speeds(simulation) : working_speeds(simulation));
    const auto usual = static_cast<float>(background_speed(simulation.now()));
    return [speeds, usual, datum, grid = simulation.grid()](double midpoint) {
        const Rect top = grid.cell_at({midpoint, datum});
        std::vector<float> column;
        for (int z = top.z0; z < grid.nz(); ++z) {
            const float speed = (*speeds)[static_cast<std::size_t>(z) * grid.nx() + top.x0];
            column.push_back(speed > 0 ? speed : usual);  // empty space has none
        }
        return Velocities::of_layers(column, grid.spacing);
    };
}

LineOutput::LineOutput(const Simulation& simulation, const Destination& to) : to_(to), writer_(simulation.model(), to) {
    const Scene& scene = simulation.start();
    if (imaging_kind(scene) != ImagingKind::stack) return;
    check_lone_shot(scene);
    check_picked_speeds(processing_of(scene));
    line_.emplace(simulation.model());
    stack_.emplace(*line_, scene, stacking_velocities(simulation, line_->datum()));
}

Texts LineOutput::files(const Texts& channels) const {
    Texts files = writer_.files(channels);
    if (!stack_) return files;
    add_files(files, picture_files(line_->model().grid(), to_, "image"));
    files.emplace_back("stack.npy");
    if (to_.wants("segy")) files.emplace_back("stack.sgy");
    return files;
}

void LineOutput::add(const Gather& gather) {
    writer_.add(gather);
    if (stack_)
        stack_->add(
            prepared(line_->shot_of(rows_of(gather), gather.channels, gather.shot), *line_, line_->model().scene()));
}

void LineOutput::commit() {
    writer_.commit();
    if (!stack_) return;
    const Model& model = line_->model();
    const Ensemble section = stack_->in_time();
    write_picture(model.grid(), stack_->image(model.grid()), "", to_, "image");
    write_as_rows(section, to_.folder / "stack.npy");
    if (to_.wants("segy")) write_section(section, model.scene(), to_.folder / "stack.sgy");
}

}  // namespace wt
