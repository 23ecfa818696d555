// A table of named places, such as receivers or gauges.
#pragma once

#include <string>
#include <vector>

#include "engine/base/value.hpp"
#include "engine/files/input.hpp"

namespace wt {

enum class Space : int { plane, volume, sphere };

struct Place {
    std::string name;  // may be empty
    Point at;
    unsigned line = 0;
};
constexpr std::size_t most_places = 100'000;

std::vector<Place> read_places(const Input& file, Space space);

}  // namespace wt
