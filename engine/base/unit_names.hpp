// The units of units.hpp under the other names that files and people give them.
#pragma once

#include <optional>

#include "engine/base/units.hpp"

namespace wt {

// With symbols for words: "Kilometres" is "km", and "m s-1" and "meters/second" are "m/s".
std::string usual_spelling(std::string_view name);

// As unit_factor(), but nothing if that is no such unit.
std::optional<double> find_unit_factor(std::string_view name, Unit unit);
// Of any kind.
bool is_unit(std::string_view name);
// Unit::none if it is no other's.
Unit unit_with_symbol(std::string_view symbol);

}  // namespace wt
