// Writing CSV.
#pragma once

#include <span>
#include <string>

#include "engine/base/file.hpp"

namespace wt {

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
