// Text files of words and numbers, a record to a line.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace wt {

// The whole of a word as a finite number, with a point or a comma for its decimals.
std::optional<double> number_in(std::string_view word);

// Without any byte-order mark. Throws an InputError, at `origin`, if it is missing or larger than any list should be.
std::string read_text_file(const std::filesystem::path& path, const Origin& origin);

struct Line {
    Origin origin;
    std::vector<std::string> words;

    // How many of the words are.
    std::size_t numbers() const;
    // Throws an InputError that says what is missing or is no number.
    double number(std::size_t index, std::string_view what) const;
};

// Split at spaces and tabs. Empty lines, and those that start with ";", are left out.
std::vector<Line> lines_of_words(std::string_view text, const std::string& name);

}  // namespace wt
