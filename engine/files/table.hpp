// A table as a spreadsheet saves it: under any titles, with or without a header, and with either decimal mark.
#pragma once

#include "engine/files/cells.hpp"
#include "engine/files/headings.hpp"
#include "engine/files/input.hpp"

namespace wt {

// Whatever could be read in two ways is an InputError with its line.
class Table {
public:
    struct Column {
        std::size_t index = 0;
        std::string_view what;  // for messages
        Unit unit = Unit::none;
        double factor = 1;  // from a bare number to that unit
    };

    explicit Table(const Input& file, std::size_t most_rows = INT32_MAX);

    std::size_t rows() const { return rows_.size(); }
    // The indices of the columns that hold anything.
    const std::vector<std::size_t>& filled() const { return filled_; }
    // Empty if it has none.
    const std::vector<WrittenHeading>& header() const { return header_; }
    // Those of the filled columns.
    std::vector<std::string> headings() const;
    bool has(const Heading& heading) const;

    // The one column with such a heading, in the unit that the heading names.
    std::optional<Column> find(const Heading& heading) const;
    Column need(const Heading& heading) const;
    // Or x and y, in degrees.
    std::pair<Column, Column> need_longitude_and_latitude() const;
    Column column(std::size_t index, std::string_view what, Unit unit) const;

    std::string_view text(std::size_t row, std::size_t column) const { return cells_.at(rows_[row], column); }
    // A cell's own unit counts before its heading's.
    double number(std::size_t row, const Column& column) const;
    Origin origin(std::size_t row) const { return cells_.origin(rows_[row]); }
    [[noreturn]] void refuse_header(const std::string& cause) const;

private:
    std::size_t take_header(std::size_t first_numbers);
    void take_units(std::size_t row, std::size_t first_numbers);
    std::size_t first_without_header(std::size_t first_numbers) const;
    void check_width(std::size_t row) const;
    void check_decimal_marks() const;

    Cells cells_;
    std::vector<WrittenHeading> header_;
    Origin header_origin_;
    std::vector<std::uint32_t> rows_;  // of the cells
    std::vector<std::size_t> filled_;
};

}  // namespace wt
