// Files of gauges: easyWave's, and tables.
#pragma once

#include "engine/files/input.hpp"
#include "engine/model/grid.hpp"

namespace wt {

struct ListedGauge {
    std::string name;
    Point at;
    double node = -1;  // column x rows + row from the south, in place of `at`
    bool shoals = true;

    Point place_on(const Grid& grid) const;
};

std::vector<ListedGauge> read_gauges(const Input& file);

}  // namespace wt
