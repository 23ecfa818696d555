// Dates and times of day, as seconds since the start of 1970 in UTC.
#pragma once

#include <optional>
#include <string>

#include "engine/base/error.hpp"

namespace wt {

// Nothing if there is no such day or time.
std::optional<double> instant_of(double year, double month, double day, double hour, double minute, double second);

// "2011-03-11T05:46:24Z" or "2011-03-11 14:46:24+09:00". Without an offset it is in UTC. Throws an InputError.
double parse_instant(const std::string& text, const Origin& origin);
// "2011-03-11 05:46 UTC"
std::string format_instant(double instant);

}  // namespace wt
