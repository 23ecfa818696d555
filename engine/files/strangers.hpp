// Well-known formats that are not read.
#pragma once

#include <optional>

#include "engine/files/input.hpp"

namespace wt {

// What the file is and how to convert it, such as "a GIF; export it as PNG". The first goes by a signature in its
// `start`. The second goes by its name or its layout, and so is for a file that is nothing else.
std::optional<std::string_view> stranger_by_signature(std::string_view start);
std::optional<std::string_view> stranger_by_habit(const Input& file, std::string_view start);

}  // namespace wt
