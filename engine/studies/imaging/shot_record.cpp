#include "engine/studies/imaging/shot_record.hpp"

#include <numbers>

#include "engine/scene/easing.hpp"
#include "engine/studies/imaging/survey_plan.hpp"

namespace wt {

namespace {

double straight_time(const Model& model, Point from, Point to) {
    constexpr int pieces = 16;
    double slowness = 0;
    for (int i = 0; i < pieces; ++i) slowness += 1 / model.horizontal_speed(between(from, to, (i + 0.5) / pieces));
    return (to - from).length() * slowness / pieces;
}

// Two for a wavelet with a mean, and one if only its integral has a mean.
int derivatives_for(const Wavelet& wavelet) {
    constexpr int pieces = 512;
    const double lead = wavelet.lead(), first = wavelet.integral(-lead), frequency = wavelet.frequency();
    if (std::abs(wavelet.integral(lead) - first) * frequency > 0.02) return 2;
    double area = 0;
    for (int i = 0; i < pieces; ++i)
        area += (wavelet.integral(lead * (2 * (i + 0.5) / pieces - 1)) - first) * 2 * lead / pieces;
    return std::abs(area) * frequency * frequency > 0.02 ? 1 : 0;
}

}  // namespace

std::vector<float> without_tail(std::vector<float> rows, std::size_t width, double interval, const Wavelet& wavelet) {
    const auto factor = static_cast<float>(1 / (4 * std::numbers::pi * wavelet.frequency() * interval));
    for (int left = derivatives_for(wavelet); left > 0; --left) {
        std::vector<float> slopes(rows.size());
        for (std::size_t i = width; i + width < rows.size(); ++i)
            slopes[i] = factor * (rows[i + width] - rows[i - width]);
        rows = std::move(slopes);
    }
    return rows;
}

ShotRecord::ShotRecord(const Simulation& simulation)
    : wavelet_(shot_source(simulation)), rows_(simulation.channels().size()) {
    const Record& source = shot_source(simulation);

    constexpr double samples_a_period = 8;
    stride_ = std::max<std::int64_t>(
        1, std::llround(1 / (samples_a_period * wavelet_.highest_frequency() * simulation.time_step())));
    interval_ = static_cast<double>(stride_) * simulation.time_step();

    amplitude_ = source[key::source::amplitude];
    // An echo that comes soon after the direct wave has met its reflector at a wide angle. It is stretched and turned
    // in phase, and would smear the image. These times keep those of under 42° whole, and drop those of over 56°.
    const Points places = places_of_shot(simulation.model());
    const double end_of_pulse = delay_of(source) + wavelet_.lead();
    for (const Channel& channel : simulation.channels()) {
        const Point nearest = std::ranges::min(places, {}, [&](Point place) { return (place - channel.at).length(); });
        const double travel = straight_time(simulation.model(), nearest, channel.at);
        openings_.push_back({end_of_pulse + 1.2 * travel, end_of_pulse + 1.5 * travel + 1 / wavelet_.frequency()});
    }
}

void ShotRecord::operator()(std::int64_t step, std::span<const float> row) {
    if (step % stride_ == 0) rows_.insert(rows_.end(), row.begin(), row.end());
}

void ShotRecord::append_echoes(std::vector<float>& traces, int steps, double time_step) const {
    const std::size_t receivers = openings_.size(), last = rows_.size() / receivers - 1;
    const std::vector<float> rows = without_tail(rows_, receivers, interval_, wavelet_);
    const double end = static_cast<double>(last) * interval_, gain = amplitude_ != 0 ? 1 / amplitude_ : 0;
    for (int step = 0; step < steps; ++step) {
        const double time = step * time_step, place = std::min(time, end) / interval_;
        const auto row = static_cast<std::size_t>(place), next = std::min(row + 1, last);
        for (std::size_t i = 0; i < receivers; ++i) {
            const double value =
                std::lerp(rows[row * receivers + i], rows[next * receivers + i], place - std::floor(place));
            const auto [from, to] = openings_[i];
            const double kept =
                eased(std::min((time - from) / (to - from), (end - time) * wavelet_.frequency()), Ease::smooth);
            traces.push_back(static_cast<float>(gain * kept * value));
        }
    }
}

}  // namespace wt
