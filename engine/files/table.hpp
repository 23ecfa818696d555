// A table as a spreadsheet saves it: under any titles, with or without a header, and with either decimal mark.
#pragma once

#include <functional>

#include "engine/files/input.hpp"
#include "engine/files/text.hpp"
#include "engine/scene/value.hpp"

namespace wt {

class Table {
public:
    using Words = std::initializer_list<std::string_view>;

    // Throws an InputError if a number in it could be read in two ways.
    explicit Table(const Input& file);

    const std::vector<Line>& rows() const { return rows_; }
    std::size_t width() const { return width_; }
    // Empty if it has none.
    const std::vector<std::string>& header() const { return header_.words; }

    // The column whose heading holds the earliest of these words, in any case.
    std::optional<std::size_t> column(Words words) const;
    // The same, but it throws an InputError if there is none.
    std::size_t needed(Words words) const;
    // From the unit that a heading names, as in "time_min" or "Height (cm)", to an SI unit such as "s", "m" or "Pa".
    double factor(std::size_t column, std::string_view unit) const;

private:
    void take_header(std::span<const Line> above, std::size_t width, char separator);
    void drop_empty_columns();
    void check_decimal_marks(char separator) const;

    Line header_;
    std::vector<Line> rows_;
    std::size_t width_ = 0;
};

struct Sample {
    double time = 0, value = 0;
};

// The column of time and the one after it, in order of time. An empty `unit` converts nothing.
std::vector<Sample> read_series(const Input& file, std::string_view unit, bool has_gaps,
                                const std::function<void(const Origin&, double value)>& check = {});

}  // namespace wt
