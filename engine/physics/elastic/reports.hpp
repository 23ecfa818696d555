// What `simulate` writes for probes: what their gates read, and any scan.
#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

const Reports& elastic_reports();

}  // namespace wt
