// Records the wave over part of the map, to drive a finer grid there.
#pragma once

#include "engine/files/ocean_record.hpp"
#include "engine/sim/study.hpp"

namespace wt {

// Throws an InputError unless the scene's box, if it has one, lies on the grid.
void check_box(const Scene& scene, const Grid& grid);

class BoxRecorder {
public:
    // Of a run that is at its start, until `last_step`. Throws an InputError if the region has no sea, or if its record
    // would be too large.
    BoxRecorder(const Simulation& simulation, const Points& region, std::int64_t last_step, const Origin& origin = {});

    // The step at which it must next look.
    std::int64_t next_step() const { return stride_ * record_.frames(); }
    void look_if_due(const Simulation& simulation);

    bool has_arrived() const { return highest_ > threshold_; }
    // From shortly before the wave arrives.
    OceanRecord finish() &&;
    // The elevation of the same nodes.
    const GeoGrid& floor() const { return floor_; }

private:
    Rect nodes_;  // on a world that wraps, they may run on past its seam
    GeoGrid floor_;
    OceanRecord record_;
    std::int64_t stride_ = 1;
    double lag_ = 0;  // of the velocities behind the heights, in frames
    float highest_ = 0, threshold_;
};

// The same, on a run of its own.
class BoxStudy final : public Study {
public:
    BoxStudy(const Scene& scene, Backend backend, const Points& region);

    const Simulation& simulation() const override { return simulation_; }
    std::int64_t last_step() const override { return steps_; }
    BoxRecorder& recorder() { return recorder_; }
    void edit_view(const Edits& edits) { simulation_.edit(edits); }

private:
    void take_steps(std::int64_t steps) override;

    Simulation simulation_;
    std::int64_t steps_;
    BoxRecorder recorder_;
};

}  // namespace wt
