// Time reversal: the receivers record up to the scene's `reverse`, and then play it all back, last first.
#pragma once

#include <memory>

#include "engine/model/channels.hpp"
#include "engine/model/emitter.hpp"

namespace wt {

class TimeReversal {
public:
    TimeReversal() = default;
    // Throws an InputError if there is nothing to record, or too much.
    TimeReversal(const Model& model, double time_step);

    // The step at which it turns round; the largest integer if it never does.
    std::int64_t turn() const { return turn_; }
    void record(std::int64_t step, const std::vector<Channel>& channels, std::span<const float> row);
    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) const;

private:
    // Checkpoints share it. A run that returns to one records all that follows afresh before it is played.
    struct Tape {
        std::vector<Channel> channels;
        std::vector<double> gains;
        std::vector<float> rows;
    };

    std::shared_ptr<Tape> tape_;
    std::int64_t turn_ = std::numeric_limits<std::int64_t>::max();
    double time_step_ = 1;
};

}  // namespace wt
