#pragma once

#include <span>
#include <string>

#include "engine/files/file.hpp"

namespace wt {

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
