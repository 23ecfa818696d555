#include "engine/run/listener.hpp"

#include <map>

#include "engine/physics/physics.hpp"

namespace wt {

void Listener::follow(const std::vector<Channel>& channels, const Stage& stage, double time_step) {
    constexpr double longest_delay = 1e6;  // steps
    std::map<std::string_view, const Line*> delayed;
    for (const Line& line : lines_) {
        if (!line.pending.empty()) delayed.emplace(line.name, &line);
    }
    Listener next;
    for (const Channel& channel : channels) {
        Line& line = next.lines_.emplace_back(Line{channel.name});
        for (const Element& element : stage.physics().listening_elements(stage, channel)) {
            for (Tap tap : element.taps) {
                tap.column = next.columns_;
                next.taps_.push_back(tap);
            }
            ++next.columns_;
            line.delays.push_back(std::min(element.delay / time_step, longest_delay));
        }
        if (line.delays == std::vector{0.0}) continue;
        next.delays_ = true;
        if (const auto old = delayed.find(line.name); old != delayed.end()) line.pending = old->second->pending;
        const double longest = line.delays.empty() ? 0 : std::ranges::max(line.delays);
        line.pending.resize(std::max(line.pending.size(), static_cast<std::size_t>(longest) + 2));
    }
    *this = std::move(next);
}

std::span<const float> Listener::hear(std::span<const float> row) {
    if (!delays_) return row;
    heard_.clear();
    const float* value = row.data();
    for (auto& [name, delays, pending] : lines_) {
        if (pending.empty()) {
            heard_.push_back(*value++);
            continue;
        }
        for (const double delay : delays) {
            const auto whole = static_cast<std::size_t>(delay);
            const auto late = static_cast<float>(delay - std::floor(delay));
            pending[whole] += (1 - late) * *value;
            pending[whole + 1] += late * *value++;
        }
        heard_.push_back(pending.front());
        pending.pop_front();
        pending.push_back(0);
    }
    return heard_;
}

}  // namespace wt
