#include "engine/base/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "engine/base/unit_names.hpp"

namespace wt {
namespace {

struct Multiple {
    Unit unit;
    std::string_view name;
    double factor;
    bool shown = false;  // used for output; these go from large to small
};

// clang-format off
using enum Unit;
constexpr auto multiples = std::to_array<Multiple>({
    {metre, "km", 1e3, true}, {metre, "m", 1, true}, {metre, "cm", 1e-2}, {metre, "mm", 1e-3, true},
    {metre, "µm", 1e-6, true}, {metre, "um", 1e-6}, {metre, "nm", 1e-9, true}, {metre, "ft", 0.3048}, {metre, "kft", 304.8}, {metre, "in", 0.0254},
    {metre, "fathom", 1.8288},
    {second, "h", 3600, true}, {second, "min", 60, true}, {second, "s", 1, true}, {second, "ms", 1e-3, true},
    {second, "µs", 1e-6, true}, {second, "us", 1e-6}, {second, "ns", 1e-9, true}, {second, "ps", 1e-12, true},
    {second, "fs", 1e-15, true}, {second, "day", 86400},
    {hertz, "THz", 1e12, true},
    {hertz, "GHz", 1e9, true}, {hertz, "MHz", 1e6, true}, {hertz, "kHz", 1e3, true}, {hertz, "Hz", 1, true}, {hertz, "mHz", 1e-3, true},
    {per_second, "1/s", 1, true}, {per_second, "/s", 1},
    {speed, "km/s", 1e3}, {speed, "m/s", 1, true}, {speed, "cm/s", 1e-2}, {speed, "mm/s", 1e-3}, {speed, "ft/s", 0.3048},
    {speed, "kft/s", 304.8}, {speed, "mm/µs", 1e3}, {speed, "mm/us", 1e3}, {speed, "µm/s", 1e-6}, {speed, "nm/s", 1e-9},
    {density, "kg/m³", 1, true}, {density, "kg/m3", 1}, {density, "g/cm³", 1e3}, {density, "g/cm3", 1e3}, {density, "g/cc", 1e3},
    {viscosity, "MPa·s", 1e6, true}, {viscosity, "kPa·s", 1e3, true}, {viscosity, "Pa·s", 1, true}, {viscosity, "mPa·s", 1e-3, true},
    {viscosity, "MPa s", 1e6}, {viscosity, "kPa s", 1e3}, {viscosity, "Pa s", 1}, {viscosity, "Pa.s", 1}, {viscosity, "Pa*s", 1},
    {viscosity, "mPa s", 1e-3},
    {degree, "°", 1, true}, {degree, "deg", 1}, {degree, "arcmin", 1.0 / 60}, {degree, "arcsec", 1.0 / 3600}, {degree, "rad", degrees(1)},
    {decibel, "dB", 1, true},
    {moment, "N·m", 1, true}, {moment, "N m", 1}, {moment, "Nm", 1}, {moment, "N*m", 1}, {moment, "dyne cm", 1e-7}, {moment, "dyne-cm", 1e-7},
    {stress, "GPa", 1e9, true}, {stress, "MPa", 1e6, true}, {stress, "kPa", 1e3, true}, {stress, "Pa", 1, true},
    {stress, "hPa", 100}, {stress, "mPa", 1e-3}, {stress, "µPa", 1e-6}, {stress, "bar", 1e5}, {stress, "mbar", 100},
});

// In the singular, and as Britain spells them.
constexpr auto unit_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"kilometre", "km"}, {"metre", "m"}, {"centimetre", "cm"}, {"millimetre", "mm"}, {"micrometre", "µm"}, {"micron", "µm"},
    {"nanometre", "nm"}, {"foot", "ft"}, {"feet", "ft"}, {"inch", "in"}, {"inches", "in"}, {"fathom", "fathom"}, {"um", "µm"},
    {"day", "day"}, {"hour", "h"}, {"hr", "h"}, {"minute", "min"}, {"min", "min"}, {"second", "s"}, {"sec", "s"},
    {"millisecond", "ms"}, {"msec", "ms"}, {"microsecond", "µs"}, {"usec", "µs"}, {"µsec", "µs"}, {"nanosecond", "ns"},
    {"picosecond", "ps"}, {"femtosecond", "fs"},
    {"hertz", "Hz"}, {"pascal", "Pa"}, {"degree", "deg"}, {"radian", "rad"},
});
// clang-format on

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
}

std::string folded(std::string_view name) {
    std::string text(name);
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

std::string symbol_for(std::string_view name) {
    std::string word = folded(name);
    replace_all(word, "meter", "metre");
    for (const auto& [spelt, symbol] : unit_words) {
        if (word == spelt || (word.ends_with('s') && word.substr(0, word.size() - 1) == spelt))
            return std::string(symbol);
    }
    return std::string(name);
}

// "1,500" is a thousand and a half to some and one and a half to others.
bool could_be_thousands(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::size_t comma = text.find_first_not_of(digits);
    if (comma == 0 || comma > 3 || text[comma] != ',' || text[0] == '0') return false;
    return std::min(text.find_first_not_of(digits, comma + 1), text.size()) == comma + 4;
}

double read_back(const std::string& text) {
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

}  // namespace

std::string_view symbol(Unit unit) { return scale_for(1, unit).symbol; }

std::string usual_spelling(std::string_view name) {
    std::string text(trimmed(name));
    std::erase(text, '^');
    replace_all(text, "\u03bc", "\u00b5");  // Greek mu for the micro sign
    replace_all(text, " s-1", "/s");
    replace_all(text, " m-3", "/m3");
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) return symbol_for(text);
    return symbol_for(text.substr(0, slash)) + '/' + symbol_for(text.substr(slash + 1));
}

// Case counts only where it tells two units apart, as in MHz and mHz.
std::optional<double> find_unit_factor(std::string_view name, Unit unit) {
    if (unit == Unit::none) return name == "%" ? std::optional(0.01) : std::nullopt;
    const std::string spelt = usual_spelling(name), caseless = folded(spelt);
    std::vector<double> alike;
    for (const Multiple& multiple : multiples) {
        if (multiple.unit != unit) continue;
        if (multiple.name == spelt) return multiple.factor;
        if (folded(multiple.name) == caseless) alike.push_back(multiple.factor);
    }
    return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

bool is_unit(std::string_view name) {
    const std::string caseless = folded(usual_spelling(name));
    return std::ranges::any_of(multiples, [&](const Multiple& multiple) { return folded(multiple.name) == caseless; });
}

Unit unit_with_symbol(std::string_view symbol) {
    const auto* found = std::ranges::find(multiples, symbol, &Multiple::name);
    return found == multiples.end() ? Unit::none : found->unit;
}

double unit_factor(std::string_view name, Unit unit, const Origin& origin) {
    if (const auto factor = find_unit_factor(name, unit)) return *factor;
    std::vector<std::string_view> known;
    for (const Multiple& multiple : multiples) {
        if (multiple.unit == unit) known.push_back(multiple.name);
    }
    if (known.empty()) throw InputError(origin, fmt::format("this is a plain number, so it cannot be in \"{}\"", name));
    throw InputError(origin, fmt::format("the unit \"{}\" does not fit here; use {}", name, fmt::join(known, ", ")));
}

double parse_quantity(std::string_view text, Unit unit, const Origin& origin, double bare) {
    std::string plain(trimmed(text));
    replace_all(plain, "\u00a0", " ");  // no-break space
    replace_all(plain, "\u2212", "-");  // minus sign
    if (plain.starts_with('+')) plain.erase(0, 1);
    if (could_be_thousands(plain)) {
        throw InputError(
            origin,
            fmt::format("the comma in \"{}\" could mark thousands or decimals; leave it out, or use a point", text));
    }
    std::replace(plain.begin(), plain.end(), ',', '.');

    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    const std::string_view name = error == std::errc{} ? trimmed(end) : "";
    const double factor = name.empty() ? bare : unit_factor(name, unit, origin);
    if (error != std::errc{} || !std::isfinite(value * factor))
        throw InputError(origin, fmt::format("\"{}\" is not a number", text));
    return factor == 1 ? value : rounded(value * factor, 15);  // so that "25 mm" and 0.025 are the same number
}

Scale scale_for(double magnitude, Unit unit) {
    magnitude = magnitude == 0 ? 1 : std::abs(magnitude);
    if (unit == Unit::metre && magnitude >= 1 && magnitude < 1e4) magnitude = 1;  // depths read best as 2500 m
    if (unit == Unit::second && magnitude >= 1 && magnitude < 600) magnitude = 1;
    if (unit == Unit::hertz && magnitude >= 0.05 && magnitude < 1) magnitude = 1;
    Scale scale;
    for (const Multiple& multiple : multiples) {
        if (multiple.unit != unit || !multiple.shown) continue;
        scale = {multiple.factor, multiple.name};
        if (magnitude >= multiple.factor * 0.9995) break;
    }
    return scale;
}

std::string format_number(double value, int digits) {
    const double magnitude = std::abs(value);
    if (magnitude == 0) return "0";
    return magnitude >= 1e-4 && magnitude < 1e7 ? fmt::format("{}", rounded(value, digits))
                                                : fmt::format("{:.{}g}", value, digits);
}

std::string format_quantity(double value, const Scale& scale, int digits) {
    const bool spaced = !scale.symbol.empty() && scale.symbol != symbol(Unit::degree);
    return fmt::format("{}{}{}", format_number(value / scale.factor, digits), spaced ? " " : "", scale.symbol);
}

std::string format_quantity(double value, Unit unit, int digits) {
    return format_quantity(value, scale_for(value, unit), digits);
}

std::string format_bytes(double bytes) {
    return bytes < 1e9 ? format_number(bytes / 1e6, 3) + " MB" : format_number(bytes / 1e9, 3) + " GB";
}

double rounded(double value, int digits) {
    return std::isfinite(value) ? read_back(fmt::format("{:.{}e}", value, digits - 1)) : value;
}

double rounded_to(double value, double grain) { return rounded(std::round(value / grain) * grain, 12) + 0.0; }

double rounded_down(double value, int digits) {
    const double place = std::pow(10.0, std::floor(std::log10(value)) - digits + 1);
    return rounded(std::floor(value / place * (1 + 1e-12)) * place, digits);
}

}  // namespace wt
