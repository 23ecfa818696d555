#include "engine/files/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace wt {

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
