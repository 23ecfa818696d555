#include "kernels/imaging/tables.hpp"

#include <algorithm>

namespace wt {
namespace {

struct Link {
    int target;
    SparseRows::Entry entry;
};

int cell_of(const Lattice& lattice, const Tap& tap) {
    return static_cast<int>(lattice.index(lattice.model.x0 + tap.x, lattice.model.z0 + tap.z));
}

template <class LinkOf>
SparseTable table_of(std::span<const ShotTaps> shots, std::vector<Tap> ShotTaps::*taps, LinkOf link_of) {
    SparseTable table;
    std::vector<std::vector<SparseRows::Row>> rows_of_shots;
    for (const ShotTaps& shot : shots) {
        std::vector<Link> links((shot.*taps).size());
        std::ranges::transform(shot.*taps, links.begin(), link_of);
        std::ranges::stable_sort(links, {}, &Link::target);
        std::vector<SparseRows::Row>& rows = rows_of_shots.emplace_back();
        for (const auto& [target, entry] : links) {
            const auto place = static_cast<int>(table.entries.size());
            if (rows.empty() || rows.back().target != target) rows.push_back({target, place, place});
            table.entries.push_back(entry);
            ++rows.back().end;
        }
        table.count = std::max(table.count, static_cast<int>(rows.size()));
    }
    for (std::vector<SparseRows::Row>& rows : rows_of_shots) {
        rows.resize(table.count);
        table.rows.insert(table.rows.end(), rows.begin(), rows.end());
    }
    return table;
}

}  // namespace

SparseTable driving_table(const Lattice& lattice, std::span<const ShotTaps> shots, std::vector<Tap> ShotTaps::*taps) {
    return table_of(shots, taps, [&](const Tap& tap) { return Link{cell_of(lattice, tap), {tap.column, tap.weight}}; });
}

SparseTable listening_table(const Lattice& lattice, std::span<const ShotTaps> shots) {
    return table_of(shots, &ShotTaps::receivers, [&](const Tap& tap) {
        return Link{tap.column, {cell_of(lattice, tap), tap.weight}};
    });
}

std::vector<MirrorCell> mirror_cells(const Lattice& lattice) {
    std::vector<MirrorCell> cells;
    const auto add = [&](Axis axis, int ghost, int original, Edge edge) {
        const Axis other = axis == X ? Z : X;
        for (int i = lattice.active.begin(other); edge != Edge::absorbing && i < lattice.active.end(other); ++i) {
            const auto index = [&](int at) {
                return static_cast<int>(axis == X ? lattice.index(at, i) : lattice.index(i, at));
            };
            cells.push_back({index(ghost), index(original), edge == Edge::free ? -1.0F : 1.0F});
        }
    };
    for (const Axis axis : {X, Z}) {
        const int first = lattice.model.begin(axis), end = lattice.model.end(axis);
        for (int depth = 0; depth < ScalarWave::reach; ++depth) {
            add(axis, first - 1 - depth, first + depth, lattice.edges[axis][low_side]);
            add(axis, end + depth, end - 1 - depth, lattice.edges[axis][high_side]);
        }
    }
    return cells;
}

std::vector<float> absorption_table(const Lattice& lattice, Axis axis) {
    // A parabola that leaves 1e-4 of the fastest wave, there and back.
    const double strongest = 0.75 * PropagatorSize::courant * std::log(1e4) / PropagatorSize::absorber;
    const auto half_loss = [&](double place) {
        const double before = lattice.model.begin(axis) - 0.5 - place, after = place - (lattice.model.end(axis) - 0.5);
        if (lattice.edges[axis][before > 0 ? low_side : high_side] != Edge::absorbing) return 0.0;
        return strongest * std::pow(std::clamp(std::max(before, after) / PropagatorSize::absorber, 0.0, 1.0), 2);
    };
    std::vector<float> table;
    for (const double stagger : {0.0, 0.5}) {
        for (const bool is_share : {false, true}) {
            for (int i = -1; i < lattice.whole().end(axis); ++i)
                table.push_back(
                    static_cast<float>(is_share ? 1 / (1 + half_loss(i + stagger)) : half_loss(i + stagger)));
        }
    }
    return table;
}

}  // namespace wt
