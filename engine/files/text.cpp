#include "engine/files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>

#include "engine/files/file.hpp"
#include "engine/files/format.hpp"
#include "engine/scene/units.hpp"

namespace wt {

std::optional<double> number_in(std::string_view word) {
    std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
    if (constexpr std::string_view minus = "−"; plain.starts_with(minus)) plain.replace(0, minus.size(), "-");
    std::replace(plain.begin(), plain.end(), ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    return error == std::errc{} && end == plain.data() + plain.size() && std::isfinite(value) ? std::optional(value)
                                                                                              : std::nullopt;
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
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');  // as old Macs end lines
    return std::string(without_mark(text));
}

std::size_t Line::numbers() const {
    return std::ranges::count_if(words, [](const std::string& word) { return number_in(word).has_value(); });
}

double Line::number(std::size_t index, std::string_view what) const {
    if (index >= words.size()) throw InputError(origin, fmt::format("this line ends before its {}", what));
    if (const auto value = number_in(words[index])) return *value;
    throw InputError(origin, fmt::format("the {} must be a number, not \"{}\"", what, words[index]));
}

std::vector<Line> lines_of_words(std::string_view text, const std::string& name) {
    std::vector<Line> lines;
    std::istringstream in{std::string(text)};
    unsigned number = 0;
    for (std::string whole; std::getline(in, whole);) {
        std::istringstream words(whole);
        Line line{{name, ++number, 1}, {std::istream_iterator<std::string>(words), {}}};
        if (!line.words.empty() && !line.words.front().starts_with(';')) lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace wt
