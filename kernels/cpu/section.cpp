// Compiled for each instruction set (WT_INSTRUCTION_SET), with all that it calls inlined, as row.cpp is.
#include "kernels/cpu/section.hpp"

#include "kernels/equations/quake.hpp"

namespace wt::cpu {
namespace {

constexpr InstructionSet this_set = InstructionSet::WT_INSTRUCTION_SET;

struct Lanes {
    static constexpr int count = this_set == InstructionSet::avx512 ? 16 : this_set == InstructionSet::avx2 ? 8 : 4;
    using Real [[gnu::vector_size(count * sizeof(float))]] = float;
    using Unaligned [[gnu::vector_size(count * sizeof(float)), gnu::aligned(sizeof(float))]] = float;

    WT_CELL static Real load(const float* address) { return *reinterpret_cast<const Unaligned*>(address); }
    WT_CELL static Real shifted(const float* address, int cells) { return load(address + cells); }
    WT_CELL static void store(float* address, Real value) { *reinterpret_cast<Unaligned*>(address) = value; }
    // Never fused, so that every instruction set gives the same bits.
    WT_CELL static Real mad(Real a, Real b, Real c) { return a * b + c; }
    WT_CELL static Real reciprocal(Real value) { return 1.0F / value; }
    WT_CELL static Real all(float value) { return value - Real{}; }
    WT_CELL static Real alternating(float even, float odd) {
        static constexpr std::array<float, 16> parities{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
        return load(parities.data()) == 0 ? all(even) : all(odd);
    }
};

static_assert(VolumeEquations<Quake, VolumeSite<Lanes, Zone::core>>);

// A step reads more streams of memory than a processor will follow by itself. These are the lines that the half step
// is the first to need, at `index`; the whole step finds its own in the cache, but for the density.
template <Phase phase, bool lossy>
WT_CELL void prefetch(const Volume& volume, std::ptrdiff_t index) {
    const bool has_medium = volume.medium_section != 0;
    const float* medium = has_medium ? volume.medium + index : volume.medium;
    if (phase == Phase::whole) return __builtin_prefetch(medium);
    WT_UNROLL
    for (int i = 0; i < 3; ++i)
        __builtin_prefetch(volume.field(i) + index + (i == Quake::vy ? 2 : 1) * volume.slab.section());
    WT_UNROLL
    for (int i = 0; i < Quake::relaxation_count; ++i) {
        __builtin_prefetch(volume.field(Quake::sxx + i) + index);
        if (lossy) __builtin_prefetch(volume.relaxations + i * volume.field_stride + index);
    }
    WT_UNROLL
    for (int i = Quake::density + 1; i < (lossy ? Quake::medium_count : Quake::lossless_medium_count); ++i)
        __builtin_prefetch(medium + i * volume.medium_stride);
}

template <Phase phase>
WT_CELL void prefetch_absorbers(const Volume& volume, const Cell& cell, int ahead) {
    WT_UNROLL
    for (int a = 0; a < 3; ++a) {
        WT_UNROLL
        for (int b = 0; b < 3; ++b) {
            if (volume.slab.in_pml(Axis{a}, cell))
                __builtin_prefetch(volume.memory(Axis{a}, Quake::memory_of(phase, b), cell) + ahead);
        }
    }
}

template <Phase phase, bool lossy, Zone zone>
WT_CELL void update_run(const Volume& volume, Cell cell, int end) {
    constexpr int ahead = 48;  // cells
    for (; cell[X] < end; cell[X] += Lanes::count) {
        if (cell[X] % Lattice::alignment == 0) {
            prefetch<phase, lossy>(volume, volume.slab.index(cell) + ahead);
            if (zone != Zone::core) prefetch_absorbers<phase>(volume, cell, ahead);
        }
        Quake::update<phase, lossy>(VolumeSite<Lanes, zone>(volume, cell));
    }
}

template <Phase phase, bool lossy>
WT_CELL void update_rows(const Volume& shared, Rows rows) {
    const Volume volume = shared;  // which the stores then cannot change
    const Slab& slab = volume.slab;
    for (int z = rows.z0; z < rows.z1; ++z) {
        const Cell first{0, z, rows.y};
        if (volume.is_near_surface(z)) {
            update_run<phase, lossy, Zone::near_surface>(volume, first, slab.whole[X]);
            continue;
        }
        const bool has_core = !slab.in_pml(Z, first) && !slab.in_pml(Y, first);
        const int begin = has_core ? slab.core_begin[X] : 0, end = has_core ? slab.core_end[X] : 0;
        for (const Side side : {low_side, high_side}) {
            const bool is_low = side == low_side;
            update_run<phase, lossy, Zone::anywhere_below>(volume, {is_low ? 0 : end, z, rows.y},
                                                           is_low ? begin : slab.whole[X]);
            if (is_low) update_run<phase, lossy, Zone::core>(volume, {begin, z, rows.y}, end);
        }
    }
}

}  // namespace

template <InstructionSet set>
[[gnu::flatten]] void update_section(const Volume& volume, Phase phase, Rows rows) {
    if (phase == Phase::whole) return update_rows<Phase::whole, false>(volume, rows);
    volume.relaxations != nullptr ? update_rows<Phase::half, true>(volume, rows)
                                  : update_rows<Phase::half, false>(volume, rows);
}

template void update_section<this_set>(const Volume&, Phase, Rows);

}  // namespace wt::cpu
