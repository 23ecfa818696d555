// What a schedule works out about a set of equations: its leaner forms, and which of its fields it must keep.
#pragma once

#include <array>

#include "kernels/concepts.hpp"

namespace wt {

constexpr int tilted_leanness = -1;

// How many times a medium lets `Lean` stand in for the equations: a lean form may have one of its own.
template <class Eq>
int leanness_of([[maybe_unused]] const MediumStats& stats) {
    if constexpr (has_tilted_form<Eq>) {
        const auto has = [&](int property) { return stats.low[property] != 0 || stats.high[property] != 0; };
        if (has(Eq::tilt) && (has(Eq::epsilon) || has(Eq::delta))) return tilted_leanness;
    }
    if constexpr (has_lean_form<Eq>) return Eq::is_lean(stats) ? 1 + leanness_of<typename Eq::Lean>(stats) : 0;
    return 0;
}

// Calls `use.operator()<Form>()`.
template <class Eq, class Use>
[[gnu::always_inline]] inline auto with_form([[maybe_unused]] int leanness, Use use) {
    if constexpr (has_tilted_form<Eq>) {
        if (leanness == tilted_leanness) return use.template operator()<typename Eq::Tilted>();
    }
    if constexpr (has_lean_form<Eq>) {
        if (leanness > 0) return with_form<typename Eq::Lean>(leanness - 1, use);
    }
    return use.template operator()<Eq>();
}

// Those of a step, in order.
template <class Form>
constexpr std::array phases_of{Phase::half, Phase::whole};
template <is_tilted_form Form>
inline constexpr std::array phases_of<Form> = Form::phases;

// Calls `use.operator()<phase>()` for each.
template <class Form, std::size_t first = 0, class Use>
[[gnu::always_inline]] inline void for_each_phase(Use use) {
    use.template operator()<phases_of<Form>[first]>();
    if constexpr (first + 1 < phases_of<Form>.size()) for_each_phase<Form, first + 1>(use);
}

template <class Form, Phase phase, class Site>
WT_CELL void step_cell(Site at) {
    if constexpr (is_tilted_form<Form>)
        Form::template step<phase>(at);
    else if constexpr (phase == Phase::half)
        Form::half(at);
    else
        Form::whole(at);
}

template <class Eq>
int fields_in_use(int leanness) {
    return with_form<Eq>(leanness, [&]<class Form>() { return int{Form::field_count}; });
}
template <class Eq>
int coefficients_in_use(int leanness) {
    return with_form<Eq>(leanness, [&]<class Form>() { return int{Form::coefficient_count}; });
}

// Whether one step hands a field on to the next.
template <class Eq>
WT_CELL constexpr bool is_carried(int field) {
    if constexpr (requires { Eq::transient; }) return (Eq::transient & bit(field)) == 0;
    return true;
}

template <class Eq>
WT_CELL constexpr bool is_cuts([[maybe_unused]] int coefficient) {
    if constexpr (has_cut_links<Eq>) return coefficient == Eq::cuts;
    return false;
}

// Sources and receivers touch the first so many fields.
template <class Eq>
constexpr int tapped_count = Eq::components;
template <class Eq>
requires requires { Eq::tapped; }
inline constexpr int tapped_count<Eq> = Eq::tapped;

// The first Eq::components fields are the wave. If it is a velocity, each of its components has a map of displacement.
template <class Eq>
constexpr int map_count = takes_uplift<Eq>     ? 2
                          : Eq::components > 1 ? 1 + Eq::components
                                               : 1;

}  // namespace wt
