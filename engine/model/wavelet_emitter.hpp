#pragma once

#include <memory>

#include "engine/model/emitter.hpp"

namespace wt {

// A point or line that emits a wavelet, from `now`. No edit makes a click: a pulse under way ends as it began, and a
// sine fades into its new form with its phase kept.
std::unique_ptr<Emitter> make_wavelet_emitter(const Record& source, double now);

}  // namespace wt
