// Compiled once for each set of equations (WT_EQUATIONS).
#include <variant>

#include "kernels/cuda/march.cuh"
#include "kernels/cuda/sweeps.cuh"
#include "kernels/cuda/tiles.cuh"
#include "kernels/grid_solver.hpp"

#include WT_EQUATIONS_HEADER

namespace wt {
namespace cuda {

// The schedule for one form of the equations. They all give the same bits.
template <class Eq>
auto passes_for(const Lattice& lattice) {
    if constexpr (Eq::reach == 1) {
        return std::variant<tile::Tiling<Eq>>(tile::Tiling<Eq>(lattice));
    } else if constexpr (Eq::reach == 2) {
        using Either = std::variant<march::March<Eq>, sweep::Blocks<Eq>>;
        return march::pays(lattice) ? Either(march::March<Eq>(lattice)) : Either(sweep::Blocks<Eq>(lattice));
    } else {
        return std::variant<sweep::Blocks<Eq>>(sweep::Blocks<Eq>(lattice));
    }
}

template <class Eq>
class Schedule {
public:
    using Device = cuda::Device;
    static constexpr int state_copies = Eq::reach <= 2 ? 2 : 1;  // a block's halo must not see its neighbours' results

    explicit Schedule(const Lattice& lattice)
        : full_(passes_for<Eq>(lattice)), lean_(passes_for<LeanForm<Eq>>(lattice)) {}

    void set_sources(std::span<const Tap> taps) {
        with_both([&](auto& passes) { passes.set_sources(taps); });
    }
    void set_samplers(std::span<const Tap> taps) {
        with_both([&](auto& passes) { passes.set_samplers(taps); });
    }
    void run(Planes& planes, State& spare, const Batch& batch) {
        const auto run = [&](auto& passes) { passes.run(planes, spare, batch); };
        planes.lean ? std::visit(run, lean_) : std::visit(run, full_);
    }

private:
    template <class Use>
    void with_both(Use use) {
        std::visit(use, full_);
        if (has_lean_form<Eq>) std::visit(use, lean_);
    }

    decltype(passes_for<Eq>({})) full_;
    decltype(passes_for<LeanForm<Eq>>({})) lean_;
};

}  // namespace cuda

template <class Equations>
SolverMaker cuda_solver() {
    return GridSolver<Equations, cuda::Schedule<Equations>>::maker();
}

template SolverMaker cuda_solver<WT_EQUATIONS>();

}  // namespace wt
