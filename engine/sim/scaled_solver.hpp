// A solver that counts in a unit near the size of its waves, so that neither they nor their squares leave the range of
// a float. The unit is a power of two, which changes no digit.
#pragma once

#include <memory>

#include "kernels/solver.hpp"

namespace wt {

class ScaledSolver final : public Solver {
public:
    explicit ScaledSolver(std::unique_ptr<Solver> solver) : solver_(std::move(solver)) {}

    // For waves of about this size. The solver must be at rest.
    void expect(double amplitude);

    MediumStats paint(const Painting& painting) override { return solver_->paint(painting); }
    void set_steps(Steps steps) override { solver_->set_steps(steps); }
    void set_receivers(std::span<const Tap> taps, int columns) override { solver_->set_receivers(taps, columns); }
    void set_map(MapRule rule) override;
    void advance(const Drive& drive, std::span<float> traces) override;
    void clear() override { solver_->clear(); }
    Snapshot save(SavedValues room) const override { return solver_->save(std::move(room)); }
    std::size_t snapshot_bytes() const override { return solver_->snapshot_bytes(); }
    void restore(const Snapshot& snapshot) override { solver_->restore(snapshot); }
    void write(int field, std::span<const float> values) override { solver_->write(field, in_units(values)); }
    void add_uplift(const Uplift& uplift) override {
        solver_->add_uplift({uplift.cells, in_units(uplift.heights), uplift.velocities, uplift.fills});
    }

    // A map of squares keeps its true size only as its root.
    void draw(Observable observable, const Crop& crop, float* pixels) const override {
        solver_->draw(observable, scaled(observable, crop), pixels);
    }
    void read(Observable observable, const Crop& crop, std::span<float> pixels) const override {
        solver_->read(observable, scaled(observable, crop), pixels);
    }
    float largest(Observable observable) const override;
    int bytes_per_step() const override { return solver_->bytes_per_step(); }

private:
    std::vector<float> in_units(std::span<const float> values) const;
    Crop scaled(Observable observable, Crop crop) const;

    std::unique_ptr<Solver> solver_;
    float unit_ = 1;
};

}  // namespace wt
