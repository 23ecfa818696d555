// What every channel has recorded, in bounded memory, and the stretch of it that is on show.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/decimator.hpp"
#include "engine/model/channels.hpp"

namespace wt {

class Traces {
public:
    Traces() = default;
    // Shows `span` seconds, and filters and thins the rows if those would not fit in `most_values`. Older rows stay
    // while they fit.
    Traces(double time_step, double span, std::size_t most_values)
        : time_step_(time_step), span_(span), most_values_(most_values) {}

    // Channels that stay keep their past; new ones start with zeros.
    void set_channels(const std::vector<Channel>& channels);
    // The row of the step after last_step().
    void append(std::int64_t step, std::span<const float> row);
    std::int64_t last_step() const { return last_step_; }
    bool holds(std::int64_t step) const { return step / stride_ >= begin_ && step <= last_step_; }
    // Makes this the last step. Unless it is held, everything is forgotten.
    void end_at(std::int64_t step);
    // Moves the stretch on show, if it must, to include a step.
    void show(std::int64_t step);

    const std::vector<Channel>& channels() const { return channels_; }
    double span() const { return span_; }
    double interval() const { return time_step_ * static_cast<double>(stride_); }
    std::size_t bytes() const { return values_.size() * sizeof(float); }

    // Rows are numbered from the start of the run; those in [first_row(), end_row()) are on show.
    std::int64_t first_row() const { return std::max(begin_, shown_end_ - shown_rows_); }
    std::int64_t end_row() const { return shown_end_; }
    // Earlier ones can be read too, from this one on.
    std::int64_t first_held_row() const { return begin_; }
    double time_of(std::int64_t row) const { return static_cast<double>(row) * interval(); }
    float at(std::size_t channel, std::int64_t row) const { return values_[offset_of(row) + channel]; }
    std::span<const float> row_at(std::int64_t row) const {
        return std::span(values_).subspan(offset_of(row), channels_.size());
    }
    // The row from which a channel has been recorded.
    std::int64_t since(std::size_t channel) const { return since_[channel]; }
    std::vector<float> column(std::size_t channel) const;

private:
    std::int64_t held_end() const { return last_step_ / stride_ + 1; }
    std::size_t offset_of(std::int64_t row) const {
        return static_cast<std::size_t>(row % capacity_) * channels_.size();
    }
    std::span<float> room_for(std::int64_t row);
    void start_filter();

    double time_step_ = 1, span_ = 1;
    std::size_t most_values_ = 0;
    std::vector<Channel> channels_;
    std::int64_t stride_ = 1, capacity_ = 1, begin_ = 0, last_step_ = 0;
    std::int64_t shown_rows_ = 1, shown_end_ = 1;
    std::vector<float> values_;  // a ring of rows, which grows as it fills
    std::vector<std::int64_t> since_;
    Decimator decimator_;  // it has had every step since the last cut
};

}  // namespace wt
