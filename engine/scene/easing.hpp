// How a change spreads over its time.
#pragma once

#include <algorithm>

namespace wt {

enum class Ease : int { linear, smooth, in, out, jump };

// How far it has come after a share of that time.
inline double eased(double share, Ease ease) {
    const double t = std::clamp(share, 0.0, 1.0);
    switch (ease) {
        case Ease::smooth: return t * t * (3 - 2 * t);
        case Ease::in: return t * t;
        case Ease::out: return t * (2 - t);
        case Ease::jump: return t < 1 ? 0 : 1;
        case Ease::linear: break;
    }
    return t;
}

}  // namespace wt
