// What `simulate` writes for probes: what their gates read, and any scan.
#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

const Reports& probe_reports();

}  // namespace wt
