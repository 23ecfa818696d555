// Thins rows of samples to one in every `stride`, having first taken out what so few could not hold. The filter shifts
// nothing in time. It keeps all below 0.8 of the new Nyquist frequency, and leaves a thousandth of what is above it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace wt {

class Decimator {
public:
    static constexpr double kept_share = 0.8;
    static constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max() / 4;
    using Sink = std::function<void(std::int64_t row, std::span<const float> values)>;

    Decimator() = default;
    // For the steps from `first` to `last`. Past either end, a trace is taken to go on as its own image in that point.
    Decimator(std::size_t columns, std::int64_t stride, std::int64_t first, std::int64_t last = endless);

    // Each step in turn. Row r is that of step r * stride, and comes once all that it depends on is in.
    void add(std::span<const float> values, const Sink& sink);

private:
    static constexpr std::int64_t reach = 18, open_rows = 2 * reach + 2;  // in rows

    double tap(std::int64_t offset) const;
    double weight(std::int64_t row, std::int64_t step) const;

    std::size_t columns_ = 0;
    std::int64_t stride_ = 1, first_ = 0, last_ = 0, step_ = 0, next_row_ = 0;
    std::vector<double> taps_;  // by distance, and no further than twice the whole trace
    std::vector<float> sums_;   // a ring of the rows that are not finished
};

}  // namespace wt
