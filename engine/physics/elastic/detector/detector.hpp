// A flaw detector with one probe plugged in. It knows only what it has been told, so a wrong setting gives a wrong
// reading. A setting that is left out has its true value.
#pragma once

#include "engine/physics/elastic/ascan.hpp"
#include "engine/physics/elastic/detector/dac.hpp"
#include "engine/physics/elastic/detector/keys.hpp"

namespace wt {

// An echo in the gate. Its amplitude is after any TCG.
struct Indication : Reading {
    double height = 0;                               // as a share of the screen
    double level = 0;                                // in dB from full screen, without gain or TCG
    std::optional<double> over_reference, over_dac;  // dB
};

// The probe as the scene's detector takes it to be: with its zero, its velocity and its angle.
Probe as_calibrated(const Model& model, Probe probe);

class Detector {
public:
    Detector(const Model& model, const Probe& probe);

    const Probe& probe() const { return probe_; }  // as calibrated
    const Dac& dac() const { return dac_; }
    TimeBase time_base() const;
    // The times at the edges of the screen.
    Gate screen() const { return screen_; }
    Gate gate() const { return gate_; }
    double full_height() const { return full_; }

    // With the TCG, if that is on.
    Ascan corrected(Ascan trace) const;
    // Amplitudes, as corrected() would give them. The first needs a DAC.
    double dac_at(double time) const;
    std::optional<double> reference() const;

    // The highest echo between two times of an envelope as it was heard, whatever its height.
    std::optional<Indication> read(const Ascan& envelope, Gate within) const;
    std::optional<Indication> read(const Ascan& envelope) const { return read(envelope, gate_); }
    bool trips_gate(const Indication& echo) const { return echo.height >= gate_level_; }

private:
    double gain_at(double time) const;

    Record settings_;
    Probe probe_;
    Dac dac_;
    Gate screen_, gate_;
    double full_, gate_level_;
};

// Checks the DAC, and makes a run without a duration long enough for the range.
void complete_detector(Scene& scene, const Grid& grid);
// Warns of a gate or a screen that lies beyond the run.
void review_detector(const Model& model, const Probe& probe, Texts& warnings);

}  // namespace wt
