// A quick pass over the text of a scene, before the parser sees it. The parser recurses through dotted keys, takes many
// times the memory of the text, and slows down with each dotted key that it has met.
#pragma once

#include <string_view>
#include <vector>

#include "engine/base/error.hpp"

namespace wt {

// Some whole [[event]] or [[step]] tables, which can be parsed without the rest of the text.
struct Passage {
    std::string_view text;
    unsigned lines_before = 0;
};

// Throws an InputError if the text nests too deeply or holds too many of anything; it leaves all other faults to the
// parser. `start` is the origin of the first character.
std::vector<Passage> outline_of_toml(std::string_view text, const Origin& start);

}  // namespace wt
