#include "engine/files/dates.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <regex>

#include "engine/files/text.hpp"

namespace wt {

std::optional<double> instant_of(double year, double month, double day, double hour, double minute, double second) {
    namespace chrono = std::chrono;
    const auto is_within = [](double value, double low, double high) {
        return value >= low && value <= high && value == std::floor(value);
    };
    if (!is_within(year, 1000, 9999) || !is_within(month, 1, 12) || !is_within(day, 1, 31) || !is_within(hour, 0, 23) ||
        !is_within(minute, 0, 59) || !is_within(std::floor(second), 0, 60))
        return std::nullopt;
    const chrono::year_month_day date =
        chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
    if (!date.ok()) return std::nullopt;
    const auto days = static_cast<double>(chrono::sys_days(date).time_since_epoch().count());
    return ((days * 24 + hour) * 60 + minute) * 60 + second;
}

double parse_instant(const std::string& text, const Origin& origin) {
    static const std::regex form(
        R"((\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)",
        std::regex::icase);
    if (std::smatch parts; text.size() < 64 && std::regex_match(text, parts, form)) {
        const auto part = [&](int index) { return number_in(parts.str(index)).value_or(0); };
        const double ahead = (parts[7] == "-" ? -60 : 60) * (60 * part(8) + part(9));
        if (const auto local = instant_of(part(1), part(2), part(3), part(4), part(5), part(6))) return *local - ahead;
    }
    throw InputError(origin, fmt::format("\"{}\" is no date and time; write it as 2011-03-11T05:46:24Z", text));
}

std::string format_instant(double instant) {
    const auto whole = static_cast<std::time_t>(instant);
    std::tm parts{};
    gmtime_r(&whole, &parts);
    return fmt::format("{:%Y-%m-%d %H:%M} UTC", parts);
}

}  // namespace wt
