#include "engine/files/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/files/table.hpp"

namespace wt {
namespace {

using Column = Table::Column;

struct PlaceColumns {
    std::optional<std::size_t> name;
    std::optional<Column> x, y, z;
};

bool holds_words(const Table& table, std::size_t column) { return !quantity_in(table.text(0, column)); }

// Several columns may name a place, such as a station's and its code's. Any will do, so the heading listed first wins.
std::optional<std::size_t> column_of_names(const Table& table) {
    for (const std::string_view name : heading::name.names) {
        const auto found = std::ranges::find(table.header(), name, &WrittenHeading::name);
        if (found != table.header().end()) return found - table.header().begin();
    }
    const std::size_t first = table.filled().front();
    return holds_words(table, first) && !table.header()[first].is_known() ? std::optional(first) : std::nullopt;
}

PlaceColumns columns_by_heading(const Table& table, Space space) {
    PlaceColumns columns{column_of_names(table)};
    if (space == Space::sphere) {
        std::tie(columns.x, columns.z) = table.need_longitude_and_latitude();
    } else if (space == Space::plane) {
        const Heading upright{{"y"}, Unit::metre};
        columns.x = table.need(heading::x);
        columns.z = table.need(!table.find(heading::z) && table.has(upright) ? upright : heading::z);
    } else {
        columns = {columns.name, table.need(heading::x), table.need(heading::y), table.find(heading::z)};
    }
    return columns;
}

PlaceColumns columns_by_order(const Table& table, const Input& file, Space space) {
    const std::vector<std::size_t>& filled = table.filled();
    const std::size_t first = holds_words(table, filled.front()) ? 1 : 0, axes = space == Space::volume ? 3 : 2;
    if (filled.size() != first + axes) {
        file.fail(fmt::format("has {} columns of numbers and no header to tell them apart; head them {}",
                              filled.size() - first,
                              space == Space::sphere ? "name, longitude, latitude"
                              : axes == 3            ? "name, x, y, z"
                                                     : "name, x, z"));
    }
    const auto column = [&](std::size_t axis, const Heading& heading) {
        return table.column(filled[first + axis], heading.names.front(), heading.unit);
    };
    PlaceColumns columns{first == 1 ? std::optional(filled.front()) : std::nullopt};
    columns.x = column(0, space == Space::sphere ? heading::longitude : heading::x);
    columns.z = column(axes - 1, space == Space::sphere ? heading::latitude : heading::z);
    if (axes == 3) columns.y = column(1, heading::y);
    return columns;
}

void check_name(const std::string& name, const Origin& origin, std::set<std::string>& taken) {
    try {
        std::filesystem::path(name).u32string();
    } catch (const std::filesystem::filesystem_error&) {
        throw InputError(origin, "this name is not UTF-8; save the table as \"CSV UTF-8\"");
    }
    if (!name.empty() && !taken.insert(name).second)
        throw InputError(origin, fmt::format("another row is named \"{}\"", name));
}

}  // namespace

std::vector<Place> read_places(const Input& file, Space space) {
    const Table table(file, most_places);
    const PlaceColumns columns =
        table.header().empty() ? columns_by_order(table, file, space) : columns_by_heading(table, space);
    std::vector<Place> places;
    std::set<std::string> names;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto number = [&](const std::optional<Column>& column) {
            return column ? table.number(row, *column) : 0;
        };
        const double x = number(columns.x), y = number(columns.y), z = number(columns.z);
        places.push_back({std::string(columns.name ? table.text(row, *columns.name) : ""), Point::xyz(x, y, z),
                          table.origin(row).line});
        check_name(places.back().name, table.origin(row), names);
    }
    if (lower_case(places.back().name) == "total")
        throw InputError(table.origin(table.rows() - 1), "this row seems to be a total; delete it, or rename it");
    return places;
}

}  // namespace wt
