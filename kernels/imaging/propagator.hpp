// Runs several shots of a survey at once, forward and backward in time, for migration and inversion. Its waves are
// those of scalar_wave.hpp. Planes are over the whole lattice, x fastest.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/solver.hpp"

namespace wt {

// The column of a receiver's taps is its number.
struct ShotTaps {
    std::vector<Tap> source, receivers;
};

struct PropagatorSize {
    // The scheme is stable up to 0.5546 cells a step.
    static constexpr double courant = 0.52;
    static constexpr int absorber = 8;

    Lattice lattice;
    int steps = 0;
    int stride = 1;  // steps between the snapshots of a forward pass
    int receivers = 0;
    int at_once = 1;  // shots

    int snapshots() const { return (steps + stride - 1) / stride; }
    std::size_t cells() const { return lattice.whole().area(); }
    std::size_t samples() const { return static_cast<std::size_t>(steps) * receivers; }  // of a shot
    // For each of the shots that run at once.
    double bytes_in_flight() const {
        return sizeof(float) * (static_cast<double>(cells()) * (8 + snapshots()) + static_cast<double>(samples()));
    }
};

enum class Pass : int {
    observe,     // forward, keeping the traces as the observed ones
    compare,     // forward, keeping snapshots of the acceleration, and the residual from the observed traces
    illuminate,  // forward, keeping snapshots of the field
    correlate,   // backward from the residual or the given traces, against the snapshots
};

// Over time and shots: the snapshots times the backward field, and the squares of the snapshots.
struct Correlation {
    std::vector<float> product, illumination;
};

// No result depends on how many shots run at once, or on how steps are grouped into calls.
class Propagator {
public:
    Propagator() = default;
    Propagator(const Propagator&) = delete;
    Propagator& operator=(const Propagator&) = delete;
    virtual ~Propagator() = default;

    // Over the model, in cells a step. The absorbers take the speed of the nearest cell.
    virtual void set_speeds(std::span<const float> speeds) = 0;
    // These two have a value for each step. The misfit is half the sum of the squares of the weighted residual.
    virtual void set_wavelet(std::span<const float> wavelet) = 0;
    virtual void set_weights(std::span<const float> weights) = 0;
    // To be sent back, for each shot of the batch: a row of receivers for each step.
    virtual void set_traces(std::span<const float> traces) = 0;

    // From rest, for a batch of shots.
    virtual void begin(Pass pass, int first_shot, int shots) = 0;
    virtual void advance(int steps) = 0;
    virtual int step() const = 0;

    // Of each shot of the batch, after `compare`.
    virtual std::vector<double> misfits() const = 0;
    // Since it was last cleared, with as much as there is of the pass in hand.
    virtual Correlation correlation() = 0;
    virtual void clear_correlation() = 0;
    // Of the batch's first shot: the field as it is, and in a backward pass the snapshot of that time.
    virtual std::vector<float> field() const = 0;
    virtual std::vector<float> snapshot() const = 0;
};

std::unique_ptr<Propagator> cpu_propagator(const PropagatorSize& size, std::span<const ShotTaps> shots);
std::unique_ptr<Propagator> cuda_propagator(const PropagatorSize& size, std::span<const ShotTaps> shots);

inline std::unique_ptr<Propagator> make_propagator([[maybe_unused]] Backend backend, const PropagatorSize& size,
                                                   std::span<const ShotTaps> shots) {
#if WT_HAS_CUDA
    if (backend == Backend::cuda) return cuda_propagator(size, shots);
#endif
    return cpu_propagator(size, shots);
}

// Calls `visit(cell, nearest)` for each cell of the model and its absorbers: its index in a plane, and that of the
// nearest one in an array over the model.
template <class Visit>
void for_each_active_cell(const Lattice& lattice, Visit visit) {
    const Rect &active = lattice.active, &model = lattice.model;
    for (int z = active.z0; z < active.z1; ++z) {
        const auto row = static_cast<std::size_t>(within(z - model.z0, 0, model.height() - 1)) * model.width();
        for (int x = active.x0; x < active.x1; ++x)
            visit(lattice.index(x, z), row + within(x - model.x0, 0, model.width() - 1));
    }
}

}  // namespace wt
