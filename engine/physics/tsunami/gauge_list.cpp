#include "engine/physics/tsunami/gauge_list.hpp"

#include <fmt/format.h>

#include "engine/files/format.hpp"
#include "engine/files/places.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

constexpr const char* beyond_the_pole = "this latitude is beyond the pole; the longitude comes first";

// As in easyWave, whatever follows the place and its flag is a remark.
ListedGauge gauge_in(const Line& line, bool by_node) {
    ListedGauge gauge{line.words.front()};
    const auto number = [&](std::size_t index) {
        return index < line.words.size() ? number_in(line.words[index]) : std::nullopt;
    };
    if (by_node) {
        if (number(2)) throw InputError(line.origin, "write this as NAME INDEX, like the first line");
        gauge.node = line.number(1, "index");
        if (gauge.node < 0 || gauge.node != std::floor(gauge.node))
            throw InputError(line.origin,
                             "write this as NAME LONGITUDE LATITUDE, or as NAME INDEX with a whole number");
        return gauge;
    }
    gauge.at = {line.number(1, "longitude"), line.number(2, "latitude")};
    const double flag = number(3).value_or(1);
    if (flag != std::floor(flag) || std::abs(gauge.at.x) > 720)
        throw InputError(line.origin, "write this as NAME LONGITUDE LATITUDE, with no space in the name");
    if (std::abs(gauge.at.z) > 90) throw InputError(line.origin, beyond_the_pole);
    gauge.shoals = flag != 0;
    return gauge;
}

std::vector<ListedGauge> read_poi(const Input& file) {
    std::vector<ListedGauge> list;
    std::map<std::string, int> uses;
    bool by_node = false;
    for_each_line(read_text_file(file.path, file.origin), file.path, [&](const Line& line) {
        if (list.size() == most_places) file.fail(fmt::format("has too many gauges; the limit is {}", most_places));
        if (list.empty()) by_node = line.words.size() < 3 || !number_in(line.words[2]);
        ListedGauge& gauge = list.emplace_back(gauge_in(line, by_node));
        if (const int count = ++uses[gauge.name]; count > 1) gauge.name += fmt::format("({})", count);
    });
    if (list.empty()) file.fail("holds 0 gauges");
    return list;
}

}  // namespace

Point ListedGauge::place_on(const Grid& grid) const {
    if (node < 0) return at;
    const double column = std::floor(node / grid.nz());
    return grid.place_of(
        {(column + 0.5) * grid.cell().x, (grid.nz() - 0.5 - (node - column * grid.nz())) * grid.cell().z});
}

std::vector<ListedGauge> read_gauges(const Input& file) {
    if (format_of(file) == FileFormat::gauges) return read_poi(file);
    std::vector<ListedGauge> list;
    for (const auto& [name, at, line] : read_places(file, Space::sphere)) {
        if (std::abs(at.z) > 90) throw InputError({file.path, line, 1}, beyond_the_pole);
        list.push_back({name.empty() ? fmt::format("{}_{}", file.path.stem().string(), list.size() + 1) : name, at});
    }
    return list;
}

}  // namespace wt
