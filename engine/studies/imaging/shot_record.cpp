#include "engine/studies/imaging/shot_record.hpp"

#include "engine/model/wavelet.hpp"
#include "engine/scene/easing.hpp"
#include "engine/studies/imaging/survey_plan.hpp"

namespace wt {

ShotRecord::ShotRecord(const Simulation& simulation) : rows_(simulation.channels().size()) {
    const Record& source = shot_source(simulation);
    const Wavelet wavelet(source);
    constexpr double samples_a_period = 8;
    stride_ = std::max<std::int64_t>(
        1, std::llround(1 / (samples_a_period * wavelet.highest_frequency() * simulation.time_step())));
    interval_ = static_cast<double>(stride_) * simulation.time_step();
    period_ = 1 / wavelet.frequency();
    amplitude_ = source[key::source::amplitude];
    Record survey = simulation.now().survey();
    survey.set(key::survey::mute, true).set(key::survey::mute_margin, 0.0);
    for (const TimeSpan& direct : mutes_of(simulation.channels(), simulation.model(), survey))
        direct_ends_.push_back(direct.to);
}

void ShotRecord::operator()(std::int64_t step, std::span<const float> row) {
    if (step % stride_ == 0) rows_.insert(rows_.end(), row.begin(), row.end());
}

void ShotRecord::append_echoes(std::vector<float>& traces, int steps, double time_step) const {
    const std::size_t receivers = direct_ends_.size(), last = rows_.size() / receivers - 1;
    const double end = static_cast<double>(last) * interval_, gain = amplitude_ != 0 ? 1 / amplitude_ : 0;
    for (int step = 0; step < steps; ++step) {
        const double time = step * time_step, place = std::min(time, end) / interval_;
        const auto row = static_cast<std::size_t>(place), next = std::min(row + 1, last);
        for (std::size_t i = 0; i < receivers; ++i) {
            const double value =
                std::lerp(rows_[row * receivers + i], rows_[next * receivers + i], place - std::floor(place));
            const double kept = eased(std::min(time - direct_ends_[i], end - time) / period_, Ease::smooth);
            traces.push_back(static_cast<float>(gain * kept * value));
        }
    }
}

}  // namespace wt
