// Sound files.
#pragma once

#include <filesystem>
#include <span>

namespace wt {

// In 16 bits and one channel, from samples between -1 and 1.
void write_wav(const std::filesystem::path& path, std::span<const float> samples, int rate);

}  // namespace wt
