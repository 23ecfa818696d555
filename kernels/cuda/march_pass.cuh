// What the blocks of a marching pass are told: the arrays, their segments, and notes on each row.
#pragma once

#include "kernels/cuda/lags.hpp"
#include "kernels/cuda/quad.cuh"
#include "kernels/cuda/strips.hpp"

namespace wt::cuda::march {

// What is special about a row of a strip.
enum RowNote : std::uint8_t {
    has_cuts = 1,
    has_changed = 2,  // its coefficients, from those of the row above
    has_taps = 4,
};

struct Pass {
    Planes planes;
    State out;
    Batch batch;
    Strips strips;
    const Segment* segments;
    const std::uint8_t* notes;  // for each row of each strip
    float* rings;
    unsigned varying;  // a bit for each coefficient that differs from row to row
    bool keeps_maps;
    // The same as in `planes` and `out`, worked out for a turn's sake.
    std::array<const Quad*, sizeof(PerField)> fields_in;
    std::array<Quad*, sizeof(PerField)> fields_out;
    unsigned quads_per_row;
};

// The notes on a block's rows, from a margin above its segment.
struct BlockNotes {
    static constexpr int margin = 64;
    std::uint8_t of_row[margin + most_segment_rows + 2 * margin];

    __device__ __forceinline__ void read(const Pass& pass, const Segment& segment) {
        const int rows = pass.planes.lattice.rows, left = pass.strips.left_of(segment.strip);
        const int count = segment.z1 - segment.z0 + 3 * margin;
        for (int i = threadIdx.y * warp_size + threadIdx.x; i < count; i += blockDim.y * warp_size) {
            const int z = within(segment.z0 - margin + i, 0, rows - 1);
            const unsigned taps = pass.batch.pushes.word_at(left, z).mask | pass.batch.samples.word_at(left, z).mask;
            of_row[i] = pass.notes[segment.strip * rows + z] | (taps != 0 ? has_taps : 0);
        }
    }
};

}  // namespace wt::cuda::march
