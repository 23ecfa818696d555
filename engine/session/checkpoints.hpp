// Evenly spaced checkpoints of one run, within a budget: when it is full, every other one goes.
#pragma once

#include <map>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wt {

// What a run's past may take, in bytes. Checkpoints are in the memory of the processor that computes.
struct HistoryBudget {
    std::size_t checkpoints = 0, traces = 0;

    static HistoryBudget of(std::size_t total);
    // A quarter of what is free, and on the host at most 2 GB.
    static HistoryBudget usual(Backend backend);
    std::size_t total() const { return checkpoints + traces; }
};

class Checkpoints {
public:
    void set_budget(std::size_t bytes);
    std::size_t bytes() const;

    // Forgets the last run.
    void begin(const Simulation& simulation);
    // Keeps the present step, if it is due and there is room.
    void offer(const Simulation& simulation);
    std::int64_t due_after(std::int64_t step) const { return (step / spacing_ + 1) * spacing_; }

    // Null if there is none.
    const Checkpoint* latest_up_to(std::int64_t step) const;
    void drop_after(std::int64_t step);
    // Gives all its memory back.
    void release();

private:
    struct Entry {
        Checkpoint checkpoint;
        std::size_t bytes;
    };

    template <class Test>
    void drop_if(Test test);
    bool make_room(std::size_t wanted);

    std::map<std::int64_t, Entry> entries_;
    std::vector<SavedValues> spares_;  // allocating and freeing would stall a GPU
    std::size_t budget_ = 0;
    std::int64_t least_spacing_ = 1, spacing_ = 1;
};

}  // namespace wt
