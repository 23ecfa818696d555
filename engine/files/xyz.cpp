#include "engine/files/xyz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/files/table.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

std::array<Table::Column, 3> columns_of_xyz(const Input& file, const Table& table) {
    const std::vector<std::size_t>& filled = table.filled();
    if (filled.size() != 3) file.fail(fmt::format("has {} columns; an XYZ grid has three", filled.size()));
    if (table.header().empty())
        return {{{filled[0], "longitude", Unit::degree}, {filled[1], "latitude", Unit::degree}, {filled[2], "height"}}};
    const auto [x, y] = table.need_longitude_and_latitude();
    return {x, y, {filled[0] + filled[1] + filled[2] - x.index - y.index, "height"}};
}

struct XyzAxis {
    double first = 0, step = 0, count = 0;

    std::size_t index_of(double value) const { return std::lround((value - first) / step); }
};

// Rounding may have left the distinct values a little uneven.
XyzAxis axis_of(const Input& file, const Table& table, const Table::Column& column) {
    std::vector<double> values(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) values[row] = table.number(row, column);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() < 2) file.fail("has fewer than 2 x 2 nodes");
    const auto count = static_cast<double>(values.size());
    const XyzAxis axis{values.front(), (values.back() - values.front()) / (count - 1), count};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!(std::abs(values[i] - axis.first - static_cast<double>(i) * axis.step) < 0.05 * axis.step))
            file.fail(
                fmt::format("has points that are not evenly spaced in {}; grid them with gdal_grid", column.what));
    }
    return axis;
}

}  // namespace

// By its name; or else if one coordinate stays while the other steps on, over ground that is not level.
bool is_xyz(const Input& file, std::string_view start) {
    if (file.extension() == ".xyz" || file.extension() == ".tt1") return true;
    constexpr std::size_t telling = 8;
    std::vector<std::array<double, 3>> rows;
    for (bool is_first = true; !start.empty() && rows.size() < telling; is_first = false) {
        std::string line(take_line(start));
        std::ranges::replace(line, ',', ' ');
        std::string_view rest = line;
        const std::array numbers{number_in(take_word(rest)), number_in(take_word(rest)), number_in(take_word(rest))};
        if (!take_word(rest).empty()) return false;
        if (is_first && (lower_case(line).starts_with("x ") || lower_case(line).find("lon") != std::string::npos))
            continue;
        if (!numbers[0] || !numbers[1] || !numbers[2] || std::abs(*numbers[0]) > 360 || std::abs(*numbers[1]) > 360)
            return false;
        rows.push_back({*numbers[0], *numbers[1], *numbers[2]});
    }
    const auto stays = [&](int axis) {
        return std::ranges::all_of(rows, [&](const auto& row) { return row[axis] == rows[0][axis]; });
    };
    return rows.size() == telling && stays(0) != stays(1) && (!stays(2) || rows[0][2] < 0);
}

GeoFile read_xyz(const Input& file) {
    const Table table(file);
    const auto [x, y, height] = columns_of_xyz(file, table);
    const XyzAxis across = axis_of(file, table, x), up = axis_of(file, table, y);
    if (across.count * up.count > 100 * static_cast<double>(table.rows()))
        file.fail("has points that fill too little of a grid; grid them with gdal_grid");
    const std::size_t nodes = file.count({across.count, up.count});
    GeoGrid grid{static_cast<int>(across.count),
                 static_cast<int>(up.count),
                 across.first,
                 up.first + (up.count - 1) * up.step,
                 across.step,
                 up.step,
                 std::vector<float>(nodes, NAN)};
    std::vector<bool> is_given(nodes);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::size_t node =
            (grid.ny - 1 - up.index_of(table.number(row, y))) * grid.nx + across.index_of(table.number(row, x));
        if (is_given[node]) throw InputError(table.origin(row), "an earlier row has this place too");
        is_given[node] = true;
        if (const std::string_view cell = table.text(row, height.index); !cell.empty() && !is_nan(cell))
            grid.values[node] = narrowed(table.number(row, height));
    }
    return {std::move(grid), "XYZ", table.header().empty() ? "" : table.header()[height.index].unit};
}

}  // namespace wt
