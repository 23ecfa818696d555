// Sources and receivers for a group of threads whose cells lie in memory. `cell(tap)` is a reference to one of them.
#pragma once

#include "kernels/cuda/device.cuh"
#include "kernels/taps.hpp"

namespace wt::cuda {

struct TapRange {
    int begin = 0, end = 0;

    __device__ __forceinline__ bool empty() const { return begin >= end; }
};

__device__ __forceinline__ TapRange taps_in(const BinnedTaps& taps, int bin) {
    return {__ldg(taps.starts + bin), __ldg(taps.starts + bin + 1)};
}

template <int threads>
struct Exchange {
    const Batch& batch;
    int step, thread;

    // The taps are keyed by cell. The thread that finds the first on a cell applies them all, in order.
    template <class Cell>
    __device__ __forceinline__ void drive(const KeyedTap* taps, TapRange range, Cell cell) const {
#pragma unroll 1
        for (int first = range.begin + thread; first < range.end; first += threads) {
            if (first > range.begin && taps[first - 1].key == taps[first].key) continue;
            float sum = cell(taps[first].tap);
#pragma unroll 1
            for (int i = first; i < range.end && taps[i].key == taps[first].key; ++i)
                sum += taps[i].tap.weight * batch.signal(step, taps[i].tap.column);
            cell(taps[first].tap) = sum;
        }
    }

    template <class Cell>
    __device__ __forceinline__ void sample(const KeyedTap* taps, TapRange range, Cell cell) const {
#pragma unroll 1
        for (int i = range.begin + thread; i < range.end; i += threads)
            batch.sample(step, taps[i].tap.column) = cell(taps[i].tap);
    }
};

}  // namespace wt::cuda
