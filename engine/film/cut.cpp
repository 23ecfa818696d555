#include "engine/film/cut.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/model/model.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/sim/scales.hpp"

namespace wt {
namespace {

// Holds that would take more of a film's given length are shortened.
constexpr double most_held = 0.9;

// 0 for one that does not repeat.
double period_of_source(const Record& source) {
    if (source.has(key::source::velocity) && source[key::source::velocity] != Point{}) return 0;
    if (key::source::has_wavelet(source) && Wavelet(source).is_continuous()) return 1 / source[key::source::frequency];
    return source.value_or(key::source::repeat, 0.0);
}

// Long enough for the waves to cross the model, and for their echoes to come back.
double settling_time(const Scene& scene) {
    const Grid grid = grid_of(scene);
    return std::max(scene.duration(), 2 * grid.size.length() * grid.metres() / background_speed(scene));
}

// The in and out points.
Range span_of(const Scene& scene, std::optional<double> seconds) {
    const Record& film = scene.film();
    const bool loops = film[key::film::loop], is_plain = scene.events.empty() && scene.cues().empty();
    const bool settles = loops && is_plain && !film.has(key::film::to) && never_stops(scene);
    const double from = film.value_or(key::film::from, settles ? settling_time(scene) : 0);
    const double length = settles && seconds                    ? *seconds * playback_of(scene)
                          : settles || from >= scene.duration() ? scene.duration()
                                                                : scene.duration() - from;
    const double to = film.value_or(key::film::to, from + length);
    const std::optional<double> period = loops ? period_of(scene) : std::nullopt;
    if (!period || *period > 2 * (to - from)) return {from, to};
    return {from, from + *period * std::max(1.0, std::round((to - from) / *period))};
}

// What the cues do at one time.
struct Turn {
    double hold = 0;
    std::vector<double> begun, ended;  // paces
};

std::map<double, Turn> turns_within(const Scene& scene, Range span) {
    std::map<double, Turn> turns{{span.low, {}}, {span.high, {}}};
    for (const Record& cue : scene.cues()) {
        const double time = cue[key::cue::time];
        if (cue[key::cue::kind] == CueKind::hold && time >= span.low && time <= span.high)
            turns[time].hold += cue[key::cue::seconds];
        if (cue[key::cue::kind] != CueKind::slow) continue;
        turns[std::clamp(time, span.low, span.high)].begun.push_back(cue[key::cue::pace]);
        turns[std::clamp(cue[key::cue::until], span.low, span.high)].ended.push_back(cue[key::cue::pace]);
    }
    return turns;
}

struct Stretch {
    double end, hold, weight;  // its hold follows it, and its weight is its length over its pace
};

// Where slow stretches overlap, the slowest counts.
std::vector<Stretch> stretches_within(const Scene& scene, Range span) {
    std::vector<Stretch> stretches;
    std::multiset<double> paces;
    double last = span.low;
    for (const auto& [time, turn] : turns_within(scene, span)) {
        stretches.push_back({time, turn.hold, (time - last) / (paces.empty() ? 1 : *paces.begin())});
        paces.insert(turn.begun.begin(), turn.begun.end());
        for (const double pace : turn.ended) paces.erase(paces.find(pace));
        last = time;
    }
    return stretches;
}

}  // namespace

std::optional<double> period_of(const Scene& scene) {
    if (!scene.events.empty() || scene.top().has(key::top::reverse)) return std::nullopt;
    const Model model(scene);
    std::set<double> periods;
    for (const Record& source : model.scene().sources()) periods.insert(period_of_source(source));
    if (periods.empty() || *periods.begin() == 0) return std::nullopt;
    constexpr int most_cycles = 200;
    for (int cycles = 1; cycles <= most_cycles; ++cycles) {
        const double common = cycles * *periods.rbegin();
        const auto fits = [&](double own) { return std::abs(std::remainder(common / own, 1)) < 1e-3; };
        if (std::ranges::all_of(periods, fits)) return common;
    }
    return std::nullopt;
}

Cut::Cut(const Scene& scene) {
    const Record& film = scene.film();
    const double share = film.has(key::film::sweep) ? 1.0 / film[key::film::runs] : 1;
    const std::optional<double> given =
        film.has(key::film::seconds) ? std::optional(share * film[key::film::seconds]) : std::nullopt;
    const Range span = span_of(scene, given);
    const std::vector<Stretch> stretches = stretches_within(scene, span);
    double weight = 0, held = 0;
    for (const Stretch& stretch : stretches) weight += stretch.weight, held += stretch.hold;
    const double kept = given && held > most_held * *given ? most_held * *given / held : 1;
    pace_ = given ? weight / (*given - kept * held) : playback_of(scene);

    knots_ = {{span.low, 0}};
    for (const Stretch& stretch : stretches) {
        if (stretch.weight > 0) {
            slowest_ = std::min(slowest_, (stretch.end - to()) / stretch.weight);
            knots_.push_back({stretch.end, seconds() + stretch.weight / pace_});
        }
        if (stretch.hold > 0) knots_.push_back({stretch.end, seconds() + kept * stretch.hold});
    }
    if (knots_.size() == 1)
        knots_.push_back({span.high, given.value_or(1)});  // too short a span to tell its ends apart
}

double Cut::time_at(double second) const {
    const auto after = std::ranges::upper_bound(knots_.begin() + 1, knots_.end() - 1, second, {}, &Knot::second);
    const Knot &a = after[-1], &b = *after;
    if (b.second == a.second) return b.time;
    return std::max(a.time + (b.time - a.time) * (second - a.second) / (b.second - a.second), 0.0);
}

double Cut::second_at(double time) const {
    if (time <= from()) return (time - from()) / pace_;
    if (time > to()) return seconds() + (time - to()) / pace_;
    const auto after = std::ranges::lower_bound(knots_, time, {}, &Knot::time);
    return std::lerp(after[-1].second, after->second, (time - after[-1].time) / (after->time - after[-1].time));
}

Range Cut::seconds_of(const Record& cue) const {
    const double start = second_at(cue[key::cue::time]) + cue[key::cue::delay];
    switch (cue[key::cue::kind]) {
        case CueKind::slow: return {start, second_at(cue[key::cue::until])};
        case CueKind::camera: return {start, start};
        default: return {start, start + cue[key::cue::seconds]};
    }
}

void Cut::place(Record& cue, double second) const {
    const double exact = time_at(second), delay = second - second_at(exact);
    // Only the very time of a hold leads into it, and only that of the in point is sure to be in the film.
    const bool is_held = delay > 0.005;
    cue.set(key::cue::time, is_held || exact == from() ? exact : rounded(exact, 4));
    if (is_held && cue.uses(key::cue::delay)) {
        cue.set(key::cue::delay, rounded(delay, 3));
    } else {
        cue.unset(key::cue::delay);
    }
}

}  // namespace wt
