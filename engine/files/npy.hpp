#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace wt {

// The start of a NumPy array of float32, whose values follow with the last index fastest.
std::string npy_header(std::initializer_list<int> shape);

// A NumPy array of float32 with the shape (rows, columns).
void write_npy(const std::filesystem::path& path, std::span<const float> values, int rows, int columns);

}  // namespace wt
