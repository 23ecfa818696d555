// A table of values in time, such as a wavelet or an observed record.
#pragma once

#include <functional>
#include <vector>

#include "engine/base/units.hpp"
#include "engine/files/input.hpp"

namespace wt {

class Table;

struct Sample {
    double time = 0, value = 0;
};

// In order of time. With Unit::none the values stay as they are written, whatever their heading's unit.
std::vector<Sample> read_series(const Input& file, const Table& table, Unit unit, bool has_gaps,
                                const std::function<void(const Origin&, double value)>& check = {});
std::vector<Sample> read_series(const Input& file, Unit unit, bool has_gaps);

}  // namespace wt
