// Compiled once for each set of equations (WT_EQUATIONS).
#include <type_traits>

#include "kernels/cuda/march.cuh"
#include "kernels/cuda/tiles.cuh"
#include "kernels/grid_solver.hpp"

#include WT_EQUATIONS_HEADER

namespace wt {

template <class Equations>
SolverMaker cuda_solver() {
    using Schedule = std::conditional_t<Equations::reach == 1, cuda::Tiles<Equations>, cuda::March<Equations>>;
    return GridSolver<Equations, Schedule>::maker();
}

template SolverMaker cuda_solver<WT_EQUATIONS>();

}  // namespace wt
