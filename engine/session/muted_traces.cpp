#include "engine/session/muted_traces.hpp"

namespace wt {

std::vector<float> MutedTraces::column(std::size_t channel) const {
    std::vector<float> samples = traces_.column(channel);
    for (std::int64_t row = traces_.first_row(); row < traces_.end_row(); ++row) {
        if (mutes_[channel].contains(traces_.time_of(row))) samples[row - traces_.first_row()] = 0;
    }
    return samples;
}

TimeSpan MutedTraces::window() const {
    const double from = traces_.time_of(traces_.first_row());
    return {from, from + traces_.span()};
}

}  // namespace wt
