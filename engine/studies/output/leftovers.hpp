// Results that an earlier run has left in a folder. They are known by their names, and never deleted.
#pragma once

#include <map>

#include "engine/base/file.hpp"
#include "engine/base/value.hpp"

namespace wt {

// The files that any run or export could have written, by their paths within the folder.
using Results = std::map<std::string, FileStamp>;
Results results_in(const std::filesystem::path& folder);

// A sentence for each result in all its formats, and for each numbered series.
Texts describe_leftovers(const Texts& names, const std::filesystem::path& folder);

}  // namespace wt
