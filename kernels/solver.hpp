// What the engine sees of a wavefield on some processor. Cells count from the model's top left corner.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/painting.hpp"

namespace wt {

enum class Backend : int { cpu, cuda };

// Ties one cell of one field to a column of numbers. A source adds weight * signal[column] to the cell after each
// step; a receiver adds weight * cell to trace[column].
struct Tap {
    int x = 0, z = 0, field = 0;
    float weight = 0;
    int column = 0;
    int y = 0;
    bool operator==(const Tap&) const = default;
};

// The sources for a run of steps. Taps on one cell are applied in the order given.
struct Drive {
    int steps = 0, columns = 0;
    std::vector<Tap> taps;
    std::vector<float> signals;               // a row of `columns` values for each step
    std::int64_t first = 0;                   // how many steps of this length came before
    std::function<void()> meanwhile = [] {};  // for the host to do while a GPU takes the steps
};

// Heights to add to field 0 at once, x fastest.
struct Uplift {
    Rect cells;
    std::vector<float> heights;
    // Only equations that flood take these.
    std::array<std::vector<float>, 2> velocities;  // to add, by axis, on the face after each cell; or none
    bool fills = false;                            // the heights are levels, up to which water is poured
};

// The extremes of a painted medium.
struct MediumStats {
    static constexpr float huge = std::numeric_limits<float>::max();
    static constexpr std::int64_t nowhere = std::numeric_limits<std::int64_t>::max();

    float slowest = huge, fastest = 0;     // m/s, in any direction
    float limiting_speed = 0;              // a step is stable up to spacing / limiting_speed
    std::int64_t flagged = 0;              // cells whose material the equations cannot take as it is
    std::int64_t first_flagged = nowhere;  // z * nx + x
    Material low{huge, huge, huge, huge, huge, huge, huge, huge, huge};
    Material high{-huge, -huge, -huge, -huge, -huge, -huge, -huge, -huge, -huge};

    WT_CELL void merge(const MediumStats& other) {
        slowest = lesser(slowest, other.slowest);
        fastest = greater(fastest, other.fastest);
        limiting_speed = greater(limiting_speed, other.limiting_speed);
        flagged += other.flagged;
        first_flagged = lesser(first_flagged, other.first_flagged);
        for (int i = 0; i < max_properties; ++i) {
            low[i] = lesser(low[i], other.low[i]);
            high[i] = greater(high[i], other.high[i]);
        }
    }
};

struct Steps {
    float time = 0, space = 0;
    bool operator==(const Steps&) const = default;
};

// How map 0 follows the square of the wave: a running mean with this `rate` per step, or its highest value.
// The maps of displacement add `stride` seconds of velocity in each step, to the share of themselves that they `keep`.
struct MapRule {
    float rate = 0, hold = 0, stride = 0, keep = 0;
    float threshold = 0;  // for equations that map when the wave arrives

    static constexpr MapRule mean(float rate) { return {rate, 0}; }
    static constexpr MapRule peak() { return {0, 1}; }
    WT_CELL bool on() const { return rate > 0 || hold > 0 || stride > 0; }
    WT_CELL float next(float map, float square) const { return greater(mad(rate, square - map, map), hold * square); }
};

struct Observable {
    enum class Kind : int {
        field,
        map,
        property,
        mask,     // 1 where there is no wave: in a wall, or in empty space
        derived,  // a picture that the equations work out from their fields
    };
    Kind kind = Kind::field;
    int index = 0;
    bool has_gaps = false;  // its zeros stand for no value, so the mean of a block leaves them out
    bool is_root = false;   // of a map of squares; the engine sees to this
    bool operator==(const Observable&) const = default;
};

// Part of the model as a picture, in which each pixel stands for a block of cells. In three dimensions it is a picture
// of each section from y0 to y1, one after another.
struct Crop {
    static constexpr int surface = -1;  // in three dimensions, the row that lies on the model's top

    Rect cells;
    int block = 1;
    int y0 = 0, y1 = 1;
    bool subtracts = false;   // from the picture that is there
    bool takes_root = false;  // of each pixel, before the scale
    float scale = 1;

    WT_CELL int width() const { return (cells.width() + block - 1) / block; }
    WT_CELL int height() const { return (cells.height() + block - 1) / block; }
    WT_CELL int breadth() const { return (y1 - y0 + block - 1) / block; }
    WT_CELL void put(float& pixel, float value) const {
        value = scale * (takes_root ? sqrtf(value) : value);
        pixel = subtracts ? pixel - value : value;
    }
    std::size_t pixels() const { return static_cast<std::size_t>(width()) * height() * breadth(); }
    bool operator==(const Crop&) const = default;
};

// All that a solver's future depends on, besides what it is told later.
struct Snapshot {
    SavedValues values;  // the fields, the absorbers' memory and the maps; nothing at rest
    Painting painting;   // the medium and the steps that the wavefield last met
    Steps steps;
    MapRule map_rule;
};

class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    // The wavefield meets a new medium or step only when it next advances, so edits made in a pause leave no trail.
    virtual MediumStats paint(const Painting& painting) = 0;
    virtual void set_steps(Steps steps) = 0;
    virtual void set_receivers(std::span<const Tap> taps, int columns) = 0;
    // A map of another kind starts afresh from the present field.
    virtual void set_map(MapRule rule) = 0;

    // Fills `traces` with a row for each step. The result does not depend on how steps are grouped into calls.
    virtual void advance(const Drive& drive, std::span<float> traces) = 0;
    virtual void clear() = 0;
    // Takes over `room` for its values, if that has snapshot_bytes().
    virtual Snapshot save(SavedValues room) const = 0;
    virtual std::size_t snapshot_bytes() const = 0;
    // Leaves the snapshot's medium painted.
    virtual void restore(const Snapshot& snapshot) = 0;
    // Sets one field over the model: x fastest, then z.
    virtual void write(int field, std::span<const float> values) = 0;
    // Only for equations that take an uplift.
    virtual void add_uplift(const Uplift& uplift) = 0;

    // `pixels` is memory of this solver's own processor: for CUDA, a mapped pixel buffer.
    virtual void draw(Observable observable, const Crop& crop, float* pixels) const = 0;
    // The same picture in host memory.
    virtual void read(Observable observable, const Crop& crop, std::span<float> pixels) const = 0;
    // The largest magnitude in the model; infinite if any value is not finite.
    virtual float largest(Observable observable) const = 0;
    // For each cell, the least that one step would move if it took a pass over memory to itself.
    virtual int bytes_per_step() const = 0;
};

// How to make solvers of one set of equations on one back end.
struct SolverMaker {
    std::unique_ptr<Solver> (*make)(const Lattice&) = nullptr;
    double (*bytes)(const Lattice&) = nullptr;  // in this process, if every property varies and a map is kept
};

// The build instantiates these for each header in equations/, and for any other that compile_equations() is given.
// concepts.hpp says what the equations must provide.
template <class Equations>
SolverMaker cpu_solver();
template <class Equations>
SolverMaker cuda_solver();

template <class Equations>
SolverMaker solver_for([[maybe_unused]] Backend backend) {
#if WT_HAS_CUDA
    if (backend == Backend::cuda) return cuda_solver<Equations>();
#endif
    return cpu_solver<Equations>();
}

}  // namespace wt
