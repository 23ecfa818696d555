#include "engine/tsunami/gauge_list.hpp"

#include <fmt/format.h>

#include "engine/files/format.hpp"
#include "engine/files/places.hpp"
#include "engine/files/table.hpp"

namespace wt {
namespace {

constexpr const char* beyond_the_pole = "this latitude is beyond the pole; the longitude comes first";

std::vector<ListedGauge> read_poi(const Input& file) {
    const auto& [path, origin] = file;
    const std::vector<Line> lines = lines_of_words(read_text_file(path, origin), path.string());
    if (lines.empty() || lines.size() > most_places)
        throw InputError(origin, fmt::format("{} holds {} gauges; a list has from 1 to {}", path.string(), lines.size(),
                                             most_places));
    const bool by_node = lines.front().words.size() == 2;
    std::vector<ListedGauge> list;
    std::map<std::string, int> uses;
    for (const Line& line : lines) {
        if (line.words.size() > (by_node ? 2 : 4))
            throw InputError(line.origin, by_node ? "write this as NAME INDEX, like the first line"
                                                  : "write this as NAME LONGITUDE LATITUDE, with no space in the name");
        ListedGauge gauge{line.words.front()};
        if (const int count = ++uses[gauge.name]; count > 1) gauge.name += fmt::format("({})", count);
        if (by_node) gauge.node = std::max(std::floor(line.number(1, "index")), 0.0);
        if (!by_node) gauge.at = {line.number(1, "longitude"), line.number(2, "latitude")};
        if (std::abs(gauge.at.z) > 90) throw InputError(line.origin, beyond_the_pole);
        gauge.shoals = line.words.size() < 4 || line.number(3, "flag") != 0;
        list.push_back(std::move(gauge));
    }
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
