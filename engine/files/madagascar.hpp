// Headers of Madagascar (.rsf) and SEPlib (.H): key=value text, in which the last of each key counts.
#pragma once

#include "engine/files/samples.hpp"

namespace wt {

bool is_madagascar(std::string_view start);
// The file that holds its values, which may be itself.
std::filesystem::path data_of_header(const Input& file);
Samples read_madagascar(const Input& file);

// For raw float32 values in a file beside it. The sides go from the fastest to the slowest.
struct LabelledSide {
    std::string_view label;
    Samples::Side side;
};
std::string madagascar_header(const std::filesystem::path& data, std::span<const LabelledSide> sides,
                              std::string_view unit);

}  // namespace wt
