// Text files of words and numbers, a record to a line.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"

namespace wt {

// The whole of a word as a finite number, with a point or a comma for its decimals.
std::optional<double> number_in(std::string_view word);

bool is_nan(std::string_view word);

// Without any byte-order mark. Throws an InputError, at `origin`, if it is missing or larger than any list should be.
std::string read_text_file(const std::filesystem::path& path, const Origin& origin);

constexpr std::size_t most_words_in_a_line = 100'000;
// Takes the first line off `text`, with its end: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);
// The same for a word, between spaces or tabs. Empty if there is none.
std::string_view take_word(std::string_view& text);

struct Line {
    Origin origin;
    std::vector<std::string> words;

    // Throws an InputError that says what is missing or is no number.
    double number(std::size_t index, std::string_view what) const;
};

// Empty lines, and those that start with ";", are left out. It holds one line at a time, so a list that is too long
// can be refused before it has filled the memory.
void for_each_line(std::string_view text, const std::string& name, const std::function<void(const Line&)>& take);

}  // namespace wt
