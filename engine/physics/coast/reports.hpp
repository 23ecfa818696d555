#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

// The maps of what each place has seen, and flood.csv.
const Reports& coast_reports();

}  // namespace wt
