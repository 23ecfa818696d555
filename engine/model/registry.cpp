#include "engine/model/registry.hpp"

namespace wt {
namespace {

std::vector<const Physics*>& registered() {
    static std::vector<const Physics*> all = built_in_physics();
    return all;
}

}  // namespace

void register_physics(const Physics& physics) { registered().push_back(&physics); }

std::span<const Physics* const> all_physics() { return registered(); }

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
