#include "engine/sim/beamformer.hpp"

#include <map>
#include <utility>

#include "engine/model/physics.hpp"

namespace wt {

void Beamformer::follow(const std::vector<Channel>& channels, const Model& model, double time_step) {
    const Beamformer old = std::exchange(*this, {});
    std::map<std::string_view, const Line*> delayed;
    for (const Line& line : old.lines_) {
        if (!line.pending.empty()) delayed.emplace(line.name, &line);
    }
    add(channels, model, time_step);
    for (Line& line : lines_) {
        const auto before = delayed.find(line.name);
        if (line.pending.empty() || before == delayed.end()) continue;
        const std::size_t needed = std::exchange(line.pending, before->second->pending).size();
        line.pending.resize(std::max(line.pending.size(), needed));
    }
}

void Beamformer::add(std::span<const Channel> channels, const Model& model, double time_step) {
    constexpr double longest_delay = 1e6;  // steps
    for (const Channel& channel : channels) {
        Line& line = lines_.emplace_back(Line{channel.name});
        for (const Element& element : model.physics().acquisition().listening_elements(model, channel)) {
            for (Tap tap : element.taps) {
                tap.column = columns_;
                taps_.push_back(tap);
            }
            ++columns_;
            line.delays.push_back(std::min(element.delay / time_step, longest_delay));
        }
        if (line.delays == std::vector{0.0}) continue;
        delays_ = true;
        const double longest = line.delays.empty() ? 0 : std::ranges::max(line.delays);
        line.pending.resize(static_cast<std::size_t>(longest) + 2);
    }
}

void Beamformer::postpone(std::size_t channel, std::int64_t steps) {
    lines_[channel].deaf_for = steps;
    delays_ = true;
}

std::span<const float> Beamformer::hear(std::span<const float> row) {
    if (!delays_) return row;
    heard_.clear();
    const float* value = row.data();
    for (auto& [name, delays, pending, deaf_for] : lines_) {
        if (deaf_for > 0) {
            --deaf_for;
            value += delays.size();
            heard_.push_back(0);
            continue;
        }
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
