// Compiled once for each set of equations (WT_EQUATIONS).
#include <type_traits>

#include "kernels/cuda/sweeps.cuh"
#include "kernels/cuda/tiles.cuh"
#include "kernels/grid_solver.hpp"

#include WT_EQUATIONS_HEADER

namespace wt {
namespace cuda {

// Tiles or sweeps, for each form of the equations.
template <class Eq>
class Schedule {
public:
    using Device = cuda::Device;
    static constexpr int state_copies = Eq::reach == 1 ? 2 : 1;  // a tile's halo must not see its neighbours' results

    explicit Schedule(const Lattice& lattice) : full_(lattice), lean_(lattice) {}

    void set_sources(std::span<const Tap> taps) {
        full_.set_sources(taps);
        if (has_lean_form<Eq>) lean_.set_sources(taps);
    }
    void set_samplers(std::span<const Tap> taps) {
        full_.set_samplers(taps);
        if (has_lean_form<Eq>) lean_.set_samplers(taps);
    }
    void run(Planes& planes, State& spare, const Batch& batch) const {
        planes.lean ? lean_.run(planes, spare, batch) : full_.run(planes, spare, batch);
    }

private:
    template <class Form>
    using Passes = std::conditional_t<Form::reach == 1, tile::Tiling<Form>, sweep::Blocks<Form>>;

    Passes<Eq> full_;
    Passes<LeanForm<Eq>> lean_;
};

}  // namespace cuda

template <class Equations>
SolverMaker cuda_solver() {
    return GridSolver<Equations, cuda::Schedule<Equations>>::maker();
}

template SolverMaker cuda_solver<WT_EQUATIONS>();

}  // namespace wt
