#include "engine/sim/time_step.hpp"

#include <fmt/format.h>

#include "engine/model/physics.hpp"
#include "engine/model/event_validator.hpp"

namespace wt {
namespace {

// Leaves room for a slider to raise the speed by an eighth before the step must be halved.
constexpr double headroom = 0.8;

double suited_step(const Stage& stage, const Census& census) {
    const double stable = headroom * stable_step(census, stage.grid()),
                 steps = stage.physics().traits().steps_per_period;
    double step = stable;
    for (const Record& source : stage.scene().sources()) {
        if (steps > 0)
            step = std::min(step, 1 / (steps * stage.physics().highest_frequency(stage, source, census.slowest)));
    }
    return std::max(step, stable / 8);  // a source that asks for less is too high for the grid anyway
}

double checked_step(const Stage& stage, const Census& census) {
    const Record &top = stage.scene().top(), &output = stage.scene().table("output");
    const double step = top[key::top::time_step], limit = stable_step(census, stage.grid());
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

Census paint_checked(Solver& solver, const Stage& stage) {
    const Census census = solver.paint(stage.painting());
    stage.physics().check(stage, census);
    return census;
}

double stable_step(const Census& census, const Grid& grid) {
    // A tank that is all wall has no limit of its own.
    return grid.cell_metres() / (census.limiting_speed > 0 ? census.limiting_speed : 2 * census.high[0]);
}

double plan_time_step(const Stage& stage, Solver& solver) {
    const Scene& scene = stage.scene();
    const Census census = paint_checked(solver, stage);
    if (scene.top().has(key::top::time_step)) return checked_step(stage, census);

    double step = suited_step(stage, census);
    Stage later = stage;
    Rehearsal rehearsal(scene);
    for (const Event& event : scene.events) {
        later = later.with(rehearsal.play(event.edits), true);
        // A part of a scene may be an impossible medium by itself. If the whole is faster, the run will split its step.
        const Census own = rehearsal.is_whole() ? paint_checked(solver, later) : solver.paint(later.painting());
        step = std::min(step, suited_step(later, own));
    }
    const Record& output = scene.table("output");
    if (!output.has(key::output::interval)) return rounded_down(step, 2);
    return output[key::output::interval] / std::ceil(output[key::output::interval] / step);
}

}  // namespace wt
