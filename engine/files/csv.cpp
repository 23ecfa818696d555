#include "engine/files/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace wt {

namespace {

// A line at a time, so that each row knows where it began.
std::vector<Line> split(std::string_view text, char mark, const std::string& name) {
    struct State {
        std::vector<Line> rows;
        Line row;
        unsigned line = 1;
    } state{{}, {{name, 1, 1}}};
    const auto end_field = [](void* field, std::size_t size, void* data) {
        static_cast<State*>(data)->row.words.emplace_back(size > 0 ? std::string(static_cast<char*>(field), size) : "");
    };
    const auto end_row = [](int /*terminator*/, void* data) {
        State& own = *static_cast<State*>(data);
        if (!std::ranges::all_of(own.row.words, &std::string::empty)) own.rows.push_back(own.row);
        own.row.words.clear();
    };
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
    csv_set_delim(&parser, mark);
    for (; !text.empty(); ++state.line) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        if (state.row.words.empty()) state.row.origin.line = state.line;
        csv_parse(&parser, line.data(), line.size(), end_field, end_row, &state);
        text.remove_prefix(line.size());
    }
    csv_fini(&parser, end_field, end_row, &state);
    return std::move(state.rows);
}

std::vector<Line> split_at(char mark, std::string_view text, const std::string& name) {
    return mark == ' ' ? lines_of_words(text, name) : split(text, mark, name);
}

std::size_t numbers_in(const std::vector<Line>& rows) {
    std::size_t total = 0;
    for (const Line& row : rows) total += row.words.size() > 1 ? row.numbers() : 0;
    return total;
}

}  // namespace

Csv parse_csv(std::string_view text, const std::string& name) {
    constexpr std::size_t telling = 32768;
    Csv csv;
    std::size_t best = 0;
    for (const char mark : {';', '\t', ',', ' '}) {
        const std::size_t count = numbers_in(split_at(mark, text.substr(0, telling), name));
        if (count > best) best = count, csv.separator = mark;
    }
    csv.rows = split_at(csv.separator, text, name);
    return csv;
}

std::string as_text_field(std::string text) {
    // A spreadsheet would run a name that starts like a formula.
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

TraceCsv::TraceCsv(const std::filesystem::path& path, std::span<const std::string> names) : file_(path) {
    file_.write("time");
    for (const std::string& name : names) file_.write("," + as_text_field(name));
    file_.write("\n");
}

void TraceCsv::write_row(double time, std::span<const float> values) {
    line_ = fmt::format("{:.12g}", time);
    for (const float value : values) fmt::format_to(std::back_inserter(line_), ",{}", value);
    line_ += '\n';
    file_.write(line_);
}

}  // namespace wt
