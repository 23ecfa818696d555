#include "engine/session/checkpoints.hpp"

#include <bit>

#include "kernels/processors.hpp"

namespace wt {
namespace {

// About 30 ms of steps, but enough of them that the copy is a small part of the work.
std::int64_t spacing_for(const Simulation& simulation) {
    const Grid& grid = simulation.grid();
    const double work = static_cast<double>(grid.cells().area()) * (grid.is_3d() ? 6 * grid.ny() : 1);
    const double affordable = simulation.backend() == Backend::cuda ? 1.2e9 : 2e7;
    return static_cast<std::int64_t>(std::bit_floor(static_cast<unsigned>(std::clamp(affordable / work, 32.0, 512.0))));
}

// A generous guess at a RunState, which holds several copies of the scene.
std::size_t bytes_beside_field(const Scene& scene) {
    std::size_t bytes = 65'536;
    for (const Section& section : scene.schema().sections()) bytes += 4096 * scene.records(section.name).size();
    for (const Record& shape : scene.shapes())
        bytes += shape.has(key::shape::points) ? 128 * shape[key::shape::points].size() : 0;
    return bytes;
}

}  // namespace

HistoryBudget HistoryBudget::of(std::size_t total) {
    const std::size_t traces = std::min<std::size_t>(total / 4, 128'000'000);
    return {total - traces, traces};
}

HistoryBudget HistoryBudget::usual(Backend backend) {
    const std::size_t quarter = free_memory(backend) / 4;
    return of(backend == Backend::cuda ? quarter : std::min<std::size_t>(quarter, 2'000'000'000));
}

template <class Test>
void Checkpoints::drop_if(Test test) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        SavedValues& values = entry->second.checkpoint.solver.values;
        const bool goes = test(entry->first);
        if (goes && values.bytes() > 0) spares_.push_back(std::move(values));
        entry = goes ? entries_.erase(entry) : std::next(entry);
    }
}

void Checkpoints::set_budget(std::size_t bytes) {
    budget_ = bytes;
    if (!make_room(0)) release();
    if (this->bytes() > budget_) spares_.clear();
}

std::size_t Checkpoints::bytes() const {
    std::size_t total = 0;
    for (const auto& [step, entry] : entries_) total += entry.bytes;
    for (const SavedValues& spare : spares_) total += spare.bytes();
    return total;
}

void Checkpoints::begin(const Simulation& simulation) {
    least_spacing_ = spacing_for(simulation);
    drop_after(-1);
    offer(simulation);
}

// Thins them out until so much more fits beside them, spares aside. Returns whether it does.
bool Checkpoints::make_room(std::size_t wanted) {
    const auto fits = [&](auto first, auto last) {
        std::size_t total = wanted;
        for (; first != last; ++first) total += first->second.bytes;
        return total <= budget_;
    };
    if (!fits(entries_.begin(), entries_.upper_bound(0))) return false;
    while (!fits(entries_.begin(), entries_.end())) {
        spacing_ *= 2;
        drop_if([&](std::int64_t step) { return step % spacing_ != 0; });
    }
    return true;
}

void Checkpoints::offer(const Simulation& simulation) {
    const std::int64_t step = simulation.step();
    if (step % spacing_ != 0 || entries_.contains(step)) return;
    const std::size_t field = simulation.solver().snapshot_bytes(), size = field + bytes_beside_field(simulation.now());
    if (!make_room(size) || step % spacing_ != 0) return;

    SavedValues room;
    if (!spares_.empty() && spares_.back().bytes() == field) {
        room = std::move(spares_.back());
        spares_.pop_back();
    }
    while (!spares_.empty() && bytes() + size > budget_) spares_.pop_back();
    // Other programs may have taken what the budget counted on.
    if (room.bytes() != field && free_memory(simulation.backend()) < 2 * field) return;
    entries_.emplace(step, Entry{simulation.checkpoint(std::move(room)), size});
}

const Checkpoint* Checkpoints::latest_up_to(std::int64_t step) const {
    const auto later = entries_.upper_bound(step);
    return later == entries_.begin() ? nullptr : &std::prev(later)->second.checkpoint;
}

void Checkpoints::drop_after(std::int64_t step) {
    drop_if([&](std::int64_t own) { return own > step; });
    spacing_ = least_spacing_;
}

void Checkpoints::release() {
    drop_after(-1);
    spares_.clear();
}

}  // namespace wt
