// The GPU's schedule for GridSolver. Its kernels are slow to compile, so schedule.cu has them to itself.
#pragma once

#include <memory>

#include "kernels/cuda/wanted_schedule.cuh"
#include "kernels/planes.hpp"

namespace wt::cuda {

// A way to step one form of the equations. They all give the same bits.
class Passes {
public:
    virtual ~Passes() = default;
    virtual void meet_medium(const Planes& planes, const Rect& cells) = 0;
    virtual void run(Planes& planes, State& spare, const Batch& batch) const = 0;
};

template <class Eq>
std::unique_ptr<Passes> passes_for(const Planes& planes, const WantedSchedule& wanted);

template <class Eq>
class Schedule {
public:
    using Device = cuda::Device;
    static constexpr int state_copies = 2;  // a block's halo must not see its neighbours' results

    explicit Schedule(const Lattice& /*lattice*/) {}

    void meet_medium(const Planes& planes, const Rect& cells) {
        if (!passes_ || planes.leanness != leanness_) passes_ = passes_for<Eq>(planes, wanted_);
        leanness_ = planes.leanness;
        passes_->meet_medium(planes, cells);
    }
    void run(Planes& planes, State& spare, const Batch& batch) const { passes_->run(planes, spare, batch); }

private:
    WantedSchedule wanted_;
    int leanness_ = 0;
    std::unique_ptr<Passes> passes_;
};

}  // namespace wt::cuda
