#include "engine/physics/registry.hpp"

#include <array>

namespace wt {

// Each is defined in its set-up file.
const Physics &ripple(), &acoustic(), &elastic(), &quake(), &tsunami();

std::span<const Physics* const> all_physics() {
    static const std::array all{&ripple(), &acoustic(), &elastic(), &quake(), &tsunami()};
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
