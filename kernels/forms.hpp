// What a schedule works out about a set of equations: its leaner forms, and which of its fields it must keep.
#pragma once

#include "kernels/concepts.hpp"

namespace wt {

// How many times a medium lets `Lean` stand in for the equations: a lean form may have one of its own.
template <class Eq>
int leanness_of([[maybe_unused]] const MediumStats& stats) {
    if constexpr (has_lean_form<Eq>) return Eq::is_lean(stats) ? 1 + leanness_of<typename Eq::Lean>(stats) : 0;
    return 0;
}

// Calls `use.operator()<Form>()`.
template <class Eq, class Use>
[[gnu::always_inline]] inline auto with_form([[maybe_unused]] int leanness, Use use) {
    if constexpr (has_lean_form<Eq>) {
        if (leanness > 0) return with_form<typename Eq::Lean>(leanness - 1, use);
    }
    return use.template operator()<Eq>();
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
