// What a probe hears, as a flaw detector shows it, with a gate that can be dragged.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "engine/physics/elastic/ascan.hpp"

namespace wt {

class AscanPlot {
public:
    // What the gate reads is also marked in the wave view.
    void draw(Session& session, const Camera& camera, const ImRect& whole);

private:
    enum class Grip { none, from, to, whole };

    // Returns whether the probe is still as it was when it fired.
    bool follow(const Session& session, const Probe& probe);
    void drag_gate(Session& session, Gate gate, const ui::AxisMap& time, const ui::AxisMap& height, const ImRect& area);

    // A run draws over the last one, so that the screen does not go blank at each loop.
    struct Sweep {
        Ascan rf, envelope;
        std::uint64_t run = 0;
        std::optional<Record> source;  // as it was fired
        int generation = 0;
    };
    Sweep sweep_, last_;
    Grip grip_ = Grip::none;
    Gate gripped_;
    double grip_time_ = 0;
};

}  // namespace wt
