// What `simulate` writes for a migration or an inversion.
#pragma once

#include "engine/studies/output/reports.hpp"

namespace wt {

const Reports& imaging_reports();

}  // namespace wt
