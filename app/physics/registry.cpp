#include "app/physics/registry.hpp"

#include "app/physics/acoustic/ui.hpp"
#include "app/physics/coast/ui.hpp"
#include "app/physics/elastic/ui.hpp"
#include "app/physics/quake/ui.hpp"
#include "app/physics/ripple/ui.hpp"
#include "app/physics/tsunami/ui.hpp"

namespace wt {

void register_built_in_uis() {
    register_ui("ripple", ripple_ui());
    register_ui("acoustic", acoustic_ui());
    register_ui("elastic", elastic_ui());
    register_ui("quake", quake_ui());
    register_ui("tsunami", tsunami_ui());
    register_ui("coast", coast_ui());
}

}  // namespace wt
