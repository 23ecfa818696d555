// The wave that imaging works with: u_tt = v² (∇²u + f), of eighth order in space. Its absorber is the PML of Grote and
// Sim (2010), with two memories on the faces:
//
//     u_tt + (σx + σz) u_t + σx σz u = v² (∇²u + ∇·φ + f)        φx_t = −σx φx + (σz − σx) u_x, and likewise φz
//
// Divided by v² the discrete scheme is symmetric, so run backward in time it is its own adjoint, absorber and all.
#pragma once

#include <cstddef>

#include "kernels/lattice.hpp"

namespace wt {

// The absorber along one axis: h = σ dt / 2, and 1 / (1 + h). The face of cell i lies at i + 1/2.
struct Absorption {
    const float *node, *node_share, *face, *face_share;
};

// One step of one shot.
struct ScalarWave {
    static constexpr int reach = 4;
    static constexpr int planes = 6;  // of a shot: the field and both memories, at two times

    const float* now;
    float* next;  // until it is written, the field of the step before
    const float* memory;
    float* next_memory;
    const float* stiffness;  // (v dt / dx)², and 0 outside the absorbers
    Absorption across, down;
    std::ptrdiff_t pitch, plane;

    // The same step of the shot that lies so many further on in memory.
    WT_CELL ScalarWave of_slot(int slot) const {
        const std::ptrdiff_t offset = plane * planes * slot;
        return {now + offset, next + offset, memory + offset, next_memory + offset, stiffness, across, down,
                pitch,        plane};
    }

    WT_CELL float laplacian(std::ptrdiff_t i) const {
        const float* u = now + i;
        const auto ring = [&](std::ptrdiff_t k) { return (u[-k] + u[k]) + (u[-k * pitch] + u[k * pitch]); };
        const float outer = mad(8.0F / 315, ring(3), -1.0F / 560 * ring(4));
        return mad(8.0F / 5, ring(1), mad(-205.0F / 36, u[0], mad(-1.0F / 5, ring(2), outer)));
    }

    WT_CELL float inside(std::ptrdiff_t i) const { return mad(stiffness[i], laplacian(i), 2 * now[i] - next[i]); }

    // The same in the absorber. It also advances the memories of the cell's own faces.
    WT_CELL float absorbed(int x, int z) const {
        const std::ptrdiff_t i = z * pitch + x;
        const float hx = across.node[x], hz = down.node[z];
        const float outflow = divergence(across, x, hz, i, 1, 0) + divergence(down, z, hx, i, pitch, plane);
        return across.node_share[x] * down.node_share[z] * (stiffness[i] * (laplacian(i) + outflow) - past_part(x, z));
    }

    // The left-hand side is the sum of these two: one before the step is taken, and one after it.
    WT_CELL float past_part(int x, int z) const {
        const std::ptrdiff_t i = z * pitch + x;
        const float hx = across.node[x], hz = down.node[z];
        return (1 - hx) * (1 - hz) * next[i] - 2 * (1 - hx * hz) * now[i];
    }
    WT_CELL float future_part(int x, int z) const {
        return (1 + across.node[x]) * (1 + down.node[z]) * next[z * pitch + x];
    }

private:
    // Both cells of a face work out its memory at this step, so that a step needs only one sweep.
    WT_CELL float divergence(const Absorption& along, int place, float other, std::ptrdiff_t i, std::ptrdiff_t stride,
                             std::ptrdiff_t offset) const {
        const auto at_face = [&](int face, std::ptrdiff_t cell) {
            return along.face_share[face] *
                   mad(other - along.face[face], now[cell + stride] - now[cell], memory[offset + cell]);
        };
        const float ahead = at_face(place, i), behind = at_face(place - 1, i - stride);
        next_memory[offset + i] = 2 * ahead - memory[offset + i];
        return ahead - behind;
    }
};

// The rows that a step sweeps. The one above the first is there for the memory of the face between them.
WT_CELL Rect swept_cells(const Lattice& lattice) {
    return {0, lattice.active.z0 - 1, lattice.pitch, lattice.active.z1};
}

}  // namespace wt
