#include "engine/files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/base/file.hpp"
#include "engine/base/units.hpp"
#include "engine/files/format.hpp"

namespace wt {

namespace {

std::optional<double> plain_number_in(std::string_view word) {
    double value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    return error == std::errc{} && end == word.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Text that was copied from a web page has no-break spaces.
void plain_spaces(std::string& text) {
    constexpr std::string_view no_break = "\u00a0";
    for (std::size_t at = 0; (at = text.find(no_break, at)) != std::string::npos;) text[at] = ' ', text[at + 1] = '\0';
    std::erase(text, '\0');
}

}  // namespace

std::optional<double> number_in(std::string_view word) {
    if (const auto number = plain_number_in(word)) return number;  // as nearly all are, which then need no copy
    std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
    if (constexpr std::string_view minus = "−"; plain.starts_with(minus)) plain.replace(0, minus.size(), "-");
    std::ranges::replace(plain, ',', '.');
    return plain_number_in(plain);
}

bool is_nan(std::string_view word) {
    return word.size() <= 4 && lower_case(std::string(word.substr(word.starts_with('-') ? 1 : 0))) == "nan";
}

std::string read_text_file(const std::filesystem::path& path, const Origin& origin) {
    constexpr std::size_t largest = 64'000'000;
    if (const std::size_t size = size_of_file(path, origin); size > largest) {
        throw InputError(origin, fmt::format("{} is {}; the limit for a list is {}", path.string(),
                                             format_bytes(static_cast<double>(size)), format_bytes(largest)));
    }
    std::string text = read_file(path, origin);
    if (text.find('\0') != std::string::npos)
        throw InputError(origin, fmt::format("{} is not plain text; if it is UTF-16, save it as UTF-8", path.string()));
    plain_spaces(text);
    return text.erase(0, text.size() - without_bom(text).size());
}

std::string_view take_line(std::string_view& text) {
    std::size_t size =
        std::ranges::find_if(text, [](char mark) { return mark == '\n' || mark == '\r'; }) - text.begin();
    size += text.substr(size).starts_with("\r\n") ? 2 : 1;
    const std::string_view line = text.substr(0, size);
    text.remove_prefix(line.size());
    return line;
}

std::string_view take_word(std::string_view& text) {
    const auto is_space = [](unsigned char mark) { return mark <= ' '; };
    const auto* first = std::ranges::find_if_not(text, is_space);
    const auto* last = std::find_if(first, text.end(), is_space);
    text = {last, text.end()};
    return {first, last};
}

double Line::number(std::size_t index, std::string_view what) const {
    if (index >= words.size()) throw InputError(origin, fmt::format("this line ends before its {}", what));
    if (const auto value = number_in(words[index])) return *value;
    throw InputError(origin, fmt::format("the {} must be a number, not \"{}\"", what, words[index]));
}

void for_each_line(std::string_view text, const std::string& name, const std::function<void(const Line&)>& take) {
    Line line{{name, 0, 1}};
    while (!text.empty()) {
        ++line.origin.line;
        line.words.clear();
        std::string_view rest = take_line(text);
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            if (line.words.size() == most_words_in_a_line)
                throw InputError(line.origin, fmt::format("this line has more than {} words", most_words_in_a_line));
            line.words.emplace_back(word);
        }
        if (!line.words.empty() && !line.words.front().starts_with(';')) take(line);
    }
}

}  // namespace wt
