#include "engine/files/series.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/unit_names.hpp"
#include "engine/files/table.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

// The column after the time, unless only another is headed as a value.
std::size_t column_of_values(const Table& table, std::size_t time) {
    std::vector<std::size_t> others = table.filled(), named;
    std::erase(others, time);
    if (others.empty()) table.refuse_header("there is no column of values beside the time");
    std::ranges::copy_if(others, std::back_inserter(named),
                         [&](std::size_t column) { return table.header()[column].is(heading::value); });
    const auto next = std::ranges::upper_bound(others, time);
    if (next != others.end() && (named.empty() || std::ranges::count(named, *next) > 0)) return *next;
    const std::vector<std::size_t>& left = named.empty() ? others : named;
    if (left.size() > 1) table.refuse_header("several columns could hold the values; put them right after the time");
    return left.front();
}

// A column of values may have any heading, but a unit in it must not go unread: "cm above the tide", "height_yards".
void check_for_hidden_unit(const Table& table, const WrittenHeading& written, Unit unit) {
    if (unit == Unit::none || !written.unit.empty()) return;
    bool hides = written.resembles(heading::value);
    for (std::string_view rest = written.name, word; !(word = take_word(rest)).empty();)
        hides = hides || (word != "in" && find_unit_factor(word, unit).value_or(1) != 1);
    if (hides)
        table.refuse_header(fmt::format("the unit of \"{}\" is not clear; put it last, in brackets", written.text));
}

std::pair<Table::Column, Table::Column> columns_of_series(const Input& file, const Table& table, Unit unit) {
    const std::vector<std::size_t>& filled = table.filled();
    if (table.header().empty()) {
        if (filled.size() > 2)
            file.fail(fmt::format("has {} columns and no header to tell which is the time", filled.size()));
        return {table.column(filled[0], "time", Unit::second), table.column(filled[1], "value", unit)};
    }
    const Table::Column time = table.need(heading::time);
    const std::size_t value = column_of_values(table, time.index);
    check_for_hidden_unit(table, table.header()[value], unit);
    return {time, table.column(value, "value", unit)};
}

}  // namespace

std::vector<Sample> read_series(const Input& file, const Table& table, Unit unit, bool has_gaps,
                                const std::function<void(const Origin&, double)>& check) {
    const auto [time, value] = columns_of_series(file, table, unit);
    std::vector<Sample> samples;
    samples.reserve(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double when = table.number(row, time);
        const std::string_view cell = table.text(row, value.index);
        if (has_gaps && (cell.empty() || is_nan(cell))) continue;
        samples.push_back({when, table.number(row, value)});
        if (check) check(table.origin(row), samples.back().value);
    }
    if (samples.size() < 2) file.fail("has fewer than two rows of a time and a value");
    if (!std::ranges::is_sorted(samples, {}, &Sample::time)) std::ranges::stable_sort(samples, {}, &Sample::time);
    return samples;
}

std::vector<Sample> read_series(const Input& file, Unit unit, bool has_gaps) {
    return read_series(file, Table(file), unit, has_gaps);
}

}  // namespace wt
