#include "engine/model/heights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/unit_names.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

// Files have such units as "meters above sea level" and "US survey foot".
std::optional<double> metres_in(std::string unit) {
    unit = lower_case(unit);
    if (unit.empty() || unit == "1" || unit == "none" || unit == "unknown" || unit == "unspecified") return 1;
    if (const auto whole = find_unit_factor(unit, Unit::metre)) return whole;
    std::ranges::replace_if(
        unit, [](char mark) { return mark == '_' || mark == ',' || mark == '(' || mark == ')'; }, ' ');
    for (std::string_view rest = unit, word; !(word = take_word(rest)).empty();) {
        if (number_in(word)) return std::nullopt;
        if (const auto factor = find_unit_factor(word, Unit::metre); factor && word != "in") return factor;
    }
    return std::nullopt;
}

}  // namespace

GeoFile read_in_degrees(const Input& file, const std::string& variable) {
    GeoFile content = read_geographic(file, variable);
    const GeoGrid& grid = content.grid;
    if (is_in_degrees(grid)) return content;
    file.fail(
        fmt::format("spans x from {} to {} and y from {} to {}, which are not degrees; reproject it to longitude "
                    "and latitude",
                    grid.west, grid.east(), grid.south(), grid.north));
}

double to_elevation(const GeoFile& content, std::optional<double> scale, const Input& file) {
    const std::optional<double> stated = metres_in(content.unit);
    if (!stated && !scale)
        file.fail(
            fmt::format("has its heights in \"{}\", which is no known unit of length; in a scene, give it a scale "
                        "that makes them metres",
                        content.unit));
    const double size = std::abs(scale.value_or(1)), unit = stated.value_or(1);
    const bool is_repeated = unit != 1 && std::abs(size / unit - 1) < 2e-3;
    return (content.is_downward || scale.value_or(1) < 0 ? -1 : 1) * (is_repeated ? unit : unit * size);
}

GeoGrid in_metres(GeoFile content, const Input& file) {
    const double factor = to_elevation(content, {}, file);
    for (float& value : content.grid.values) value = narrowed(value * factor);
    return std::move(content.grid);
}

}  // namespace wt
