// Hearing a run that is slower than life. Its steady tones are measured and played at their true pitch; any other sound
// is played back from the receiver's trace.
#pragma once

#include <complex>
#include <deque>

#include "engine/sim/simulation.hpp"
#include "engine/sim/traces.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {

constexpr int hearing_rate = 48'000;  // samples a second

// The field is the real part of amplitude * exp(i 2 pi frequency t).
struct Tone {
    double frequency = 0;
    std::complex<double> amplitude;
};

// It keeps the last few wavefields, so that a receiver is heard at once wherever it is moved to.
class ToneMeter {
public:
    // As often as the run has moved on.
    void observe(const Simulation& simulation);
    // One for each frequency among the steady sources, up to eight. That of a moving source is as it arrives.
    std::vector<Tone> tones_at(const Simulation& simulation, const Traces& traces, const Channel& receiver) const;

private:
    struct Moment {
        double time;
        FieldPatch field;
    };

    std::deque<Moment> moments_;
    std::vector<double> frequencies_;
    std::uint64_t run_ = 0;
};

// What a receiver has recorded, at the rate of hearing, for ten seconds at most.
std::vector<float> response_of(const Traces& traces, const Channel& receiver);

// Glides from one set of tones to the next. A phase that keeps turning, as under a moving receiver, is then heard as a
// shift of pitch.
class Synthesizer {
public:
    void set_tones(const std::vector<Tone>& tones);
    // It is repeated with pauses between, and a new one waits its turn.
    void set_response(std::vector<float> response) { next_response_ = std::move(response); }
    // The same, but this one starts at once.
    void play_response(std::vector<float> response) { response_ = next_response_ = std::move(response), played_ = 0; }
    // From -1 to 1, after the gain.
    void render(std::span<float> samples, double gain);

private:
    struct Oscillator {
        double frequency = 0, height = 0, lead = 0;
        double wanted_frequency = 0, wanted_height = 0, wanted_lead = 0;
        double phase = 0;
    };

    std::vector<Oscillator> oscillators_;
    std::vector<float> response_, next_response_;
    std::size_t played_ = 0;
};

}  // namespace wt
