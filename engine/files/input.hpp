// A data file that is being read, and the limits on all of them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/error.hpp"

namespace wt {

constexpr double most_file_values = 2e9, most_file_side = 1e6;

// How values lie in a binary file.
struct Encoding {
    enum class Kind : int { real, integer, natural };
    Kind kind = Kind::real;
    int bytes = 4;
    bool is_big_endian = false;

    bool is_known() const;
    std::string name() const;  // "big-endian int16"
    float decode(const char* stored) const;
};

// Whatever goes wrong is an InputError that names the file, at `origin`: the place that named it.
struct Input {
    std::filesystem::path path;
    Origin origin;

    // The cause follows the file's name, as in "is cut short".
    [[noreturn]] void fail(const std::string& cause) const;
    std::size_t size() const;
    // In lower case.
    std::string extension() const;
    // Fewer bytes if the file ends first.
    std::string start(std::size_t bytes) const;

    // Before allocating what a header claims. Returns their product.
    std::size_t count(std::span<const double> sides) const;
    std::size_t count(std::initializer_list<double> sides) const { return count({sides.begin(), sides.size()}); }
    // They must fill the file from `offset` on.
    std::vector<float> values(std::size_t offset, std::size_t count, Encoding encoding = {}) const;
};

// A value too large for a float becomes infinite.
float narrowed(double value);
std::string lower_case(std::string text);

}  // namespace wt
