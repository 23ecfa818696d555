#include "engine/model/registry.hpp"

namespace wt {

// Declares the function that a set-up file defines, and calls it, so that a physics is named here only once.
#define WT_PHYSICS(name)                    \
    ([] {                                   \
        extern auto name()->const Physics&; \
        return &(name)();                   \
    }())

std::vector<const Physics*> built_in_physics() {
    return {WT_PHYSICS(ripple), WT_PHYSICS(acoustic), WT_PHYSICS(elastic),
            WT_PHYSICS(quake),  WT_PHYSICS(tsunami),  WT_PHYSICS(coast)};
}

}  // namespace wt
