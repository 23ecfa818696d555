#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/model/physics.hpp"

namespace wt {

// engine/physics/registry.cpp lists these, so that no other shared code need know them.
std::vector<const Physics*> built_in_physics();
// One more, which must live as long as the program. Call it before anything reads a scene.
void register_physics(const Physics& physics);

std::span<const Physics* const> all_physics();
std::vector<std::string_view> physics_names();

// Throws an InputError that names the nearest one.
const Physics& physics_named(std::string_view name, const Origin& origin = {});

}  // namespace wt
