// The headings that the columns of a table are known by.
#pragma once

#include <string>
#include <vector>

#include "engine/base/units.hpp"

namespace wt {

struct Heading {
    std::vector<std::string_view> names;  // in lower case, with single spaces; messages give the first
    Unit unit = Unit::none;
};

namespace heading {
extern const Heading name, x, y, z, longitude, latitude;
extern const Heading time, value;
extern const Heading depth, strike, dip, rake, length, width, slip, anchor;
}  // namespace heading

// A heading as it was written: "Depth [km]", "depth_km" and "depth in km" are all "depth" with the unit "km".
struct WrittenHeading {
    explicit WrittenHeading(std::string_view written);

    bool is(const Heading& heading) const;
    // It starts as that does, and goes on with words that are not understood: "depth to top", "x_yards".
    bool resembles(const Heading& heading) const;
    bool is_known() const;

    std::string text;  // as it was
    std::string name, unit;
};

}  // namespace wt
