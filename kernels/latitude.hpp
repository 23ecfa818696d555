#pragma once

#include "kernels/cell.hpp"

namespace wt {

// For latitudes, by Taylor's series. The libraries of the CPU and the GPU round differently, and these do not.
WT_CELL float cos_of(float angle) {
    float sum = 1;
    for (int n = 12; n > 0; n -= 2) sum = 1 - sum * angle * angle * (1.0F / static_cast<float>(n * (n - 1)));
    return sum;
}
WT_CELL float sin_of(float angle) {
    float sum = 1;
    for (int n = 13; n > 1; n -= 2) sum = 1 - sum * angle * angle * (1.0F / static_cast<float>(n * (n - 1)));
    return sum * angle;
}

}  // namespace wt
