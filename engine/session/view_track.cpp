#include "engine/session/view_track.hpp"

#include "engine/sim/event_player.hpp"

namespace wt {
namespace {

// How far a ramp may stray from the hand, as a share of the whole movement.
constexpr double tolerance = 0.01;

Point point_of(const ViewTrack::Sample& sample) {
    const double* number = std::get_if<double>(&*sample.value);
    return number != nullptr ? Point{*number} : std::get<Point>(*sample.value);
}

// Ramer, Douglas and Peucker: the samples at which ramps end, after the first.
void find_turns(std::span<const ViewTrack::Sample> move, double slack, std::vector<const ViewTrack::Sample*>& turns) {
    const auto error_of = [&](const ViewTrack::Sample& sample) {
        const double share = static_cast<double>(sample.step - move.front().step) /
                             static_cast<double>(move.back().step - move.front().step);
        return (between(point_of(move.front()), point_of(move.back()), share) - point_of(sample)).length();
    };
    const auto worst = std::ranges::max_element(move, {}, error_of);
    if (error_of(*worst) <= slack || worst + 1 == move.end()) return turns.push_back(&move.back());
    find_turns({move.begin(), worst + 1}, slack, turns);
    find_turns({worst, move.end()}, slack, turns);
}

std::vector<const ViewTrack::Sample*> turns_of(std::span<const ViewTrack::Sample> move) {
    std::vector<const ViewTrack::Sample*> turns{&move.front()};
    if (move.size() == 1) return turns;
    double reach = 0;
    for (const ViewTrack::Sample& sample : move)
        reach = std::max(reach, (point_of(sample) - point_of(move.front())).length());
    find_turns(move, tolerance * reach, turns);
    return turns;
}

}  // namespace

void ViewTrack::note(std::int64_t step, const Edits& view_edits) {
    for (const Edit& edit : view_edits) {
        std::vector<Sample>& samples = samples_[std::get<Set>(edit).address];
        while (!samples.empty() && samples.back().step >= step) samples.pop_back();
        samples.push_back({step, std::get<Set>(edit).value});
    }
}

Edits ViewTrack::held() const {
    Edits edits;
    for (const auto& [address, samples] : samples_) edits.emplace_back(Set{address, samples.back().value});
    return edits;
}

void ViewTrack::cut(std::int64_t step) {
    for (const Edit& edit : held()) {
        if (samples_[std::get<Set>(edit).address].back().step > step) note(step, {edit});
    }
}

std::vector<Event> ViewTrack::events(double time_step, double longest_gap) const {
    std::map<std::pair<std::int64_t, std::int64_t>, Edits> by_span;
    for (const auto& [address, samples] : samples_) {
        const bool smooth = address.param->is_smooth();
        const auto parts = [&](const Sample& a, const Sample& b) {
            return !smooth || !a.value || !b.value || time_at(b.step - a.step, time_step) > longest_gap;
        };
        for (auto first = samples.begin(); first != samples.end();) {
            const auto last = std::min(std::adjacent_find(first, samples.end(), parts), samples.end() - 1);
            const Sample* from = &*first;
            for (const Sample* to : turns_of({first, last + 1})) {
                // What changed within one frame was a jump, such as that of an angle from 180 to -180.
                by_span[{to - from > 1 ? from->step : to->step, to->step}].emplace_back(Set{address, to->value});
                from = to;
            }
            first = last + 1;
        }
    }
    std::vector<Event> events;
    events.reserve(by_span.size());
    for (const auto& [span, edits] : by_span)
        events.push_back(event_at(time_at(span.first, time_step), edits, time_at(span.second - span.first, time_step)));
    return events;
}

}  // namespace wt
