#include "engine/sim/time_step.hpp"

#include <fmt/format.h>

#include "engine/model/event_validator.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

// Leaves room for a slider to raise the speed by an eighth before the step must be halved.
constexpr double headroom = 0.8;

double suited_step(const Model& model, const MediumStats& stats, double tuned) {
    return std::min(headroom * stable_step(stats, model.grid()), accurate_step(model, stats, tuned));
}

double checked_step(const Model& model, const MediumStats& stats) {
    const Record &top = model.scene().top(), &output = model.scene().table("output");
    const double step = top[key::top::time_step], limit = stable_step(stats, model.grid());
    if (step > limit) {
        throw InputError(
            top.origin(key::top::time_step),
            fmt::format(
                "a time_step of {} is unstable: this grid and medium allow up to {}. Leave it out to have one chosen",
                format_quantity(step, Unit::second), format_quantity(rounded_down(limit, 4), Unit::second)));
    }
    const double steps = output.value_or(key::output::interval, step) / step;
    if (std::abs(steps - std::round(steps)) > 1e-6 * steps) {
        throw InputError(output.origin(key::output::interval),
                         fmt::format("interval must be a whole number of time steps, not {}", format_number(steps)));
    }
    return step;
}

}  // namespace

MediumStats paint_checked(Solver& solver, const Model& model) {
    const MediumStats stats = solver.paint(model.painting());
    model.physics().medium().check(model, stats);
    return stats;
}

double stable_step(const MediumStats& stats, const Grid& grid) {
    // A tank that is all wall has no limit of its own.
    return grid.cell_metres() / (stats.limiting_speed > 0 ? stats.limiting_speed : 2 * stats.high[0]);
}

double plan_time_step(const Model& model, Solver& solver) {
    const Scene& scene = model.given_scene();
    const MediumStats stats = paint_checked(solver, model);
    if (scene.top().has(key::top::time_step)) return checked_step(model, stats);

    const double tuned = tuned_frequency(model, stats);
    double step = suited_step(model, stats, tuned);
    Model later = model;
    EventValidator validator(scene);
    for (const Event& event : scene.events) {
        later = later.with(validator.play(event.edits), true);
        // A part of a scene may be an impossible medium by itself. If the whole is faster, the run will split its step.
        const MediumStats own = validator.is_whole() ? paint_checked(solver, later) : solver.paint(later.painting());
        step = std::min(step, suited_step(later, own, tuned));
    }
    const Record& output = scene.table("output");
    if (!output.has(key::output::interval)) return rounded_down(step, 2);
    return output[key::output::interval] / std::ceil(output[key::output::interval] / step);
}

std::optional<Scene> at_stable_order(const Model& model, Solver& solver) {
    Scene scene = model.given_scene();
    if (model.grid().order <= 2 || scene.grid().has(key::grid::order) || !scene.top().has(key::top::time_step) ||
        scene.top()[key::top::time_step] <= stable_step(paint_checked(solver, model), model.grid()))
        return std::nullopt;
    scene.records_to_edit("grid").front().set(key::grid::order, 2.0);
    return scene;
}

void forget_time_step(Scene& scene) { scene.records_to_edit("").front().unset(key::top::time_step); }

}  // namespace wt
