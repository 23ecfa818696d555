// Scenes with a planet, and TauP's times for PREM.
#pragma once

#include <sstream>

#include "engine/physics/elastic/planet/phases.hpp"
#include "tests/support/elastic.hpp"
#include "tests/support/files.hpp"

namespace wt::test {

// Its planet is named "earth".
inline std::string with_planet(std::string_view text, std::string_view keys = "") {
    return in_elastic(fmt::format("{}\n[[shape]]\nname = 'earth'\nkind = 'planet'\n{}\n", text, keys));
}

struct PublishedTime {
    double depth, distance;  // in metres and degrees
    std::string phase;
    double time;
};

// None without the reference data.
inline std::vector<PublishedTime> prem_times() {
    const std::filesystem::path path = reference_data("earth/prem_times_first.csv");
    std::istringstream text(path.empty() ? "" : read_text(path));
    std::vector<Texts> rows;
    for (std::string line; std::getline(text, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell.substr(0, cell.find('\r')));
    }
    std::vector<PublishedTime> times;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        for (std::size_t i = 2; i < rows[row].size(); ++i) {
            if (!rows[row][i].empty())
                times.push_back(
                    {1000 * std::stod(rows[row][0]), std::stod(rows[row][1]), rows[0][i], std::stod(rows[row][i])});
        }
    }
    return times;
}

inline const TracedPhase* phase_named(const std::vector<TracedPhase>& phases, std::string_view name) {
    const auto found = std::ranges::find(phases, name, [](const TracedPhase& own) { return own.phase.name; });
    return found == phases.end() ? nullptr : &*found;
}

}  // namespace wt::test
