// What the stages of a step in a flood work on. A site gives `at(layer, dx, dz)`, and `at.set(layer, value)`.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/cell.hpp"

namespace wt::flood {

constexpr float gravity = 9.81F;
// A step is stable until a wave and its current cross one cell, counting both axes.
constexpr float safe_courant = 0.875F;
// A card cannot hold more cells than 32 bits count, and is slow at 64.
#ifdef __CUDA_ARCH__
using Index = int;
#else
using Index = std::ptrdiff_t;
#endif

// The cells beyond a patch that its step depends on.
constexpr int halo = 3;

// The first four are given, and the stages make the rest.
enum class Layer : int {
    bed,
    flow_x,
    flow_z,
    level,
    out_west,
    out_east,
    out_north,
    out_south,
    flux_x,
    flux_z,
    next_level,
};
constexpr int given_layers = 4, layer_count = 11;

// What is the same for every cell in a step.
struct Pace {
    float dt = 0, time = 0;           // at its end
    std::array<float, 2> per_cell{};  // dt over the side of a cell at the equator, by axis
    float dry = 0, wet = 0;           // depths
    float steepest = 0;               // the rise in a cell beyond which a slope is a cliff
    float top_speed = 0;              // a cell a step, which no current reaches while the step follows the flow
    float tide = 0, threshold = 0;
};

// The width of the cells of a row and of their faces, where those at the equator have 1.
struct alignas(16) Row {
    float width = 1, per_width = 1, north_width = 1, south_width = 1;
};

// What a cell has seen so far.
struct Records {
    float highest, speed_squared, arrival;
};
constexpr float never_wet = -1e30F;

struct Footing {
    float ground, tide;
};

// A site as seen along an axis: `i` counts along it, and `j` across.
template <Axis axis, class Site>
struct Along {
    Site site;

    WT_CELL float operator()(Layer layer, int i = 0, int j = 0) const {
        return axis == X ? site(layer, i, j) : site(layer, j, i);
    }
    WT_CELL float flow(int i, int j = 0) const { return (*this)(axis == X ? Layer::flow_x : Layer::flow_z, i, j); }
    WT_CELL float flux(int i) const { return (*this)(axis == X ? Layer::flux_x : Layer::flux_z, i); }
    WT_CELL float cross_flow(int i, int j) const { return (*this)(axis == X ? Layer::flow_z : Layer::flow_x, i, j); }
    WT_CELL float cross_flux(int i, int j) const { return (*this)(axis == X ? Layer::flux_z : Layer::flux_x, i, j); }
};

// A step is bound by its arithmetic. On a GPU the usual forms of all these take twice as long, or more.
WT_CELL float at_most(float a, float b) {
#ifdef __CUDA_ARCH__
    return fminf(a, b);
#else
    return lesser(a, b);
#endif
}

WT_CELL float at_least(float a, float b) {
#ifdef __CUDA_ARCH__
    return fmaxf(a, b);
#else
    return greater(a, b);
#endif
}

WT_CELL float bounded(float value, float low, float high) { return at_most(at_least(value, low), high); }
WT_CELL float positive(float value) { return at_least(value, 0); }

WT_CELL float quotient(float a, float b) {
#ifdef __CUDA_ARCH__
    return __fdividef(a, b);
#else
    return a / b;
#endif
}

WT_CELL float root(float square) {
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(square));
    return square;
#else
    return sqrtf(square);
#endif
}

}  // namespace wt::flood
