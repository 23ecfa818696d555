#include "engine/sim/traces.hpp"

#include <map>

#include "engine/sim/event_player.hpp"

namespace wt {

void Traces::set_channels(const std::vector<Channel>& channels) {
    if (channels == channels_) return;
    if (std::ranges::equal(channels, channels_, {}, &Channel::name, &Channel::name)) {
        channels_ = channels;
        return;
    }
    constexpr std::int64_t fewest_rows = 256, most_shown = 32768, most_held = 1 << 20;
    const std::int64_t steps = step_at(span_, time_step_);
    const auto rows = std::clamp(static_cast<std::int64_t>(most_values_ / std::max<std::size_t>(channels.size(), 1)),
                                 fewest_rows, most_held);
    Traces next(time_step_, span_, most_values_);
    next.channels_ = channels;
    next.stride_ = stride_;
    while (steps / next.stride_ + 2 > std::min(rows, most_shown)) next.stride_ *= 2;
    const std::int64_t thinning = next.stride_ / stride_;
    next.capacity_ = rows;
    next.last_step_ = last_step_;
    next.shown_rows_ = steps / next.stride_ + 2;
    next.shown_end_ = next.held_end();
    next.begin_ = std::clamp((begin_ + thinning - 1) / thinning, next.held_end() - rows, next.held_end() - 1);
    next.values_.reserve(static_cast<std::size_t>(rows) * channels.size());
    next.since_.assign(channels.size(), next.held_end() - 1);

    std::map<std::string_view, std::size_t> old_columns;
    for (std::size_t i = 0; i < channels_.size(); ++i) old_columns[channels_[i].name] = i;
    std::vector<std::pair<std::size_t, std::size_t>> kept;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const auto old = old_columns.find(channels[i].name);
        if (old == old_columns.end()) continue;
        kept.emplace_back(old->second, i);
        next.since_[i] = since_[old->second] / thinning;
    }
    for (std::int64_t row = next.begin_; row < next.held_end(); ++row) next.room_for(row);
    Decimator thinner(channels_.size(), thinning, begin_, held_end() - 1);
    for (std::int64_t old = begin_; old < held_end() && !kept.empty(); ++old) {
        thinner.add(row_at(old), [&](std::int64_t row, std::span<const float> values) {
            if (row < next.begin_) return;
            for (const auto& [from, to] : kept) next.room_for(row)[to] = values[from];
        });
    }
    *this = std::move(next);
    start_filter();
}

std::span<float> Traces::room_for(std::int64_t row) {
    values_.resize(std::max(values_.size(), offset_of(row) + channels_.size()));
    return std::span(values_).subspan(offset_of(row), channels_.size());
}

void Traces::start_filter() { decimator_ = Decimator(channels_.size(), stride_, last_step_ + 1); }

// The filter needs the steps that follow a row, so the newest rows are plain samples until those have come.
void Traces::append(std::int64_t step, std::span<const float> row) {
    last_step_ = step;
    if (step % stride_ == 0) {
        shown_end_ = held_end();
        begin_ = std::max(begin_, held_end() - capacity_);
        std::ranges::copy(row, room_for(held_end() - 1).begin());
    }
    if (stride_ == 1) return;
    decimator_.add(row, [&](std::int64_t done, std::span<const float> values) {
        std::ranges::copy(values, room_for(done).begin());
    });
}

void Traces::end_at(std::int64_t step) {
    if (!holds(step)) std::ranges::fill(room_for(begin_ = step / stride_), 0);
    last_step_ = step;
    shown_end_ = held_end();
    for (std::int64_t& row : since_) row = std::min(row, held_end() - 1);
    start_filter();
}

void Traces::show(std::int64_t step) {
    const std::int64_t row = step / stride_;
    if (row < first_row()) shown_end_ = std::max(row + shown_rows_ / 2, begin_ + shown_rows_);
    shown_end_ = std::min(std::max(shown_end_, row + 1), held_end());
}

std::vector<float> Traces::column(std::size_t channel) const {
    std::vector<float> samples;
    for (std::int64_t row = first_row(); row < end_row(); ++row) samples.push_back(at(channel, row));
    return samples;
}

}  // namespace wt
