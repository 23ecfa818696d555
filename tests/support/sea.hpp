// Tsunami scenes, and the tables that they write and are compared with.
#pragma once

#include <sstream>

#include "engine/base/sphere.hpp"
#include "engine/physics/tsunami/gauges.hpp"
#include "kernels/equations/tsunami.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test {

constexpr Observable highest_squared{Observable::Kind::map, 0}, arrival_time{Observable::Kind::map, 1},
    land{Observable::Kind::mask};

inline std::string in_tsunami(std::string_view text) { return fmt::format("physics = 'tsunami'\n{}", text); }

inline double long_wave_speed(double depth) { return std::sqrt(9.81 * depth); }

inline float value_near(const Grid& grid, const std::vector<float>& values, Point place) {
    const Rect cell = grid.cell_at(place);
    return values[static_cast<std::size_t>(cell.z0) * grid.nx() + cell.x0];
}

// The node that stands for a gauge.
inline WaterNode water_node_of(const Simulation& simulation, const std::string& gauge) {
    for (const Channel& channel : simulation.channels()) {
        if (channel.name == gauge + ".height") return snap_to_water(simulation.model(), channel).value();
    }
    throw std::runtime_error("no gauge is named " + gauge);
}

// Sets the height of the sea to noise, which holds every wave that the grid can carry.
inline void roughen(Simulation& simulation) {
    std::vector<float> values = noise(simulation.grid());
    const std::vector<float> dry = simulation.read(land);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] *= 1 - dry[i];
    simulation.solver().write(Tsunami::height, values);
}

// A row of a CSV file that holds words as well as numbers, by the names of its columns.
struct Row {
    std::map<std::string, std::string> fields;

    double operator[](const std::string& name) const { return std::stod(fields.at(name)); }
};

inline std::vector<Row> read_rows(const std::filesystem::path& path) {
    std::istringstream text(read_text(path));
    std::string header;
    std::getline(text, header);
    std::vector<Row> rows;
    for (std::string line; std::getline(text, line);) {
        std::istringstream names(header), fields(line);
        Row& row = rows.emplace_back();
        for (std::string name; std::getline(names, name, ',');) std::getline(fields, row.fields[name], ',');
    }
    return rows;
}

// One text as different editors would save it.
inline std::vector<std::string> spellings_of(const std::string& text) {
    std::string windows, tabbed = text;
    for (const char letter : text) windows += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    std::ranges::replace(tabbed, ' ', '\t');
    return {windows, "\xEF\xBB\xBF" + text, tabbed, text.substr(0, text.size() - 1), text + "\n\n"};
}

}  // namespace wt::test
