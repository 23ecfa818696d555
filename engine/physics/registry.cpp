#include "engine/physics/registry.hpp"

#include <array>

namespace wt {

// Declares the function that a set-up file defines, and calls it, so that a physics is named here only once.
#define WT_PHYSICS(name)                    \
    ([] {                                   \
        extern auto name()->const Physics&; \
        return &(name)();                   \
    }())

std::span<const Physics* const> all_physics() {
    static const std::array all{WT_PHYSICS(ripple), WT_PHYSICS(acoustic), WT_PHYSICS(elastic), WT_PHYSICS(quake),
                                WT_PHYSICS(tsunami)};
    return all;
}

std::vector<std::string_view> physics_names() {
    std::vector<std::string_view> names;
    for (const Physics* physics : all_physics()) names.push_back(physics->traits().name);
    return names;
}

const Physics& physics_named(std::string_view name, const Origin& origin) {
    for (const Physics* physics : all_physics()) {
        if (physics->traits().name == name) return *physics;
    }
    throw InputError(origin, unknown("physics", name, physics_names()));
}

}  // namespace wt
