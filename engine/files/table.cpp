#include "engine/files/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/unit_names.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

constexpr std::size_t most_titles = 10'000;

// "#2,260,150" is a row, and "# 2,260,150" and "#moved" are comments.
bool is_comment(const Cells& cells, std::size_t row) {
    const std::string_view first = cells.at(row, 0);
    if (first == "#" || first.starts_with("# ") || first.starts_with("#\t")) return true;
    if (!first.starts_with('#')) return false;
    for (std::size_t column = 0; column < cells.width(row); ++column) {
        if (cells.at(row, column).find_first_of("0123456789") != std::string_view::npos) return false;
    }
    return true;
}

std::optional<std::size_t> first_row_with(const Cells& cells, std::size_t numbers) {
    for (std::size_t row = 0; row < std::min(cells.rows(), most_titles); ++row) {
        if (!is_comment(cells, row) && cells.numbers(row, numbers) == numbers) return row;
    }
    return std::nullopt;
}

bool is_bracketed(std::string_view cell) { return cell.starts_with('(') || cell.starts_with('['); }

// Where spaces part the columns, they also part a heading from its unit in brackets, and from a "#" before it.
std::vector<WrittenHeading> headings_in(const Cells& cells, std::size_t row, std::size_t first_numbers) {
    const bool is_spaced =
        cells.separator() == ' ' || (cells.separator() == '\t' && cells.width(row) > cells.width(first_numbers));
    std::vector<std::string> texts;
    // A header that is written as a comment may have spaces where the rows have tabs.
    std::string_view whole = cells.width(row) == 1 && is_comment(cells, row) ? cells.at(row, 0) : "";
    for (std::size_t column = 0; column < cells.width(row) || !whole.empty(); ++column) {
        const bool is_word = is_spaced || !whole.empty();
        const std::string_view cell = whole.empty() ? cells.at(row, column) : take_word(whole);
        if (is_word && column == 0 && (cell == "#" || cell == "%")) continue;
        if (is_word && is_bracketed(cell) && !texts.empty() && texts.back().find_first_of("([") == std::string::npos) {
            texts.back() += fmt::format(" {}", cell);
        } else {
            texts.emplace_back(cell);
        }
    }
    return {texts.begin(), texts.end()};
}

std::size_t count_written(const std::vector<WrittenHeading>& headings) {
    return std::ranges::count_if(headings, [](const WrittenHeading& heading) { return !heading.text.empty(); });
}

// One that does not fit its rows is still taken if it names a unit, so that it is refused and the unit is not lost.
bool is_known_header(const std::vector<WrittenHeading>& headings, bool fits, bool is_comment) {
    const auto has_unit = [](const WrittenHeading& heading) { return heading.is_known() && is_unit(heading.unit); };
    const auto known = std::ranges::count_if(headings, &WrittenHeading::is_known);
    return fits ? known > 0 : (known > 1 && !is_comment) || std::ranges::any_of(headings, has_unit);
}

std::string unit_in(const WrittenHeading& cell) {
    if (is_bracketed(cell.text)) return cell.unit == "-" ? "" : cell.unit;
    std::string_view text = cell.text;
    text.remove_prefix(std::min(text.find_first_not_of("# -"), text.size()));
    return std::string(text);
}

// A unit stands over numbers, so a row of a receiver that is named "S" is none.
bool holds_units(const Cells& cells, std::size_t row, std::size_t first_numbers) {
    std::size_t column = 0;
    return std::ranges::all_of(headings_in(cells, row, first_numbers), [&](const WrittenHeading& cell) {
        const bool is_over_numbers = quantity_in(cells.at(first_numbers, column++)).has_value();
        return unit_in(cell).empty() || is_bracketed(cell.text) || (is_over_numbers && is_unit(unit_in(cell)));
    });
}

// Such as 1,200, whose mark may as well group thousands.
bool may_be_grouped(std::string_view number, std::size_t mark) {
    const std::size_t first = number.find_first_of("0123456789");
    return mark > first && mark <= first + 3 && number.size() == mark + 4 && number[first] != '0' &&
           number.find_first_of("eE") == std::string::npos;
}

}  // namespace

Table::Table(const Input& file, std::size_t most_rows)
    : cells_(read_text_file(file.path, file.origin), file.path, 2 * most_rows + most_titles) {
    const std::optional<std::size_t> whole = first_row_with(cells_, 2);
    if (!whole && cells_.rows() > 0 && cells_.at(cells_.rows() - 1, 0).find(':') != std::string::npos)
        file.fail("has times of day; give the time since the earthquake or the shot");
    // Under a header, rows of one number are read too, so that the message can say which column is missing.
    const std::optional<std::size_t> numbers = whole ? whole : first_row_with(cells_, 1);
    const std::size_t first = numbers ? take_header(*numbers) : 0;
    if (!whole && header_.empty()) file.fail("has no rows of two numbers");
    std::vector<bool> is_filled;
    for (std::size_t row = first; row < cells_.rows(); ++row) {
        if (is_comment(cells_, row)) continue;
        rows_.push_back(static_cast<std::uint32_t>(row));
        is_filled.resize(std::max(is_filled.size(), cells_.width(row)));
        for (std::size_t column = 0; column < cells_.width(row); ++column)
            is_filled[column] = is_filled[column] || !cells_.at(row, column).empty();
    }
    if (rows() > most_rows || cells_.rows() > 2 * most_rows + most_titles)
        file.fail(fmt::format("has too many rows; the limit is {}", most_rows));
    for (std::size_t column = 0; column < is_filled.size(); ++column) {
        if (is_filled[column] && (header_.empty() || column < header_.size())) filled_.push_back(column);
    }
    for (std::size_t row = 0; row < rows() && !header_.empty(); ++row) check_width(row);
    if (filled_.size() < 2) refuse_header("fewer than two of these columns hold anything");
    check_decimal_marks();
}

// The header is the nearest row above the numbers that has a known heading, or else the row right above them. Returns
// where the rows start: all that follows a header is read, so that a first row with a slip in it is not lost.
std::size_t Table::take_header(std::size_t first_numbers) {
    std::optional<std::size_t> found;
    for (std::size_t row = first_numbers; row-- > 0;) {
        const std::vector<WrittenHeading> headings = headings_in(cells_, row, first_numbers);
        // With spaces between its words, a title cannot be told from a header but by their number.
        const bool is_spaced = cells_.separator() == ' ' || cells_.width(row) == 1;
        const bool fits = is_spaced ? headings.size() == cells_.width(first_numbers) : count_written(headings) >= 2;
        if (is_known_header(headings, fits, is_comment(cells_, row)) && !holds_units(cells_, row, first_numbers)) {
            found = row;
            break;
        }
        if (row + 1 == first_numbers && fits && cells_.numbers(row, 1) == 0 && !is_comment(cells_, row)) found = row;
    }
    if (!found) return first_without_header(first_numbers);
    header_ = headings_in(cells_, *found, first_numbers);
    header_origin_ = cells_.origin(*found);
    const std::size_t next = *found + 1;
    if (next == first_numbers || !holds_units(cells_, next, first_numbers)) return next;
    take_units(next, first_numbers);
    return next + 1;
}

void Table::take_units(std::size_t row, std::size_t first_numbers) {
    const std::vector<WrittenHeading> cells = headings_in(cells_, row, first_numbers);
    for (std::size_t column = 0; column < std::min(cells.size(), header_.size()); ++column) {
        WrittenHeading& heading = header_[column];
        const std::string unit = unit_in(cells[column]);
        if (unit.empty()) continue;
        if (!heading.unit.empty() && lower_case(usual_spelling(heading.unit)) != lower_case(usual_spelling(unit)))
            throw InputError(cells_.origin(row), fmt::format(R"("{}" is not the unit of "{}")", unit, heading.text));
        if (heading.unit.empty()) heading.text += fmt::format(" ({})", unit);
        heading.unit = unit;
    }
}

// A row right above the numbers is one of them if it has a number where they do, or just a name where they have names.
std::size_t Table::first_without_header(std::size_t first_numbers) const {
    const bool has_names = !quantity_in(cells_.at(first_numbers, 0)) && !cells_.at(first_numbers, 0).empty();
    const auto is_row = [&](std::size_t row) {
        if (is_comment(cells_, row) || cells_.origin(row).line + 1 != cells_.origin(row + 1).line) return false;
        if (cells_.separator() == ' ' && cells_.width(row) > cells_.width(first_numbers)) return false;
        const std::string_view start = cells_.at(row, 0);
        const bool is_name = has_names && cells_.separator() != ' ' && start.find_first_of(" =") == std::string::npos;
        return is_name || cells_.numbers(row, 1) > 0;
    };
    std::size_t first = first_numbers;
    while (first > 0 && is_row(first - 1)) --first;
    return first;
}

void Table::check_width(std::size_t row) const {
    const std::size_t width = cells_.width(rows_[row]);
    if (cells_.separator() == ' ' && width < header_.size())
        throw InputError(origin(row),
                         "this row has fewer cells than the header, and spaces cannot tell which is missing");
    const std::string_view extra = text(row, header_.size());
    if (extra.empty() || !(quantity_in(extra) || is_unit(extra))) return;
    throw InputError(origin(row),
                     cells_.separator() == ','
                         ? "this row has more cells than the header; if commas mark its decimals, part the "
                           "cells with semicolons"
                         : "this row has more cells than the header; part the cells with commas");
}

// A number such as 1.200 has decimals if its mark is the only one in use, and either some other number shows what that
// mark is for, or it is the usual one with this separator.
void Table::check_decimal_marks() const {
    struct Use {
        bool is_proven = false;
        std::size_t row = 0;
        std::string_view doubtful;

        bool exists() const { return is_proven || !doubtful.empty(); }
    };
    Use point, comma;
    for (std::size_t row = 0; row < rows(); ++row) {
        for (std::size_t column = 0; column < cells_.width(rows_[row]); ++column) {
            const std::string_view cell = text(row, column);
            const std::size_t mark = cell.find_first_of(".,");
            const std::optional<CellNumber> quantity = mark == std::string::npos ? std::nullopt : quantity_in(cell);
            if (!quantity) continue;
            Use& use = cell[mark] == '.' ? point : comma;
            if (!may_be_grouped(quantity->digits, mark)) {
                use.is_proven = true;
            } else if (use.doubtful.empty()) {
                use = {use.is_proven, row, cell};
            }
        }
    }
    const auto check = [&](const Use& use, const Use& other, bool is_usual) {
        if (use.doubtful.empty() || ((use.is_proven || is_usual) && !other.exists())) return;
        throw InputError(
            origin(use.row),
            fmt::format("\"{}\" is ambiguous: it may have decimals or a thousands separator; save the table "
                        "without the separator, or with more decimals",
                        use.doubtful));
    };
    // Where both marks are in use, the one that is not proven is the likelier to be at fault.
    if (!comma.is_proven) check(comma, point, cells_.separator() == ';');
    check(point, comma, cells_.separator() != ';');
    check(comma, point, cells_.separator() == ';');
}

std::vector<std::string> Table::headings() const {
    std::vector<std::string> texts;
    for (const std::size_t column : header_.empty() ? std::span<const std::size_t>() : filled_)
        texts.push_back(header_[column].text);
    return texts;
}

bool Table::has(const Heading& heading) const {
    return std::ranges::any_of(header_, [&](const WrittenHeading& written) { return written.is(heading); });
}

std::optional<Table::Column> Table::find(const Heading& heading) const {
    const std::string_view what = heading.names.front();
    const auto is_it = [&](const WrittenHeading& written) { return written.is(heading); };
    const auto found = std::ranges::find_if(header_, is_it);
    if (found == header_.end()) {
        const auto near =
            std::ranges::find_if(header_, [&](const auto& written) { return written.resembles(heading); });
        if (near == header_.end()) return std::nullopt;
        refuse_header(fmt::format(R"(the heading "{}" is not known; if it is the {}, head it "{}"{})", near->text, what,
                                  what, heading.unit == Unit::none ? "" : ", with any unit in brackets"));
    }
    if (const auto other = std::find_if(found + 1, header_.end(), is_it); other != header_.end())
        refuse_header(fmt::format(R"(both "{}" and "{}" could be the {}; rename one)", found->text, other->text, what));
    return column(found - header_.begin(), what, heading.unit);
}

Table::Column Table::need(const Heading& heading) const {
    if (const auto found = find(heading)) return *found;
    const std::string cause = fmt::format("no column is headed {}", fmt::join(heading.names, " or "));
    refuse_header(header_.empty() ? cause + ", since the table has no header"
                                  : fmt::format("{}; the headings are: {}", cause, fmt::join(headings(), ", ")));
}

std::pair<Table::Column, Table::Column> Table::need_longitude_and_latitude() const {
    const bool is_xy = !find(heading::longitude) && has(heading::x);
    return {need(is_xy ? Heading{{"x"}, Unit::degree} : heading::longitude),
            need(is_xy ? Heading{{"y"}, Unit::degree} : heading::latitude)};
}

Table::Column Table::column(std::size_t index, std::string_view what, Unit unit) const {
    if (header_.empty() || unit == Unit::none || header_[index].unit.empty()) return {index, what, unit};
    if (const auto factor = find_unit_factor(header_[index].unit, unit)) return {index, what, unit, *factor};
    refuse_header(fmt::format("the unit in \"{}\" is not known for the {}; use {}", header_[index].text, what,
                              unit == Unit::degree ? "deg" : symbol(unit)));
}

double Table::number(std::size_t row, const Column& column) const {
    const std::string_view cell = text(row, column.index);
    const std::optional<CellNumber> quantity = quantity_in(cell);
    const double factor =
        quantity && !quantity->unit.empty() ? unit_factor(quantity->unit, column.unit, origin(row)) : column.factor;
    if (quantity && std::isfinite(quantity->number * factor)) return quantity->number * factor;
    throw InputError(origin(row), cell.empty()
                                      ? fmt::format("the {} must be a number, and this row has none", column.what)
                                      : fmt::format("the {} must be a number, not \"{:.80}\"", column.what, cell));
}

void Table::refuse_header(const std::string& cause) const {
    throw InputError(header_.empty() ? origin(0) : header_origin_, cause);
}

}  // namespace wt
