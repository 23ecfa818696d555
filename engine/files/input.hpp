// A data file that is being read, and the limits on all of them.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/error.hpp"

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

    // Bytes that are read in order: those of the file, or of an entry in it.
    struct Stream {
        std::size_t left = 0;
        std::function<void(std::span<char>)> read;

        // Fewer bytes if it ends first.
        std::string take(std::size_t bytes);
    };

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
    Stream stream(std::size_t offset = 0) const;
    // They must fill what is left of the stream, or the file from `offset` on.
    std::vector<float> values(Stream stream, std::size_t count, Encoding encoding) const;
    std::vector<float> values(std::size_t offset, std::size_t count, Encoding encoding = {}) const {
        return values(stream(offset), count, encoding);
    }
};

// A value too large for a float becomes infinite.
float narrowed(double value);
std::string lower_case(std::string text);

}  // namespace wt
