// A B-scan, a sector scan or a linear scan: one probe, fired from rest at each of a row of places, angles or elements.
#pragma once

#include "engine/physics/elastic/ascan.hpp"
#include "engine/sim/study.hpp"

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

// Whether a `Scan` makes it, and no capture.
inline bool is_made_of_shots(ScanKind kind) {
    return kind == ScanKind::b || kind == ScanKind::sector || kind == ScanKind::linear;
}
// The probe that would make the scene's scan. Throws an InputError if there is none.
const Record& scanning_probe(const Scene& scene);
// Has the scene's scan made by the probe of that name, unless the name is empty or the scan has chosen already.
Scene scanned_with(Scene scene, const std::string& probe);
// With no other source, no receivers and no survey.
Scene with_probe_alone(Scene scene, const Record& probe);
// The first and the last place of a B-scan, with their defaults.
std::array<Point, 2> scan_ends(const Model& model, const Record& source);

// The first and the last angle of a sector scan, in degrees, with their defaults.
std::array<double, 2> scan_angles(const Model& model, const Record& source);
// Nothing if the scene leaves it to the part.
std::optional<Legs> chosen_legs(const Scene& scene);
// What turns a probe into the same one as a shot aims it.
Edits edits_to_aim(const Record& probe, const Record& aimed);

class Scan final : public Study {
public:
    struct Shot {
        Probe probe;
        Point at;
        double angle = 0;  // degrees
        Ascan rf, envelope;
    };

    // Of the scene's [scan], in the medium as it stands. Other sources, the receivers and the events are left out.
    Scan(const Scene& scene, Backend backend);

    // For settings that only change how it is shown.
    void edit_view(const Edits& edits) { simulation_.edit(edits); }

    ScanKind kind() const { return simulation_.start().table("scan")[key::scan::kind]; }

    // Where the probe is for a shot, counted from 0, and at what angle.
    Point place_of(int shot) const;
    double angle_of(int shot) const;
    // A probe with the settings that a shot changes.
    Record aimed(Record probe, int shot) const;
    Probe probe_of(int shot) const {
        return lay_out(simulation_.model(), aimed(simulation_.model().scene().sources().front(), shot));
    }
    std::string probe_name() const { return probe_[key::name]; }
    const std::vector<Shot>& shots() const { return shots_; }  // that are complete
    const Simulation& simulation() const override { return simulation_; }

private:
    std::int64_t last_step() const override { return steps_; }
    void take_steps(std::int64_t steps) override { simulation_.advance(steps, std::ref(recorder_)); }
    void end_run() override;
    void begin_next_run() override { aim(); }
    void aim();

    Simulation simulation_;
    EchoRecorder recorder_{simulation_};
    Record probe_;
    std::array<Point, 2> ends_;
    std::array<double, 2> angles_;

    std::int64_t steps_;
    std::vector<Shot> shots_;
};

}  // namespace wt
