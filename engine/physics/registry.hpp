#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/model/physics.hpp"

namespace wt {

std::span<const Physics* const> all_physics();
std::vector<std::string_view> physics_names();

// Throws an InputError that names the nearest one.
const Physics& physics_named(std::string_view name, const Origin& origin = {});

}  // namespace wt
