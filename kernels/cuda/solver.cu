// Compiled once for each set of equations (WT_EQUATIONS).
#include "kernels/cuda/schedule.cuh"
#include "kernels/grid_solver.hpp"

#include WT_EQUATIONS_HEADER

namespace wt {

template <class Equations>
SolverMaker cuda_solver() {
    return GridSolver<Equations, cuda::Schedule<Equations>>::maker();
}

template SolverMaker cuda_solver<WT_EQUATIONS>();

}  // namespace wt
