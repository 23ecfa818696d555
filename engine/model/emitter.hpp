// A source during a run: it turns its record into taps and signals, and lives through edits.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/model.hpp"

namespace wt {

class Signal;

// A run of equal steps. Times come from the step number, never from a running sum.
struct Interval {
    std::int64_t first = 0;
    int count = 0;
    double dt = 0;

    double time(double step) const { return (static_cast<double>(first) + step) * dt; }
};

// The taps of a source or a receiver that share one signal.
struct Element {
    std::vector<Tap> taps;
    double delay = 0;
    bool integrates = false;         // it is driven by the integral of the wavelet, and not by the wavelet itself
    bool is_half_step = false;       // it drives a field that lives at half steps
    const Signal* signal = nullptr;  // in place of the wavelet; the source's file holds it
};

class DriveBuilder {
public:
    explicit DriveBuilder(int steps) : steps_(steps) {}

    // Returns its column. It starts as all zeros.
    int add_signal() {
        signals_.resize(signals_.size() + steps_);
        return columns_++;
    }
    float& signal(int step, int column) { return signals_[static_cast<std::size_t>(column) * steps_ + step]; }
    std::vector<Tap>& taps() { return taps_; }

    // So that appending them copies each tap once.
    void make_room_for(std::span<const DriveBuilder> others) {
        std::size_t taps = taps_.size(), columns = columns_;
        for (const DriveBuilder& other : others) {
            taps += other.taps_.size();
            columns += other.columns_;
        }
        taps_.reserve(taps);
        signals_.reserve(columns * steps_);
    }

    // One with fewer steps gives the last of these.
    void append(const DriveBuilder& other) {
        for (const Tap& tap : other.taps_) taps_.emplace_back(tap).column += columns_;
        for (auto signal = other.signals_.begin(); signal != other.signals_.end(); signal += other.steps_) {
            signals_.resize(signals_.size() + (steps_ - other.steps_));
            signals_.insert(signals_.end(), signal, signal + other.steps_);
        }
        columns_ += other.columns_;
    }

    Drive finish() && {
        Drive drive{steps_, columns_, std::move(taps_), std::vector<float>(signals_.size())};
        constexpr int line = 16;  // values in a cache line
#pragma omp parallel for if (signals_.size() > 100'000)
        for (int first = 0; first < steps_; first += line) {
            for (int column = 0; column < columns_; ++column) {
                for (int step = first; step < std::min(first + line, steps_); ++step)
                    drive.signals[static_cast<std::size_t>(step) * columns_ + column] = signal(step, column);
            }
        }
        return drive;
    }

private:
    int steps_, columns_ = 0;
    std::vector<float> signals_;
    std::vector<Tap> taps_;
};

// What an emitter adds at a step must not depend on how steps are grouped into intervals.
class Emitter {
public:
    virtual ~Emitter() = default;

    virtual std::unique_ptr<Emitter> clone() const = 0;
    virtual void emit(const Model& model, const Interval& steps, DriveBuilder& drive) = 0;
    // To a record of the same kind.
    virtual void change(const Record& source, double now) = 0;
    // It may go on for a while, to end cleanly.
    virtual void stop(double now) = 0;
    virtual bool finished() const = 0;
    // What it adds to the field at once, if that is due by `now` and was not taken before; and when more will be due.
    virtual Uplift take_uplift(const Model& /*model*/, double /*now*/) { return {}; }
    virtual std::optional<double> next_uplift() const { return std::nullopt; }
    // How far it has moved from its place in the scene.
    virtual Point travel(const Grid& /*grid*/, double /*now*/) const { return {}; }
};

}  // namespace wt
