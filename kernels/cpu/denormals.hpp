#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace wt::cpu {

// Ahead of every wavefront lies a band of denormal numbers, which x86 computes many times more slowly.
// This treats them as zero on the calling thread, as the GPU does.
class FlushDenormals {
public:
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

#ifdef __x86_64__
    FlushDenormals() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | flush_results | flush_inputs); }
    ~FlushDenormals() { _mm_setcsr(saved_); }

private:
    static constexpr unsigned flush_results = 0x8000, flush_inputs = 0x0040;
    unsigned saved_;
#else
    FlushDenormals() = default;
#endif
};

}  // namespace wt::cpu
