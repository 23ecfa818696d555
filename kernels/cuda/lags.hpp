// How the rows of a step trail one another as it marches down a grid, and how long each field's rows must be held.
//
// In a turn, the half step is taken in one row and the whole step `gap` rows above it. A field's newest row comes in at
// age 0, and is handed on at age kept(). It then waits for the next step, which trails this one by lag + 1 turns.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/forms.hpp"

namespace wt::cuda {

// A small number for each field, in a form that nvcc folds wherever the field is known.
struct PerField {
    std::uint64_t bytes = 0;

    WT_CELL constexpr int operator[](int field) const { return static_cast<int>(bytes >> 8 * field & 0xFFU); }
};

template <class Eq, class Value>
constexpr PerField per_field(Value value) {
    static_assert(Eq::field_count <= sizeof(PerField));
    PerField table;
    for (int f = 0; f < Eq::field_count; ++f) table.bytes |= static_cast<std::uint64_t>(value(f)) << 8 * f;
    return table;
}

template <class Eq, class Value>
constexpr int most_of_fields(Value value) {
    int most = 0;
    for (int f = 0; f < Eq::field_count; ++f) most = std::max(most, value(f));
    return most;
}

// The rows that a link needs for a field, as a power of two.
WT_CELL constexpr int slots_to_wait(int turns) { return turns == 1 ? 2 : turns < 4 ? 4 : 8; }

template <class Eq>
struct Lags {
    static constexpr auto is_half = [](int f) { return Eq::phase_of(f) == Phase::half; };
    static constexpr int gap =
        most_of_fields<Eq>([](int f) { return is_half(f) ? Eq::rows_read(f).below : Eq::rows_read(f).above; });
    static constexpr auto needed = [](int f) {
        return gap + (is_half(f) ? Eq::rows_read(f).above : Eq::rows_read(f).below);
    };
    static constexpr int lag = most_of_fields<Eq>(needed);
    static constexpr int lead = lag - gap;             // of the newest row over the half step, at most
    static constexpr int spoiled = 2 * Eq::reach - 1;  // cells on each side, by each step

    // The widest stencil has no registers for rows that only wait.
    static constexpr PerField kept_table = per_field<Eq>([](int f) { return Eq::reach > 2 ? needed(f) : lag; });
    // The rows of a link, which holds those that wait.
    static constexpr auto slots_for = [](int f) {
        return !is_carried<Eq>(f) ? 0 : slots_to_wait(lag + 1 - kept_table[f]);
    };
    static constexpr auto slots_before = [](int field) {
        int sum = 0;
        for (int f = 0; f < field; ++f) sum += slots_for(f);
        return sum;
    };
    static constexpr PerField slot_table = per_field<Eq>(slots_before);
    static constexpr int link_rows = slots_before(Eq::field_count);

    WT_CELL static constexpr int kept(int field) { return PerField{kept_table.bytes}[field]; }
    WT_CELL static constexpr int wait(int field) { return lag + 1 - kept(field); }
    WT_CELL static constexpr int first_slot(int field) { return PerField{slot_table.bytes}[field]; }
    WT_CELL static constexpr int slots(int field) { return slots_to_wait(wait(field)); }
    // How far its newest row lies below that of the half step.
    WT_CELL static constexpr int newest(int field) {
        return Eq::phase_of(field) == Phase::half ? 0 : kept(field) - gap;
    }
};

}  // namespace wt::cuda
