#include "engine/studies/imaging/inversion.hpp"

#include <numeric>

#include "engine/scene/imaging_keys.hpp"
#include "engine/studies/imaging/working_model.hpp"

namespace wt {
namespace {

// They bound the time step too.
Descent::Limits limits_for(const std::vector<float>& truth, const std::vector<float>& start) {
    return {.low = 0.8F * std::min(std::ranges::min(truth), std::ranges::min(start)),
            .high = 1.1F * std::max(std::ranges::max(truth), std::ranges::max(start)),
            .first_change = 0.03F,
            .most_change = 0.25F};
}

// Each is less than an octave above the last, so that what one leaves is within half a period of the next.
std::vector<Inversion::Band> bands_of(const Model& model) {
    const double last = model.scene().sources().front()[key::source::frequency], first = lowest_band(model);
    const int iterations = model.scene().table("imaging")[key::imaging::iterations];
    const int count = std::min(iterations, 1 + static_cast<int>(std::ceil(std::log(last / first) / std::log(1.8))));
    std::vector<Inversion::Band> bands;
    for (int i = 0; i < count; ++i) {
        const double between = rounded(first * std::pow(last / first, i / std::max(count - 1.0, 1.0)), 2);
        bands.push_back({i == 0 ? first : i + 1 == count ? last : between, (iterations + count - 1 - i) / count});
    }
    return bands;
}

// The inverse of the pseudo-Hessian's diagonal. Deep cells are dimly lit, and a change of speed
// matters less where that is high; both would hold them back.
std::vector<float> scaling_for(std::vector<float> illumination, const std::vector<float>& speeds) {
    const double total = std::accumulate(illumination.begin(), illumination.end(), std::numeric_limits<double>::min());
    const double mean = total / static_cast<double>(speeds.size()), fastest = std::ranges::max(speeds);
    for (std::size_t i = 0; i < speeds.size(); ++i)
        illumination[i] = static_cast<float>(std::pow(speeds[i] / fastest, 6) / (illumination[i] / mean + 0.01));
    return illumination;
}

}  // namespace

double lowest_band(const Model& model) {
    const Scene& scene = model.scene();
    // A pulse of a longer period would hardly be over when the record ends.
    const double asked =
        std::max(scene.table("imaging").value_or(key::imaging::lowest, rounded(8 / scene.duration(), 2)),
                 rounded(3 / scene.duration(), 2));
    return scene.sources().empty() ? asked : std::min(asked, scene.sources().front()[key::source::frequency]);
}

Inversion::Inversion(const Scene& scene, Backend backend)
    : Study(0),
      simulation_(imaged_scene(scene), backend),
      truth_(true_speeds(simulation_)),
      start_(working_speeds(simulation_)),
      limits_(limits_for(truth_, start_)),
      descent_(start_, limits_),
      misfit_(simulation_, limits_.high),
      bands_(bands_of(simulation_.model())) {
    set_runs(2 * static_cast<int>(bands_.size()) + scene.table("imaging")[key::imaging::iterations]);
    begin_band();
}

void Inversion::begin_band() {
    descent_ = Descent(descent_.best(), limits_);
    runs_in_band_ = 0;
    misfit_.observe(truth_, band().frequency);
}

void Inversion::begin_next_run() {
    if (runs_in_band_ < band().iterations + 2) return misfit_.evaluate(descent_.trial());
    ++band_;
    begin_band();
}

void Inversion::end_run() {
    if (runs_in_band_++ == 0) return;
    auto [misfit, gradient, illumination] = misfit_.result();
    const bool is_start = runs_in_band_ == 2;
    if (is_start) {
        first_misfit_ = std::max(misfit, std::numeric_limits<double>::min());
        scaling_ = scaling_for(std::move(illumination), speeds());
    }
    gradient_.resize(gradient.size());
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        gradient[i] = static_cast<float>(gradient[i] / first_misfit_);
        gradient_[i] = gradient[i] * scaling_[i];
    }
    is_start ? descent_.begin(misfit / first_misfit_, std::move(gradient), scaling_)
             : descent_.take(misfit / first_misfit_, std::move(gradient));
    note_standing(iterations_done() + (is_start ? 0 : 1));
}

void Inversion::note_standing(int iteration) {
    double squares = 0;
    for (std::size_t i = 0; i < truth_.size(); ++i) squares += std::pow(speeds()[i] - truth_[i], 2);
    history_.push_back({iteration, band().frequency, descent_.least_misfit(),
                        std::sqrt(squares / static_cast<double>(truth_.size()))});
}

}  // namespace wt
