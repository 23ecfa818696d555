// Reads a flood: for pictures, and for gauges.
#pragma once

#include "kernels/flood/edits.hpp"

namespace wt::flood {

// It shows an edit at once, though the water meets it only with the next step.
struct FloodView {
    Basin basin;
    Past past;
    Ground ground;
    const float *foam = nullptr, *floats = nullptr;
    float wet = 0;
    Observable observable;

    WT_CELL float operator()(int x, int z) const {
        switch (observable.kind) {
            case Observable::Kind::field: return field(observable.index, x, z);
            case Observable::Kind::map: return map(x, z);
            case Observable::Kind::property: return ground.site(x, z)(observable.index);
            case Observable::Kind::mask: return field(Coast::depth, x, z) > 0 ? 0 : 1;
            default: return floats[observable.index * Coast::float_count + x];
        }
    }

    WT_CELL float field(int which, int x, int z) const {
        const Index i = basin.index(x, z);
        const Footing footing = ground.footing(x, z);
        const float level = ground.level(basin, x, z, footing);
        const bool is_wet = level - footing.ground > wet;
        if (which == Coast::ground) return footing.ground;
        if (which == Coast::surface) return level;
        if (!is_wet) return 0;
        switch (which) {
            case Coast::wave: return level - footing.tide;
            case Coast::depth: return level - footing.ground;
            case Coast::velocity_x: return basin.velocity(X, x, z);
            case Coast::velocity_z: return basin.velocity(Z, x, z);
            case Coast::foam: return foam[i];
            default: break;
        }
        const float u = basin.velocity(X, x, z), v = basin.velocity(Z, x, z);
        return sqrtf(u * u + v * v);
    }

private:
    WT_CELL float map(int x, int z) const {
        const Index i = basin.index(x, z);
        if (observable.index == Coast::arrival) return basin.arrival[i];
        if (observable.index == Coast::fastest) return sqrtf(basin.speed_squared[i]);
        const Footing footing = ground.footing(x, z);
        const float depth = field(Coast::depth, x, z), own = ground.is_calm ? never_wet : basin.highest[i];
        if (observable.index == Coast::deepest) return greater(greater(past.deepest[i], own - basin.bed[i]), depth);
        const float top = greater(greater(ground.is_calm ? never_wet : past.highest[i], own),
                                  depth > 0 ? field(Coast::surface, x, z) : never_wet);
        if (observable.index == Coast::highest) return top > never_wet ? top : footing.ground;
        const float crest = greater(top - footing.tide, 0.0F);
        return crest * crest;
    }
};

struct ReadGauge {
    FloodView view;
    const int* starts = nullptr;  // column i has taps [starts[i], starts[i + 1])
    const Tap* taps = nullptr;
    float* row = nullptr;

    WT_CELL void operator()(int column) const {
        float sum = 0;
        for (int i = starts[column]; i < starts[column + 1]; ++i)
            sum += taps[i].weight * view.field(taps[i].field, taps[i].x, taps[i].z);
        row[column] = sum;
    }
};

}  // namespace wt::flood
