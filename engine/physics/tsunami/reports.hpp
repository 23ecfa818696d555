// What `simulate` writes for a tsunami: its uplift, its maps and its gauges.
#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

const Reports& tsunami_reports();

}  // namespace wt
