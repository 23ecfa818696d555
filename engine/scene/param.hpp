// One description of each setting, from which the panels, the scene reader and writer, --set, validation and the
// reference page are all made.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/base/units.hpp"
#include "engine/base/value.hpp"

namespace wt {

class Record;

enum class Type : int { number, integer, flag, text, choice, point, triple, points, region, texts };

// What changing a setting costs, from least to most.
enum class Effect : int {
    redraw,
    maps,         // the solver keeps other maps beside the wave
    acquisition,  // sources and receivers are laid out again
    medium,       // the medium is painted and checked again
    restart,
};

// The part of the inspector that shows a setting of the scene as a whole.
enum class Panel : int { none, model, source, anisotropy, damping, instruments, view, run, drawer };

constexpr std::string_view auto_word = "auto";

struct Range {
    double low = -1e15, high = 1e15;
};

// The span of a slider: a range, in multiples of something about the scene.
struct Slider {
    enum class Basis : int {
        one,
        width,
        depth,
        cell,
        duration,
        frequency,
        speed,
        amplitude,
        field,
        viscosity,
        cell_metres,
        wavelength
    };
    double low = 0, high = 0;
    Basis basis = Basis::one;
    bool logarithmic = false;
};

struct ParamInfo {
    std::string_view key, label;
    Unit unit = Unit::none;
    Range range;
    Slider slider;                  // the whole range, if left empty
    std::optional<Value> fallback;  // without one the setting is optional, and `help` says what its absence means
    std::vector<std::string_view> choices;
    Effect effect = Effect::acquisition;
    Panel panel = Panel::none;
    bool (*applies)(const Record&) = nullptr;  // to this shape or source; always, if null
    std::string_view help;
    bool is_path = false;       // relative to the scene file
    bool is_camera = false;     // it says where one looks from, which is not undone and is no unsaved change
    bool is_film_time = false;  // seconds of a film, and not of the run
    bool may_be_auto = false;   // it takes that word in place of a number
    std::vector<std::string_view> built_in;  // of a path: the words that name no file, but something in the program
    std::vector<std::string_view> replaces;  // keys that an edit of this one takes away
    std::string_view stands_for;             // the key that it gives in other terms, as a wavelength gives a frequency
    Type type = Type::number;
    std::size_t count = 0;  // of a list of points, if it is fixed

    // Whether it has values between any two, so that it can be ramped.
    bool is_smooth() const { return type == Type::number || type == Type::point || type == Type::triple; }
    bool names_file(std::string_view text) const;
    // Throws an InputError unless `value` is of the right type and in range.
    void check(const Value& value, const Origin& origin) const;
    // The same for the length of a list of points.
    void check_length(std::size_t points, const Origin& origin) const;
};

// A ParamInfo that knows the C++ type of its value. An enum stands for a choice, in the order of `choices`.
template <class T>
struct Param : ParamInfo {
    explicit Param(ParamInfo info) : ParamInfo(std::move(info)) {
        if constexpr (std::is_same_v<T, int>) type = Type::integer;
        if constexpr (std::is_same_v<T, bool>) type = Type::flag;
        if constexpr (std::is_same_v<T, std::string>) type = choices.empty() ? Type::text : Type::choice;
        if constexpr (std::is_enum_v<T>) type = Type::choice;
        if constexpr (std::is_same_v<T, Texts>) type = Type::texts;
        if constexpr (std::is_same_v<T, Point>) type = type == Type::triple ? type : Type::point;
        if constexpr (std::is_same_v<T, Points>) type = type == Type::region ? type : Type::points;
    }
};

bool is_same_in_any_case(std::string_view a, std::string_view b);
// The one of `known` that a word is in any case; or else the word as it is.
std::string_view spelling_of(std::string_view word, std::span<const std::string_view> known);

// `unknown key "frequncy"; did you mean "frequency"?`, or a list of what is known if nothing comes close.
std::string unknown(std::string_view what, std::string_view name, std::span<const std::string_view> known);

}  // namespace wt
