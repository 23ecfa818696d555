// Compiled once for each set of equations (WT_EQUATIONS).
#include "kernels/cpu/bands.hpp"
#include "kernels/grid_solver.hpp"

#include WT_EQUATIONS_HEADER

namespace wt {

template <class Equations>
SolverMaker cpu_solver() {
    return GridSolver<Equations, cpu::Bands<Equations>>::maker();
}

template SolverMaker cpu_solver<WT_EQUATIONS>();

}  // namespace wt
