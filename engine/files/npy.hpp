#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/files/samples.hpp"

namespace wt {

// Of one to three dimensions. It does not say which axis is depth: that is guessed, or else taken to be the first.
Samples read_npy(const Input& file);

// The start of a NumPy array of float32, whose values follow with the last index fastest.
std::string npy_header(std::initializer_list<int> shape);

// A NumPy array of float32 with the shape (rows, columns).
void write_npy(const std::filesystem::path& path, std::span<const float> values, int rows, int columns);

}  // namespace wt
