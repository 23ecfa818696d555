// NumPy's .npz: a zip archive of .npy files.
#pragma once

#include "engine/files/samples.hpp"

namespace wt {

bool is_npz(std::string_view start);
// Those of two or more dimensions; or all, if none has as many.
Texts npz_arrays(const Input& file);
Samples read_npz(const Input& file, const std::string& variable);

}  // namespace wt
