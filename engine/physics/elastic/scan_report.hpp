// What `simulate` writes for a B-scan, a sector scan or a linear scan.
#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

std::unique_ptr<RunReport> scan_report(const Simulation& simulation, const Destination& to);

}  // namespace wt
