#include "engine/sim/scaled_solver.hpp"

#include <algorithm>
#include <cmath>

namespace wt {

void ScaledSolver::expect(double amplitude) {
    const bool is_usual = amplitude == 0 || (amplitude > 1e-12 && amplitude < 1e12);
    unit_ = is_usual ? 1 : std::ldexp(1.0F, std::clamp(std::ilogb(amplitude), -120, 120));
}

void ScaledSolver::set_map(MapRule rule) {
    rule.threshold /= unit_;
    solver_->set_map(rule);
}

void ScaledSolver::advance(const Drive& drive, std::span<float> traces) {
    if (unit_ == 1) return solver_->advance(drive, traces);
    solver_->advance({drive.steps, drive.columns, drive.taps, in_units(drive.signals), drive.first, drive.meanwhile},
                     traces);
    for (float& value : traces) value *= unit_;
}

float ScaledSolver::largest(Observable observable) const {
    float value = 0;
    scaled(observable, {}).put(value, solver_->largest(observable));
    return value;
}

std::vector<float> ScaledSolver::in_units(std::span<const float> values) const {
    std::vector<float> result(values.begin(), values.end());
    for (float& value : result) value /= unit_;
    return result;
}

Crop ScaledSolver::scaled(Observable observable, Crop crop) const {
    using enum Observable::Kind;
    // The map with gaps holds times.
    const bool is_of_wave = observable.kind != property && observable.kind != mask && !observable.has_gaps;
    crop.takes_root = observable.is_root;
    crop.scale = is_of_wave ? unit_ : 1;
    return crop;
}

}  // namespace wt
