#pragma once

#include <filesystem>
#include <span>

namespace wt {

// A NumPy array of float32 with the shape (rows, columns).
void write_npy(const std::filesystem::path& path, std::span<const float> values, int rows, int columns);

}  // namespace wt
