// What is seen of a 3D wavefield: its values at the centres of cells and on the surface, and the maps of the surface.
#pragma once

#include "kernels/equations/quake.hpp"
#include "kernels/picture.hpp"

namespace wt {

// The indices of Observable::Kind::derived. P and S are the divergence and the curl of the velocity, times their
// speeds.
enum class Motion : int { east, up, north, speed, p_wave, s_wave };
// Those of Observable::Kind::map: the squares of two peak velocities, and the displacement.
enum class SurfaceMap : int { peak, horizontal_peak, east, up, north, count };

constexpr Observable observable_of(Motion motion) { return {Observable::Kind::derived, static_cast<int>(motion)}; }
constexpr Observable observable_of(SurfaceMap map) { return {Observable::Kind::map, static_cast<int>(map)}; }

// x, y and z count from the model's corner, and z may be Crop::surface.
struct VolumeView {
    Volume volume;
    Ground ground;
    float* maps = nullptr;
    float spacing = 1;
    Observable observable;

    WT_CELL float& map(int index, int x, int y) const {
        const Slab& slab = volume.slab;
        return maps[(static_cast<std::ptrdiff_t>(index) * slab.sections_of_model() + y - slab.first_of_model()) *
                        slab.model[X] +
                    x];
    }

    // Eastward, upward or northward.
    WT_CELL float velocity(Axis axis, int x, int y, int z) const {
        const float* here = at(axis, x, y, greater(z, 0));
        const std::ptrdiff_t along = volume.slab.stride(axis), down = volume.slab.stride(Z);
        const auto centred = [&](const float* v) {
            return 0.5625F * (v[0] + v[along]) - 0.0625F * (v[-along] + v[2 * along]);
        };
        if (axis == Z)
            return z < 0 ? -here[0] : z == 0 ? -(3 * here[0] + 6 * here[down] - here[2 * down]) / 8 : -centred(here);
        if (z >= 0) return centred(here);
        return (35 * (centred(here) - centred(here + down)) + 21 * centred(here + 2 * down) -
                5 * centred(here + 3 * down)) /
               16;
    }

    // Zero in another process's part.
    WT_CELL float operator()(int x, int y, int z) const {
        if (!volume.slab.holds(volume.slab.cell_of(x, y, z))) return 0;
        switch (observable.kind) {
            case Observable::Kind::field: return *at(observable.index, x, y, greater(z, 0));
            case Observable::Kind::map: return map(observable.index, x, y);
            case Observable::Kind::property: return ground.at(x, y, z)[observable.index];
            case Observable::Kind::derived: return motion(Motion{observable.index}, x, y, z);
            default: return 0;
        }
    }

private:
    WT_CELL const float* at(int field, int x, int y, int z) const {
        return volume.field(field) + volume.slab.index(volume.slab.cell_of(x, y, z));
    }

    WT_CELL float motion(Motion which, int x, int y, int z) const {
        if (which < Motion::speed) return velocity(Axis{static_cast<int>(which)}, x, y, z);
        if (which == Motion::speed) return length(velocity(X, x, y, z), velocity(Z, x, y, z), velocity(Y, x, y, z));
        if (volume.medium == nullptr) return 0;
        z = greater(z, 0);
        const Cell cell = volume.slab.cell_of(x, y, z);
        const float* rock =
            volume.medium + (cell[Y] + Slab::halo) * volume.medium_section + volume.slab.in_section(cell);
        const float stiffness = which == Motion::p_wave ? rock[Quake::modulus * volume.medium_stride]
                                                        : 1 / rock[Quake::compliance * volume.medium_stride];
        const float scale = sqrtf(stiffness / rock[Quake::density * volume.medium_stride]) / spacing;
        const auto slope = [&](Axis of, Axis along) {
            const float* v = at(of, x, y, z);
            const std::ptrdiff_t own = volume.slab.stride(of), step = volume.slab.stride(along);
            if (of == along) return v[own] - v[0];
            const std::ptrdiff_t back = along == Z && z == 0 ? 0 : -step;
            return (v[step] + v[step + own] - v[back] - v[back + own]) * (back == 0 ? 0.5F : 0.25F);
        };
        if (which == Motion::p_wave) return scale * (slope(X, X) + slope(Z, Z) + slope(Y, Y));
        return scale * length(slope(X, Z) - slope(Z, X), slope(Z, Y) - slope(Y, Z), slope(Y, X) - slope(X, Y));
    }

    WT_CELL static float length(float a, float b, float c) { return sqrtf(a * a + b * b + c * c); }
};

// A pixel is the cell in the middle of its block: a mean would read the whole volume for each frame.
struct DrawVoxel {
    VolumeView view;
    Crop crop;
    float* pixels = nullptr;

    WT_CELL void operator()(int column, int row) const {
        const auto middle = [&](int first, int end, int i) {
            return lesser(first + i * crop.block + crop.block / 2, end - 1);
        };
        crop.put(pixels[static_cast<std::ptrdiff_t>(row) * crop.width() + column],
                 view(middle(crop.cells.x0, crop.cells.x1, column), middle(crop.y0, crop.y1, row / crop.height()),
                      middle(crop.cells.z0, crop.cells.z1, row % crop.height())));
    }
};

// The sections of the model, one under another.
struct StackedSections {
    VolumeView view;

    WT_CELL float operator()(int x, int row) const {
        const int depth = view.volume.slab.model[Z];
        return view(x, view.volume.slab.first_of_model() + row / depth, row % depth);
    }
};

struct FollowSurface {
    VolumeView view;
    float time_step = 0;

    WT_CELL void operator()(int x, int y) const {
        const auto map = [&](SurfaceMap which) -> float& { return view.map(static_cast<int>(which), x, y); };
        const float east = view.velocity(X, x, y, Crop::surface), up = view.velocity(Z, x, y, Crop::surface),
                    north = view.velocity(Y, x, y, Crop::surface), level = east * east + north * north;
        map(SurfaceMap::peak) = greater(map(SurfaceMap::peak), level + up * up);
        map(SurfaceMap::horizontal_peak) = greater(map(SurfaceMap::horizontal_peak), level);
        map(SurfaceMap::east) += time_step * east;
        map(SurfaceMap::up) += time_step * up;
        map(SurfaceMap::north) += time_step * north;
    }
};

}  // namespace wt
