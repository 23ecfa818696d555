// Sorts taps so that a schedule finds the ones in its own rows or tiles, and sums receivers in a fixed order.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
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

template <class Device>
class TapBins {
public:
    // `place(tap, put)` calls `put(bin, key)` for each bin that needs the tap. A bin is ordered by key, then as given.
    template <class Place>
    void fill(std::span<const Tap> taps, int bin_count, Place place) {
        std::vector<std::tuple<int, int, std::size_t>> order;
        for (std::size_t i = 0; i < taps.size(); ++i) {
            place(taps[i], [&](int bin, int key) { order.emplace_back(bin, key, i); });
        }
        std::sort(order.begin(), order.end());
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

inline bool cell_before(const Tap& a, const Tap& b) {
    return std::tie(a.field, a.z, a.x) < std::tie(b.field, b.z, b.x);
}

// One tap for each cell that `taps` reads, sorted by cell_before and numbered in that order.
inline std::vector<Tap> distinct_cells(std::vector<Tap> taps) {
    std::sort(taps.begin(), taps.end(), cell_before);
    taps.erase(std::unique(taps.begin(), taps.end(), [](const Tap& a, const Tap& b) { return !cell_before(a, b); }),
               taps.end());
    for (std::size_t i = 0; i < taps.size(); ++i) taps[i].column = static_cast<int>(i);
    return taps;
}

}  // namespace wt
