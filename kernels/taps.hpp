// Sorts taps so that a schedule finds the ones in its own rows or tiles, and sums receivers in a fixed order.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "kernels/planes.hpp"

namespace wt {

struct KeyedTap {
    int key = 0;
    Tap tap;
};

struct BinnedTaps {
    const int* starts = nullptr;  // bin i holds entries [starts[i], starts[i + 1])
    const KeyedTap* entries = nullptr;
};

// Stable. It counts where the keys lie close together, since taps are sorted again whenever one of them changes.
template <class T, class Key>
void sort_by_integer(std::vector<T>& items, Key key) {
    const auto is_before = [&](const T& a, const T& b) { return key(a) < key(b); };
    if (std::is_sorted(items.begin(), items.end(), is_before)) return;
    const auto ends = std::minmax_element(items.begin(), items.end(), is_before);
    const std::ptrdiff_t lowest = key(*ends.first);
    const auto span = static_cast<std::size_t>(key(*ends.second) - lowest) + 1;
    if (span > 8 * items.size()) return std::stable_sort(items.begin(), items.end(), is_before);
    std::vector<std::size_t> starts(span + 1);
    for (const T& item : items) ++starts[key(item) - lowest + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<T> sorted(items.size());
    for (const T& item : items) sorted[starts[key(item) - lowest]++] = item;
    items.swap(sorted);
}

template <class Device>
class TapBins {
public:
    // `place(tap, put)` calls `put(bin, key)` for each bin that needs the tap. A bin is ordered by key, then as given.
    template <class Place>
    void fill(std::span<const Tap> taps, int bin_count, Place place) {
        std::vector<Placed> order;
        order.reserve(taps.size());
        for (std::size_t i = 0; i < taps.size(); ++i) {
            place(taps[i], [&](int bin, int key) { order.push_back({bin, key, static_cast<int>(i)}); });
        }
        sort_by_integer(order, [](const Placed& placed) { return placed.key; });
        sort_by_integer(order, [](const Placed& placed) { return placed.bin; });
        std::vector<int> starts(static_cast<std::size_t>(bin_count) + 1);
        std::vector<KeyedTap> entries;
        entries.reserve(order.size());
        for (const auto& [bin, key, index] : order) {
            ++starts[bin + 1];
            entries.push_back({key, taps[index]});
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        starts_.assign(starts);
        entries_.assign(entries);
    }

    BinnedTaps view() const { return {starts_.data(), entries_.data()}; }

private:
    struct Placed {
        int bin, key, index;
    };

    typename Device::template Buffer<int> starts_;
    typename Device::template Buffer<KeyedTap> entries_;
};

// Neighbouring receivers share most of their cells. Schedules sample each cell once; this weighs the samples after.
struct MixSamples {
    BinnedTaps terms;  // a bin for each trace; the key is the column of the sample
    Batch batch;
    float* traces = nullptr;
    int columns = 0;

    WT_CELL void operator()(int column, int step) const {
        float sum = 0;
        for (int i = terms.starts[column]; i < terms.starts[column + 1]; ++i) {
            sum += terms.entries[i].tap.weight * batch.sample(step, terms.entries[i].key);
        }
        traces[static_cast<std::ptrdiff_t>(step) * columns + column] = sum;
    }
};

struct DistinctCells {
    std::vector<Tap> taps;     // one for each cell, numbered in order of field, row and column
    std::vector<int> numbers;  // of the cell of each tap that was given
};

inline DistinctCells distinct_cells(const std::vector<Tap>& taps) {
    std::vector<int> order(taps.size());
    std::iota(order.begin(), order.end(), 0);
    for (const auto part : {&Tap::x, &Tap::z, &Tap::field})
        sort_by_integer(order, [&](int i) { return taps[i].*part; });
    DistinctCells cells{{}, std::vector<int>(taps.size())};
    for (const int i : order) {
        const Tap &tap = taps[i], *last = cells.taps.empty() ? nullptr : &cells.taps.back();
        if (last == nullptr || last->x != tap.x || last->z != tap.z || last->field != tap.field)
            cells.taps.push_back({tap.x, tap.z, tap.field, 1, static_cast<int>(cells.taps.size())});
        cells.numbers[i] = cells.taps.back().column;
    }
    return cells;
}

}  // namespace wt
