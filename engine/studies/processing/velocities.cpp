#include "engine/studies/processing/velocities.hpp"

#include "engine/base/spectrum.hpp"

namespace wt {

Velocities::Velocities(Points picks) {
    std::ranges::stable_sort(picks, {}, &Point::x);
    Pick above;
    for (const Point pick : picks) {
        const double time = pick.x, speed = pick.z, span = time - above.time;
        if (span <= 0) continue;
        const double interval_speed =
            std::sqrt(std::max(speed * speed * time - above.speed * above.speed * above.time, 0.0) / span);
        above = picks_.emplace_back(Pick{time, speed, interval_speed, above.depth + interval_speed * span / 2});
    }
}

Velocities Velocities::of_layers(std::span<const float> speeds, double thickness) {
    Points picks;
    double time = 0, sum = 0;
    for (const float speed : speeds) {
        time += 2 * thickness / speed;
        sum += 2 * thickness * speed;
        picks.push_back({time, std::sqrt(sum / time)});
    }
    return Velocities(std::move(picks));
}

double Velocities::rms_speed(double time) const {
    const auto below = std::ranges::lower_bound(picks_, time, {}, &Pick::time);
    if (below == picks_.begin()) return below->speed;
    const Pick& above = *(below - 1);
    if (below == picks_.end()) return above.speed;
    return std::sqrt(std::lerp(above.speed * above.speed * above.time, below->speed * below->speed * below->time,
                               (time - above.time) / (below->time - above.time)) /
                     time);
}

double Velocities::time_at(double depth) const {
    const auto below = std::ranges::lower_bound(picks_, depth, {}, &Pick::depth);
    if (below == picks_.end()) return picks_.back().time + 2 * (depth - picks_.back().depth) / picks_.back().speed;
    return below->time - 2 * (below->depth - depth) / below->interval_speed;
}

Moveout::Moveout(const Velocities& velocities, const Sampling& times, double most_stretch)
    : speeds_(times.count), most_stretch_(most_stretch) {
    for (std::size_t i = 0; i < times.count; ++i) speeds_[i] = velocities.rms_speed(times[i]);
}

void Moveout::correct(const Ensemble& ensemble, std::size_t index, std::span<float> corrected) const {
    constexpr double fading = 0.2;  // the last share of the stretch that is allowed
    const double offset = ensemble.headers[index].offset();
    for (std::size_t i = 0; i < corrected.size(); ++i) {
        const double vertical = ensemble.times[i], time = reflection_time(vertical, offset, speeds_[i]);
        const double room = vertical > 0 ? (1 - (time / vertical - 1) / most_stretch_) / fading : 0;
        corrected[i] = room > 0 ? ensemble.at(index, time) : 0;
        if (room > 0 && room < 1) corrected[i] *= static_cast<float>(fade_in(room));
    }
}

Ensemble Moveout::corrected(const Ensemble& ensemble) const {
    Ensemble flat = ensemble;
    for (std::size_t i = 0; i < ensemble.size(); ++i) correct(ensemble, i, flat.trace(i));
    return flat;
}

}  // namespace wt
