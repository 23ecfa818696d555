#include "engine/studies/imaging/migration.hpp"

#include "engine/model/wavelet.hpp"
#include "engine/studies/imaging/working_model.hpp"
#include "kernels/mpi.hpp"

namespace wt {
namespace {

SurveyPlan::Needs needs_to_migrate(const Simulation& simulation, const std::vector<float>& speeds, int most_at_once) {
    const Wavelet wavelet(shot_source(simulation));
    return {std::ranges::max(speeds), wavelet.frequency(), wavelet.highest_frequency(), simulation.start().duration(),
            most_at_once};
}

std::vector<float> integrated_wavelet(const Record& source, const SurveyPlan& plan) {
    const Wavelet wavelet(source);
    const double dt = plan.time_step(), delay = delay_of(source);
    std::vector<float> signal(plan.size().steps);
    for (int step = 0; step < plan.size().steps; ++step)
        signal[step] = static_cast<float>((wavelet.integral(step * dt - delay) - wavelet.integral(-wavelet.lead())) *
                                          wavelet.frequency());
    return without_tail(std::move(signal), 1, dt, wavelet);
}

}  // namespace

Migration::Migration(const Scene& scene, Backend backend, Records records, int most_at_once)
    : Study(0),
      simulation_(imaged_scene(scene), backend),
      speeds_(working_speeds(simulation_)),
      plan_(simulation_, needs_to_migrate(simulation_, speeds_, most_at_once)),
      propagator_(plan_.make_propagator(simulation_)),
      records_(std::move(records)) {
    propagator_->set_wavelet(integrated_wavelet(shot_source(simulation_), plan_));
    propagator_->set_speeds(plan_.in_cells_a_step(speeds_));
    list_tasks();
    begin_next_run();
}

void Migration::list_tasks() {
    for (int number = 0; number < plan_.batches(); ++number) {
        const SurveyPlan::Batch shots = plan_.batch(number);
        for (int shot = std::max(shots.first, static_cast<int>(records_.size())); shot < shots.first + shots.count;
             ++shot)
            tasks_.push_back({Stage::recording, {shot, 1}});
        tasks_.insert(tasks_.end(), {{Stage::forward, shots}, {Stage::backward, shots}});
    }
    set_runs(static_cast<int>(tasks_.size()));
}

std::int64_t Migration::step() const { return stage() == Stage::recording ? simulation_.step() : propagator_->step(); }

std::int64_t Migration::last_step() const {
    return stage() == Stage::recording ? step_at(simulation_.start().duration(), simulation_.time_step())
                                       : plan_.size().steps;
}

double Migration::time() const {
    return static_cast<double>(stage() == Stage::forward ? step() : last_step() - step()) * plan_.time_step();
}

void Migration::begin_next_run() {
    const auto [first, count] = batch();
    if (stage() == Stage::recording) {
        simulation_.restart(plan_.shot(first));
        recording_.emplace(simulation_);
        return;
    }
    if (stage() == Stage::backward) {
        std::vector<float> traces;
        traces.reserve(count * plan_.size().samples());
        for (int shot = first; shot < first + count; ++shot)
            records_[shot]->append_echoes(traces, plan_.size().steps, plan_.time_step());
        propagator_->set_traces(traces);
    }
    propagator_->begin(stage() == Stage::forward ? Pass::illuminate : Pass::correlate, first, count);
}

void Migration::take_steps(std::int64_t steps) {
    if (stage() != Stage::recording) return propagator_->advance(static_cast<int>(steps));
    simulation_.advance(steps, std::ref(*recording_));
    if (const auto cause = simulation_.runaway()) throw std::runtime_error(*cause);
}

void Migration::end_run() {
    if (!recording_) return;
    records_.push_back(std::make_shared<const ShotRecord>(*std::exchange(recording_, std::nullopt)));
    simulation_.restart(simulation_.shot());  // so that it shows the bare ground meanwhile
}

std::vector<float> Migration::source_field() const {
    if (is_done() || stage() == Stage::recording) return {};
    return plan_.cropped(stage() == Stage::forward ? propagator_->field() : propagator_->snapshot());
}

std::vector<float> Migration::receiver_field() const {
    return !is_done() && stage() == Stage::backward ? plan_.cropped(propagator_->field()) : std::vector<float>{};
}

// Echoes are carried back by their derivative, and a source is driven by its wavelet. Here both are integrated once,
// which the Laplacian undoes as it removes the haze of waves that run side by side.
std::vector<float> Migration::image() {
    auto [product, illumination] = propagator_->correlation();
    mpi::sum(product);
    mpi::sum(illumination);
    const Lattice& lattice = plan_.size().lattice;
    double mean = 0;
    for (const float light : illumination) mean += light / static_cast<double>(lattice.active.area());
    const auto least = static_cast<float>(0.05 * mean) + std::numeric_limits<float>::min();

    std::vector<float> image;
    image.reserve(speeds_.size());
    for (int z = lattice.model.z0; z < lattice.model.z1; ++z) {
        for (int x = lattice.model.x0; x < lattice.model.x1; ++x) {
            const std::ptrdiff_t i = lattice.index(x, z);
            const float curvature = product[i - 1] + product[i + 1] + product[i - lattice.pitch] +
                                    product[i + lattice.pitch] - 4 * product[i];
            const float speed = speeds_[image.size()];
            image.push_back(speed * speed * curvature / (illumination[i] + least));
        }
    }
    return image;
}

}  // namespace wt
