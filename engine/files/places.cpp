#include "engine/files/places.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/files/table.hpp"

namespace wt {
namespace {

struct PlaceColumns {
    std::optional<std::size_t> name, x, y, z;
};

PlaceColumns columns_by_heading(const Table& table, Space space) {
    PlaceColumns columns{table.column({"name", "station", "receiver", "gauge", "label", "code", "id"})};
    if (space == Space::sphere) {
        columns.x = table.needed({"longitude", "lon", "long", "lng", "x"});
        columns.z = table.needed({"latitude", "lat", "y"});
    } else if (space == Space::plane) {
        columns.x = table.needed({"x", "distance"});
        columns.z = table.needed({"z", "depth", "y"});
    } else {
        columns.x = table.needed({"x", "east", "easting"});
        columns.y = table.needed({"y", "north", "northing"});
        columns.z = table.column({"z", "depth", "down"});
    }
    if (columns.name == columns.x || columns.name == columns.y || columns.name == columns.z) columns.name.reset();
    if (!columns.name && !number_in(table.rows().front().words.front())) columns.name = 0;
    return columns;
}

PlaceColumns columns_by_order(const Table& table, const Input& file, Space space) {
    const std::size_t first = number_in(table.rows().front().words.front()) ? 0 : 1,
                      axes = space == Space::volume ? 3 : 2;
    if (table.width() != first + axes) {
        file.fail(fmt::format("has {} columns of numbers and no header to tell them apart; head them {}",
                              table.width() - first,
                              space == Space::sphere ? "name, longitude, latitude"
                              : axes == 3            ? "name, x, y, z"
                                                     : "name, x, z"));
    }
    PlaceColumns columns{std::nullopt, first, std::nullopt, first + axes - 1};
    if (first == 1) columns.name = 0;
    if (axes == 3) columns.y = first + 1;
    return columns;
}

void check_name(const Line& row, const std::string& name, std::set<std::string>& taken) {
    try {
        std::filesystem::path(name).u32string();
    } catch (const std::filesystem::filesystem_error&) {
        throw InputError(row.origin, "this name is not UTF-8; save the table as \"CSV UTF-8\"");
    }
    if (!name.empty() && !taken.insert(name).second)
        throw InputError(row.origin, fmt::format("another row is named \"{}\"", name));
}

}  // namespace

std::vector<Place> read_places(const Input& file, Space space) {
    const Table table(file);
    if (table.rows().size() > most_places)
        file.fail(fmt::format("has {} rows; the limit is {}", table.rows().size(), most_places));
    const PlaceColumns columns =
        table.header().empty() ? columns_by_order(table, file, space) : columns_by_heading(table, space);
    const auto reader = [&](std::optional<std::size_t> column, std::string_view what) {
        return [=, factor = column ? table.factor(*column, space == Space::sphere ? "" : "m") : 0](const Line& row) {
            return column ? factor * row.number(*column, what) : 0;
        };
    };
    const auto x = reader(columns.x, space == Space::sphere ? "longitude" : "x"), y = reader(columns.y, "y"),
               z = reader(columns.z, space == Space::sphere ? "latitude" : "depth");
    std::vector<Place> places;
    std::set<std::string> names;
    for (const Line& row : table.rows()) {
        places.push_back(
            {columns.name ? row.words[*columns.name] : "", Point::xyz(x(row), y(row), z(row)), row.origin.line});
        check_name(row, places.back().name, names);
    }
    return places;
}

}  // namespace wt
