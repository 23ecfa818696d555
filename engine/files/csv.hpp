#pragma once

#include <span>
#include <string>

#include "engine/files/file.hpp"
#include "engine/files/text.hpp"

namespace wt {

struct Csv {
    char separator = ',';
    std::vector<Line> rows;  // without the empty ones
};

// Split at semicolons, tabs, commas or spaces: the first of those that gives the most numbers.
Csv parse_csv(std::string_view text, const std::string& name);

// Quoted if it must be, and never taken for a formula.
std::string as_text_field(std::string text);

// A time column, then one column for each name.
class TraceCsv {
public:
    TraceCsv(const std::filesystem::path& path, std::span<const std::string> names);

    void write_row(double time, std::span<const float> values);
    void commit() { file_.commit(); }

private:
    OutputFile file_;
    std::string line_;
};

}  // namespace wt
