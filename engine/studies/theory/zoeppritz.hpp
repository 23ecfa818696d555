// What a plane P wave gives rise to at a plane boundary between two isotropic solids or fluids.
#pragma once

#include <complex>

#include "engine/model/rock.hpp"

namespace wt {

// Ratios of displacement, with the signs of Aki & Richards. The first is also that of pressure.
struct Scattered {
    std::complex<double> reflected_p, reflected_s, passed_p, passed_s;
};

// For a wave in `near`, at an angle from the normal. A `far` that is all zeros is empty space.
Scattered scattered_by(const Rock& near, const Rock& far, double angle);

}  // namespace wt
