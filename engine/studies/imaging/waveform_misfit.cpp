#include "engine/studies/imaging/waveform_misfit.hpp"

#include "engine/model/wavelet.hpp"
#include "engine/scene/easing.hpp"
#include "kernels/mpi.hpp"

namespace wt {
namespace {

Wavelet ricker_of(const Simulation& simulation, double frequency) {
    Record source(simulation.start().schema().section("source"));
    return Wavelet(source.set(key::source::frequency, frequency).set(key::source::wavelet, std::string("ricker")));
}

SurveyPlan::Needs needs_to_invert(const Simulation& simulation, double fastest) {
    const Wavelet last = ricker_of(simulation, shot_source(simulation)[key::source::frequency]);
    return {fastest, last.frequency(), last.highest_frequency(), simulation.start().duration()};
}

struct Total {
    double value = 0;
    void merge(const Total& other) { value += other.value; }
};

}  // namespace

WaveformMisfit::WaveformMisfit(const Simulation& simulation, double fastest)
    : simulation_(simulation),
      plan_(simulation, needs_to_invert(simulation, fastest)),
      propagator_(plan_.make_propagator(simulation)) {}

void WaveformMisfit::observe(const std::vector<float>& speeds, double frequency) {
    const Wavelet wavelet = ricker_of(simulation_, frequency);
    const int steps = plan_.size().steps;
    const double end = (steps - 1) * plan_.time_step();
    std::vector<float> signal, weights;
    for (int step = 0; step < steps; ++step) {
        const double time = step * plan_.time_step();
        signal.push_back(static_cast<float>(wavelet.value(time - wavelet.lead())));
        // A record that broke off would send back frequencies that the snapshots lack.
        weights.push_back(static_cast<float>(eased(2 * (end - time) * frequency, Ease::smooth)));
    }
    propagator_->set_wavelet(signal);
    propagator_->set_weights(weights);
    begin(speeds, true);
}

void WaveformMisfit::evaluate(std::vector<float> speeds) {
    speeds_ = std::move(speeds);
    misfit_ = 0;
    propagator_->clear_correlation();
    begin(speeds_, false);
}

void WaveformMisfit::begin(const std::vector<float>& speeds, bool is_observing) {
    propagator_->set_speeds(plan_.in_cells_a_step(speeds));
    is_observing_ = is_observing;
    step_ = 0;
}

void WaveformMisfit::advance(std::int64_t steps) {
    const int length = plan_.size().steps;
    for (const std::int64_t end = step_ + steps; step_ < end;) {
        const auto number = static_cast<int>(step_ / length), done = static_cast<int>(step_ % length);
        const Pass pass = is_observing_ ? Pass::observe : number % 2 == 0 ? Pass::compare : Pass::correlate;
        const auto [first, count] = plan_.batch(number / passes_each());
        if (done == 0) propagator_->begin(pass, first, count);
        const auto taken = static_cast<int>(std::min<std::int64_t>(end - step_, length - done));
        propagator_->advance(taken);
        step_ += taken;
        if (pass != Pass::compare || done + taken < length) continue;
        for (const double own : propagator_->misfits()) misfit_ += own;
    }
}

// With k = (v dt / dx)², the misfit's derivative is 2 / (k v) times the sum over all steps of the acceleration times
// the backward field. A speed at the edge of the model also answers for the absorber beyond it.
WaveformMisfit::Result WaveformMisfit::result() {
    const Correlation sums = propagator_->correlation();
    const std::vector<float> courant = plan_.in_cells_a_step(speeds_);
    Result result{mpi::merged(Total{misfit_}).value, std::vector<float>(speeds_.size()),
                  std::vector<float>(speeds_.size())};
    for_each_active_cell(plan_.size().lattice, [&](std::ptrdiff_t cell, std::size_t i) {
        const float factor = 2.0F * static_cast<float>(plan_.size().stride) / (courant[i] * courant[i] * speeds_[i]);
        result.gradient[i] += factor * sums.product[cell];
        result.illumination[i] += sums.illumination[cell];
    });
    mpi::sum(result.gradient);
    mpi::sum(result.illumination);
    return result;
}

}  // namespace wt
