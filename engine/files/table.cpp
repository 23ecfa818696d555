#include "engine/files/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/files/csv.hpp"

namespace wt {
namespace {

constexpr std::size_t most_columns = 100'000;

std::size_t filled(const Line& row) { return row.words.size() - std::ranges::count(row.words, ""); }

// In lower case, with u for µ.
std::vector<std::string> words_in(std::string heading) {
    for (const std::string_view micro : {"µ", "μ", "\xB5"}) {
        if (const std::size_t at = heading.find(micro); at != std::string::npos) heading.replace(at, micro.size(), "u");
    }
    std::ranges::replace_if(
        heading, [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
    const std::vector<Line> lines = lines_of_words(lower_case(heading), "");
    return lines.empty() ? std::vector<std::string>{} : lines.front().words;
}

const std::map<std::string, double>& multiples_of(std::string_view unit) {
    static const std::map<std::string, double> times{{"s", 1},
                                                     {"sec", 1},
                                                     {"secs", 1},
                                                     {"second", 1},
                                                     {"seconds", 1},
                                                     {"ms", 1e-3},
                                                     {"msec", 1e-3},
                                                     {"milliseconds", 1e-3},
                                                     {"us", 1e-6},
                                                     {"usec", 1e-6},
                                                     {"microseconds", 1e-6},
                                                     {"ns", 1e-9},
                                                     {"min", 60},
                                                     {"mins", 60},
                                                     {"minute", 60},
                                                     {"minutes", 60},
                                                     {"h", 3600},
                                                     {"hr", 3600},
                                                     {"hrs", 3600},
                                                     {"hour", 3600},
                                                     {"hours", 3600},
                                                     {"days", 86400}},
        lengths{{"m", 1},     {"metres", 1}, {"meters", 1},  {"km", 1e3},      {"cm", 0.01},     {"mm", 0.001},
                {"um", 1e-6}, {"nm", 1e-9},  {"ft", 0.3048}, {"feet", 0.3048}, {"inch", 0.0254}, {"inches", 0.0254}},
        pressures{{"pa", 1}, {"hpa", 100}, {"kpa", 1e3}, {"bar", 1e5}}, none;
    return unit == "s" ? times : unit == "Pa" ? pressures : unit.starts_with('m') ? lengths : none;
}

bool holds_only_units(const Line& row) {
    return std::ranges::all_of(row.words, [](const std::string& cell) {
        const std::vector<std::string> words = words_in(cell);
        return words.empty() || cell.starts_with('(') || cell.starts_with('[') ||
               (words.size() == 1 && (multiples_of("s").contains(words[0]) || multiples_of("m").contains(words[0])));
    });
}

// Where spaces part the columns, they also part a name from its unit in brackets, and from a "#" before it.
Line rejoined(const Line& row) {
    Line joined{row.origin};
    for (const std::string& word : row.words) {
        const bool is_unit = !joined.words.empty() && (word.starts_with('(') || word.starts_with('['));
        if (word != "#") (is_unit ? joined.words.back() : joined.words.emplace_back()) += word;
    }
    return joined;
}

// Such as 1,200, whose mark may as well group thousands.
bool may_be_grouped(std::string_view number, char mark) {
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t at = number.find(mark);
    return at >= 1 && at <= 3 && number.size() == at + 4 && number[0] != '0' &&
           number.find_first_of("eE") == std::string::npos;
}

}  // namespace

Table::Table(const Input& file) {
    Csv csv = parse_csv(read_text_file(file.path, file.origin), file.path);
    const auto is_comment = [](const Line& row) {
        return row.words[0].starts_with('#') && row.words.size() != row.numbers() + 1;
    };
    auto first = std::ranges::find_if(
        csv.rows, [&](const Line& row) { return row.numbers() >= 2 && !row.words[0].starts_with('#'); });
    if (first == csv.rows.end()) {
        const bool has_clock = !csv.rows.empty() && csv.rows.back().words[0].find(':') != std::string::npos;
        file.fail(has_clock ? "has times of day; give the time since the earthquake or the shot"
                            : "has no rows of two numbers");
    }
    // A first row with a slip in it is not a title.
    const auto is_like = [&](const Line& row) {
        return row.numbers() > 0 && filled(row) == filled(*first) && !is_comment(row);
    };
    const auto heads = [&](const Line& row) { return row.numbers() == 0 && filled(row) >= filled(*first); };
    while (first != csv.rows.begin() && is_like(first[-1])) --first;
    const std::size_t width = filled(*first);
    if (first - csv.rows.begin() > 1 && first[-1].numbers() > 0 && !is_comment(first[-1]) && heads(first[-2])) --first;
    take_header({csv.rows.begin(), first}, width, csv.separator);
    rows_.assign(std::make_move_iterator(first), std::make_move_iterator(csv.rows.end()));
    std::erase_if(rows_, is_comment);
    for (const Line& row : rows_) width_ = std::max(width_, row.words.size());
    if (width_ > most_columns || width_ * rows_.size() > 4 * file.size())
        file.fail("has rows of very different lengths");
    drop_empty_columns();
    check_decimal_marks(csv.separator);
}

void Table::take_header(std::span<const Line> above, std::size_t width, char separator) {
    if (above.empty()) return;
    const auto cells = [&](const Line& row) { return separator == ' ' || filled(row) > width ? rejoined(row) : row; };
    const bool has_units =
        above.size() > 1 && holds_only_units(above.back()) && filled(above[above.size() - 2]) >= width;
    Line header = cells(above[above.size() - (has_units ? 2 : 1)]);
    for (std::size_t i = 0; has_units && i < std::min(header.words.size(), above.back().words.size()); ++i)
        header.words[i] += " " + above.back().words[i];
    // With spaces between its words, a title cannot be told from a header but by their number.
    if (separator == ' ' ? filled(header) == width : filled(header) >= 2) header_ = std::move(header);
}

void Table::drop_empty_columns() {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < width_; ++i) {
        const auto has_it = [&](const Line& row) { return i < row.words.size() && !row.words[i].empty(); };
        const auto user = std::ranges::find_if(rows_, has_it);
        if (user == rows_.end()) continue;
        if (!header().empty() && i >= header().size() && number_in(user->words[i])) {
            throw InputError(user->origin,
                             "this row has more cells than the header; if commas mark its decimals, "
                             "part the cells with semicolons");
        }
        kept.push_back(i);
    }
    const auto narrow = [&](Line& row) {
        row.words.resize(std::max(width_, row.words.size()));
        for (std::size_t i = 0; i < kept.size(); ++i) row.words[i] = std::string(row.words[kept[i]]);
        row.words.resize(kept.size());
    };
    std::ranges::for_each(rows_, narrow);
    if (!header().empty()) narrow(header_);
    width_ = kept.size();
}

// A mark is for decimals if it is the only one in use and the separator allows it, or if some number shows that it is.
void Table::check_decimal_marks(char separator) const {
    struct Use {
        const Line* row = nullptr;
        const std::string* doubtful = nullptr;
        bool is_proven = false;
    };
    std::map<char, Use> uses;
    for (const Line& row : rows_) {
        for (const std::string& cell : row.words) {
            const std::size_t at = cell.find_first_of(".,");
            if (at == std::string::npos || !number_in(cell)) continue;
            Use& use = uses[cell[at]];
            use.is_proven = use.is_proven || !may_be_grouped(cell, cell[at]);
            if (use.row == nullptr) use = {&row, &cell, use.is_proven};
        }
    }
    for (const auto& [mark, use] : uses) {
        if (use.is_proven || (uses.size() == 1 && (mark == '.' || separator == ';'))) continue;
        throw InputError(
            use.row->origin,
            fmt::format("\"{}\" may have decimals or a thousands separator; save the table without the separator",
                        *use.doubtful));
    }
}

std::optional<std::size_t> Table::column(Words words) const {
    for (const std::string_view word : words) {
        for (std::size_t i = 0; i < header().size(); ++i) {
            if (std::ranges::count(words_in(header()[i]), word) > 0) return i;
        }
    }
    return std::nullopt;
}

std::size_t Table::needed(Words words) const {
    if (const auto found = column(words)) return *found;
    throw InputError(header().empty() ? rows_.front().origin : header_.origin,
                     fmt::format("no column is headed {}; the headings are: {}", fmt::join(words, " or "),
                                 fmt::join(header(), ", ")));
}

double Table::factor(std::size_t column, std::string_view unit) const {
    const auto& multiples = multiples_of(unit);
    if (header().empty() || multiples.empty()) return 1;
    const std::string& heading = header()[column];
    const std::size_t bracket = heading.find_first_of("([");
    for (const std::string& word : words_in(heading.substr(bracket == std::string::npos ? 0 : bracket))) {
        if (multiples.contains(word)) return multiples.at(word);
    }
    if (bracket == std::string::npos) return 1;
    throw InputError(header_.origin, fmt::format("the unit in \"{}\" is not known; use {}", heading, unit));
}

std::vector<Sample> read_series(const Input& file, std::string_view unit, bool has_gaps,
                                const std::function<void(const Origin&, double)>& check) {
    const Table table(file);
    if (table.header().empty() && table.width() > 2)
        file.fail(fmt::format("has {} columns and no header to tell which is the time", table.width()));
    const std::size_t time = table.column({"time", "t"}).value_or(0),
                      value = time + 1 < table.width() ? time + 1 : time - 1;
    const Sample factors{table.factor(time, "s"), table.factor(value, unit)};
    std::vector<Sample> samples;
    for (const Line& row : table.rows()) {
        if (has_gaps && (row.words[value].empty() || lower_case(row.words[value]) == "nan")) continue;
        samples.push_back({factors.time * row.number(time, "time"), factors.value * row.number(value, "value")});
        if (check) check(row.origin, samples.back().value);
    }
    if (samples.size() < 2) file.fail("has fewer than two rows of a time and a value");
    std::ranges::stable_sort(samples, {}, &Sample::time);
    return samples;
}

}  // namespace wt
