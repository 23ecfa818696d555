// What changes a flood between its steps: new ground, and water that is added at once.
#pragma once

#include "kernels/flood/basin.hpp"
#include "kernels/medium_site.hpp"

namespace wt::flood {

// The ground as it is painted, which the water may not have met yet.
struct Ground {
    Properties properties;
    float tide_met = 0;
    bool is_calm = false;  // nothing has stirred the water, which then fills all that lies below the tide

    WT_CELL MediumSite site(int x, int z) const {
        return {properties, within(x, 0, properties.nx - 1), within(z, 0, properties.nz - 1)};
    }
    WT_CELL Footing footing(int x, int z) const { return {Coast::ground_of(site(x, z)), site(x, z)(Coast::tide)}; }
    // What the surface of a cell comes to on it. The sea takes back at once what was built in it, and all that is low
    // enough outside the model, since no water flows out to there.
    WT_CELL float level(const Basin& basin, int x, int z, Footing after) const {
        if (is_calm) return greater(after.ground, after.tide);
        const Index i = basin.index(x, z);
        const bool returns_to_sea = basin.beyond(X, x) + basin.beyond(Z, z) > 0 ||
                                    (after.ground < basin.bed[i] && site(x, z)(Coast::natural) < after.tide);
        return Coast::carried(basin.now.level[i], {basin.bed[i], tide_met}, after, returns_to_sea);
    }
};

// A depth follows from a surface only while the ground stays, so what a cell saw on earlier ground is kept apart.
struct Past {
    float *highest = nullptr, *deepest = nullptr;
};

struct MeetGround {
    Basin basin;
    Past past;
    Ground ground;

    WT_CELL void operator()(int x, int z) const {
        const std::ptrdiff_t i = basin.index(x, z);
        const Footing after = basin.is_wall(x, z) ? Footing{wall_height, 0} : ground.footing(x, z);
        const float level = ground.level(basin, x, z, after), manning = ground.site(x, z)(Coast::manning);
        if (ground.is_calm) {
            basin.highest[i] = past.highest[i] = never_wet;
        } else if (after.ground != basin.bed[i]) {
            past.highest[i] = greater(past.highest[i], basin.highest[i]);
            past.deepest[i] = greater(past.deepest[i], basin.highest[i] - basin.bed[i]);
            basin.highest[i] = never_wet;
        }
        basin.now.level[i] = level;
        basin.bed[i] = after.ground;
        basin.drag[i] = gravity * manning * manning;
    }
};

// Its cells may reach one beyond the model, where they stand for the outer ring.
struct PourCell {
    Basin basin;
    Rect cells;
    const float* heights = nullptr;
    std::array<const float*, 2> velocities{};
    bool fills = false;

    WT_CELL void operator()(int x, int z) const {
        const std::ptrdiff_t from = static_cast<std::ptrdiff_t>(z - cells.z0) * cells.width() + (x - cells.x0),
                             i = basin.index(basin.in_ring(X, x), basin.in_ring(Z, z));
        float& level = basin.now.level[i];
        if (fills) {
            level = greater(level, heights[from]);
            return;
        }
        if (level <= basin.bed[i]) return;
        level = greater(level + heights[from], basin.bed[i]);
        for (const Axis axis : {X, Z}) {
            const int own = axis == X ? x : z;
            if (velocities[axis] != nullptr && own >= 0 && own < basin.size(axis) - 1)
                basin.now.flow[axis][i] += velocities[axis][from];
        }
    }
};

struct WriteCell {
    Basin basin;
    int field = 0;
    const float* values = nullptr;

    WT_CELL void operator()(int x, int z) const {
        const std::ptrdiff_t i = basin.index(x, z);
        const float value = values[static_cast<std::ptrdiff_t>(z) * basin.nx + x];
        if (field == Coast::surface)
            basin.now.level[i] = greater(value, basin.bed[i]);
        else
            basin.now.flow[field == Coast::velocity_x ? X : Z][i] = value;
    }
};

}  // namespace wt::flood
