// The vocabulary of code that runs once per cell, on either processor. WT_CELL marks such code, and WT_APART the
// parts of it that are long and seldom run, which are not inlined.
#pragma once

#include <cmath>

#ifdef __CUDACC__
#define WT_CELL __host__ __device__ __forceinline__
#define WT_APART __host__ __device__ __noinline__ inline
#else
#define WT_CELL [[gnu::always_inline]] inline
#define WT_APART [[gnu::noinline]] inline
#endif

#if defined(__CUDA_ARCH__)
#define WT_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define WT_UNROLL
#else
#define WT_UNROLL _Pragma("GCC unroll 8")
#endif

namespace wt {

// Y, northward, is only in three dimensions.
enum Axis : int { X, Z, Y };

// A step first updates the fields that live at half steps, then those at whole steps, which receivers read.
// A tilted form prepares for those in further phases: see tilt.hpp.
enum class Phase : int { half, whole, turn, spread, strain };

// Where a value lies along an axis: the node of cell i is at i, and its face at i + 1/2; in three dimensions, i - 1/2.
enum class Stagger : int { face, node };

// a * b + c. Automatic contraction is off, so every schedule of one back end rounds alike.
WT_CELL float mad(float a, float b, float c) {
#if defined(__CUDA_ARCH__) || defined(__FMA__) || defined(__FP_FAST_FMAF)
    return fmaf(a, b, c);
#else
    return a * b + c;
#endif
}

// Outside its inner loops the CPU has no fused form. A site that is used there says so, and then no processor fuses.
template <class Site>
WT_CELL float mad_at(float a, float b, float c) {
    if constexpr (requires { Site::is_unfused; }) return a * b + c;
    return mad(a, b, c);
}

// By value, unlike std::min, so that they compile to one instruction and take constants on the device.
template <class T>
WT_CELL constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}
template <class T>
WT_CELL constexpr T greater(T a, T b) {
    return a < b ? b : a;
}
template <class T>
WT_CELL constexpr T within(T value, T low, T high) {
    return lesser(greater(value, low), high);
}

// From 0 to size - 1, for a negative number too.
WT_CELL constexpr int modulo(int number, int size) { return (number % size + size) % size; }

// Exact at both ends, so paint that covers a cell leaves nothing of what was there.
WT_CELL float blend(float from, float to, float share) { return share >= 1 ? to : from + share * (to - from); }

constexpr unsigned bit(int index) { return 1U << static_cast<unsigned>(index); }

// The share of a value that damping K takes in half a step: kappa / (1 + kappa), with kappa = K dt / 2.
WT_CELL float loss_per_step(float damping, float dt) {
    const float kappa = 0.5F * damping * dt;
    return kappa / (1 + kappa);
}

// One trapezoidal step of f' + K f = change / dt.
WT_CELL float damped(float value, float change, float loss) {
    const float free = value + change;
    return mad(-loss, free + value, free);
}

}  // namespace wt
