// A B-scan or a sector scan: one probe, fired from rest at each of a row of places or angles.
#pragma once

#include "engine/physics/elastic/ascan.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Keeps the A-scan of each probe of a simulation, as the sink of its rows.
class EchoRecorder {
public:
    explicit EchoRecorder(const Simulation& simulation) : simulation_(simulation) {}

    void operator()(std::int64_t step, std::span<const float> row);
    Ascan take(const Probe& probe);

private:
    const Simulation& simulation_;
    std::map<std::string, std::vector<float>> echoes_;
};

// The probe that would make the scene's scan. Throws an InputError if there is none.
const Record& scanning_probe(const Scene& scene);
// The first and the last place of a B-scan, with their defaults.
std::array<Point, 2> scan_ends(const Model& model, const Record& source);

class Scan {
public:
    struct Shot {
        Probe probe;
        Point at;
        double angle = 0;  // degrees
        Ascan rf, envelope;
    };

    // Of the scene's [scan], in the medium as it stands. Other sources, the receivers and the events are left out.
    Scan(const Scene& scene, Backend backend);
    // Its recorder refers to its simulation.
    Scan(const Scan&) = delete;
    Scan& operator=(const Scan&) = delete;

    // Takes up to so many steps, but no more than finish the present shot.
    void advance(std::int64_t steps);
    bool is_done() const { return std::ssize(shots_) == count_; }
    double progress() const;
    // For settings that only change how it is shown.
    void edit_view(const Edits& edits) { simulation_.edit(edits); }

    ScanKind kind() const { return simulation_.start().table("scan")[key::scan::kind]; }
    int count() const { return count_; }
    // Where the probe is for a shot, counted from 0, and at what angle.
    Point place_of(int shot) const;
    double angle_of(int shot) const;
    const std::vector<Shot>& shots() const { return shots_; }  // that are complete
    const Simulation& simulation() const { return simulation_; }

    // Of a sector scan: the envelope at a place, on straight beams from the array. Nothing outside the fan so far.
    std::optional<float> sector_at(Point place) const;

private:
    void aim();

    Simulation simulation_;
    EchoRecorder recorder_{simulation_};
    Record probe_;
    std::array<Point, 2> ends_;
    int count_;
    std::int64_t steps_;
    std::vector<Shot> shots_;
};

}  // namespace wt
