#include "engine/scene/param.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "engine/scene/limits.hpp"

namespace wt {
namespace {

int lower(char letter) { return std::tolower(static_cast<unsigned char>(letter)); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t swapped = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({swapped, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

void check_number(const ParamInfo& param, double value, const Origin& origin) {
    const Range range = param.range;
    if (value >= range.low && value <= range.high) {
        if (param.type != Type::integer || value == std::floor(value)) return;
        throw InputError(origin, fmt::format("{} must be a whole number, not {}", param.key, value));
    }
    const auto show = [&](double number) { return format_quantity(number, param.unit, 6); };
    const bool open_above = range.high == Range{}.high && value < range.low;
    const std::string limits =
        open_above ? "at least " + show(range.low) : fmt::format("from {} to {}", show(range.low), show(range.high));
    const bool in_kilometres =
        param.unit == Unit::speed && value * 1e3 >= range.low && value * 1e3 <= range.high && range.low > 1;
    throw InputError(origin, fmt::format("{} must be {}, not {}{}", param.key, limits, show(value),
                                         in_kilometres ? fmt::format("; did you mean \"{} km/s\"?", value) : ""));
}

template <class T>
const T& expect(const ParamInfo& param, const Value& value, std::string_view what, const Origin& origin) {
    if (!std::holds_alternative<T>(value)) throw InputError(origin, fmt::format("{} must be {}", param.key, what));
    return std::get<T>(value);
}

}  // namespace

bool ParamInfo::names_file(std::string_view text) const {
    return is_path &&
           std::ranges::none_of(built_in, [&](std::string_view word) { return is_same_in_any_case(word, text); });
}

void ParamInfo::check(const Value& value, const Origin& origin) const {
    if (may_be_auto && value == Value(std::string(auto_word))) return;
    const auto check_point = [&](Point point) {
        check_number(*this, point.x, origin);
        check_number(*this, point.z, origin);
    };
    switch (type) {
        case Type::number:
        case Type::integer: check_number(*this, expect<double>(*this, value, "a number", origin), origin); break;
        case Type::flag: expect<bool>(*this, value, "true or false", origin); break;
        case Type::text: expect<std::string>(*this, value, "text in quotes", origin); break;
        case Type::point: check_point(expect<Point>(*this, value, "two numbers, [x, z]", origin)); break;
        case Type::triple: {
            const Point point = expect<Point>(*this, value, "three numbers, [x, y, z]", origin);
            check_point(point);
            check_number(*this, point.y, origin);
            break;
        }
        case Type::choice: {
            const auto& choice =
                expect<std::string>(*this, value, fmt::format("one of {}", fmt::join(choices, ", ")), origin);
            if (std::ranges::count(choices, choice) == 0) throw InputError(origin, unknown(key, choice, choices));
            break;
        }
        case Type::texts:
            for (const std::string& text : expect<Texts>(*this, value, R"(a list of names, ["a", "b"])", origin)) {
                if (!choices.empty() && std::ranges::count(choices, text) == 0)
                    throw InputError(origin, unknown(key, text, choices));
            }
            break;
        case Type::region: {
            const auto* limits = std::get_if<Points>(&value);
            if (limits == nullptr || limits->size() != 2)
                throw InputError(origin, fmt::format("{} must be four numbers, [west, east, south, north]", key));
            std::ranges::for_each(*limits, check_point);
            break;
        }
        case Type::points: {
            const auto& points = expect<Points>(*this, value, "a list of points, [[x, z], [x, z], ...]", origin);
            check_length(points.size(), origin);
            std::ranges::for_each(points, check_point);
        }
    }
}

void ParamInfo::check_length(std::size_t points, const Origin& origin) const {
    if (count > 0 && points != count) throw InputError(origin, fmt::format("{} must be {} points", key, count));
    if (points == 0 || points > most_points)
        throw InputError(origin, fmt::format("{} must hold from 1 to {} points", key, most_points));
}

bool is_same_in_any_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

std::string_view spelling_of(std::string_view word, std::span<const std::string_view> known) {
    const auto found =
        std::ranges::find_if(known, [&](std::string_view own) { return is_same_in_any_case(own, word); });
    return found == known.end() ? word : *found;
}

std::string unknown(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    // A message stays short, and quick to make, however long and however many the names are.
    constexpr std::size_t longest = 100, most_listed = 100;
    const std::string message =
        fmt::format("unknown {} \"{:.{}}{}\"", what, name, longest, name.size() > longest ? "..." : "");
    if (known.empty()) return message + "; there is none";
    const auto distance = [&](std::string_view candidate) {
        return std::max(name.size(), candidate.size()) > longest ? std::string_view::npos
                                                                 : edit_distance(name, candidate);
    };
    const std::string_view nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, name.size() / 3) && distance(nearest) < name.size()) {
        return fmt::format("{}; did you mean \"{}\"?", message, nearest);
    }
    return fmt::format("{}; use one of: {}{}", message,
                       fmt::join(known.first(std::min(known.size(), most_listed)), ", "),
                       known.size() > most_listed ? fmt::format(" and {} more", known.size() - most_listed) : "");
}

}  // namespace wt
