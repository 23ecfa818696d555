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
    WT_CELL static Real reciprocal(Real value) { return 1.0F / value; }
    WT_CELL static Real all(float value) { return value - Real{}; }
    WT_CELL static Real alternating(float even, float odd) {
        static constexpr std::array<float, 16> parities{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
        return load(parities.data()) == 0 ? all(even) : all(odd);
    }
};

static_assert(VolumeEquations<Quake, VolumeSite<Lanes, false>>);

template <Phase phase, bool lossy>
WT_CELL void update_cells(const Volume& shared, int y) {
    const Volume volume = shared;  // which the stores then cannot change
    for (int z = 0; z < volume.slab.size[Z]; ++z) {
        for (int x = 0; x < volume.slab.whole[X]; x += Lanes::count)
            Quake::update<phase, lossy, Lanes>(volume, {x, z, y});
    }
}

}  // namespace

template <InstructionSet set>
[[gnu::flatten]] void update_section(const Volume& volume, Phase phase, int y) {
    if (phase == Phase::whole) return update_cells<Phase::whole, false>(volume, y);
    volume.relaxations != nullptr ? update_cells<Phase::half, true>(volume, y)
                                  : update_cells<Phase::half, false>(volume, y);
}

template void update_section<this_set>(const Volume&, Phase, int);

}  // namespace wt::cpu
