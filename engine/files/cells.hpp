// Text that is split into rows of cells, in little more memory than the text itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"

namespace wt {

// A cell that holds a number, and perhaps a unit: "0,25 km".
struct CellNumber {
    double number = 0;
    std::string_view digits, unit;
};
std::optional<CellNumber> quantity_in(std::string_view cell);

class Cells {
public:
    // Split at semicolons, tabs, commas or spaces: the first of those that gives the most numbers. Empty rows are left
    // out, and so is all that follows the row after `most_rows`. Throws an InputError for a quote that never closes.
    Cells(std::string_view text, const std::string& name, std::size_t most_rows);

    char separator() const { return separator_; }
    std::size_t rows() const { return rows_.size(); }
    // Up to its last cell that is not empty.
    std::size_t width(std::size_t row) const { return rows_[row].end - first_cell(row); }
    // Empty beyond the end of the row.
    std::string_view at(std::size_t row, std::size_t column) const;
    Origin origin(std::size_t row) const { return {name_, rows_[row].line, 1}; }
    // Counts no further than `enough`.
    std::size_t numbers(std::size_t row, std::size_t enough) const;

private:
    struct Row {
        std::uint32_t end = 0, line = 0;
    };

    Cells(std::string name, char separator) : name_(std::move(name)), separator_(separator) {}
    // Returns the line of a quote that never closes.
    std::optional<unsigned> split(std::string_view text, std::size_t most_rows);
    void add_cell(std::string_view cell);
    void end_row();
    std::size_t first_cell(std::size_t row) const { return row == 0 ? 0 : rows_[row - 1].end; }

    std::string name_;
    char separator_ = ',';
    std::string text_;                    // the cells, end to end
    std::vector<std::uint32_t> ends_{0};  // where each ends in that, after the start of the first
    std::vector<Row> rows_;
    // Of the row that is being read.
    unsigned line_ = 1;
    std::size_t cells_in_row_ = 0, empty_cells_ = 0;
};

}  // namespace wt
