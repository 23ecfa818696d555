// The seismograms of a planet's stations, by their degrees from the earthquake.
#pragma once

#include "app/panels/drawer_tabs.hpp"

namespace wt {

DrawerTab planet_section_tab();

}  // namespace wt
