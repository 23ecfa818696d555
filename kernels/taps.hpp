// Turns signals into what each cell gains, and sampled cells into traces. Both happen outside the schedule's loop, for
// many steps at once, and each sum is taken in a fixed order.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "kernels/batch.hpp"
#include "kernels/solver.hpp"

namespace wt {

struct Weight {
    int column = 0;
    float value = 0;
};

// Where a column has its value for a step.
struct TableOrder {
    std::ptrdiff_t quad_stride = 0, step_stride = 0;

    static TableOrder by_step(int columns) { return {quad_cells, columns}; }
    static TableOrder by_quad(int steps) { return {std::ptrdiff_t{steps} * quad_cells, quad_cells}; }

    WT_CELL std::ptrdiff_t operator()(unsigned column, int step) const {
        return column / quad_cells * quad_stride + step * step_stride + column % quad_cells;
    }
};

// A sparse matrix times the columns of `in`, for each step.
struct Mix {
    const int* starts = nullptr;  // result i has weights [starts[i], starts[i + 1])
    const Weight* weights = nullptr;
    const float* in = nullptr;
    float* out = nullptr;
    TableOrder in_order, out_order;

    WT_CELL void operator()(int result, int step) const {
        float sum = 0;
        for (int i = starts[result]; i < starts[result + 1]; ++i)
            sum += weights[i].value * in[in_order(weights[i].column, step)];
        out[out_order(result, step)] = sum;
    }
};

// Taps count from the corner of the lattice, and touch the first `fields`.
template <class Device, int fields>
class TapTable {
public:
    explicit TapTable(const Lattice& lattice) : across_(lattice.pitch / TapWord::cells + 3), rows_(lattice.rows) {
        set_sources({});
    }

    int values_per_step() const { return values_per_step_; }

    void set_sources(std::span<const Tap> taps) {
        const std::vector<int> cells = number_cells(taps);
        set_weights(taps, values_per_step_, [&](std::size_t i) { return std::pair{cells[i], taps[i].column}; });
    }
    void set_receivers(std::span<const Tap> taps, int columns) {
        const std::vector<int> cells = number_cells(taps);
        set_weights(taps, columns, [&](std::size_t i) { return std::pair{taps[i].column, cells[i]}; });
    }

    TappedQuads with_room_for(int steps) {
        values_.reserve(static_cast<std::size_t>(steps) * values_per_step_);
        return {words_.data(), across_, values_.data(), steps * quad_cells};
    }
    void zero() { values_.zero(); }
    // Signals and traces have a row for each step.
    void find_pushes(const float* signals, int columns, int steps) const {
        Device::for_each({0, 0, values_per_step_, steps},
                         Mix{starts_.data(), weights_.data(), signals, values_.data(), TableOrder::by_step(columns),
                             TableOrder::by_quad(steps)});
    }
    void find_traces(float* traces, int columns, int steps) const {
        Device::for_each({0, 0, columns, steps}, Mix{starts_.data(), weights_.data(), values_.data(), traces,
                                                     TableOrder::by_quad(steps), TableOrder::by_step(columns)});
    }

private:
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    // Returns where each tap's cell lies among the values of a step.
    std::vector<int> number_cells(std::span<const Tap> taps) {
        std::vector<TapWord> words(static_cast<std::size_t>(across_) * rows_);
        const auto word_of = [&](const Tap& tap) -> TapWord& {
            return words[static_cast<std::size_t>(tap.z) * across_ + tap.x / TapWord::cells + 1];
        };
        for (const Tap& tap : taps) word_of(tap).mask |= bit(TappedQuads::quad_of(tap.x));
        int count = 0;
        for (TapWord& word : words) {
            word.first = count;
            if (word.mask != 0) count += __builtin_popcount(word.mask);
        }
        words_.assign(words);
        values_per_step_ = count * fields * quad_cells;
        std::vector<int> cells(taps.size());
        std::ranges::transform(taps, cells.begin(), [&](const Tap& tap) {
            return (word_of(tap).number_of(TappedQuads::quad_of(tap.x)) * fields + tap.field) * quad_cells +
                   tap.x % quad_cells;
        });
        return cells;
    }

    // `place(i)` is the result that a tap adds to, and the column that it takes.
    template <class Place>
    void set_weights(std::span<const Tap> taps, int results, Place place) {
        std::vector<int> starts(static_cast<std::size_t>(results) + 1);
        for (std::size_t i = 0; i < taps.size(); ++i) ++starts[place(i).first];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<Weight> weights(taps.size());
        for (std::size_t i = taps.size(); i-- > 0;)
            weights[--starts[place(i).first]] = {place(i).second, taps[i].weight};
        starts_.assign(starts);
        weights_.assign(weights);
    }

    int across_, rows_, values_per_step_ = 0;
    Buffer<TapWord> words_;
    Buffer<int> starts_;
    Buffer<Weight> weights_;
    Buffer<float> values_;
};

}  // namespace wt
