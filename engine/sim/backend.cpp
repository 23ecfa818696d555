#include "engine/sim/backend.hpp"

#include <fmt/format.h>

#include "engine/model/physics.hpp"
#include "kernels/processors.hpp"
#include "kernels/mpi.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {
namespace {

struct Least {
    std::size_t bytes = std::numeric_limits<std::size_t>::max();

    void merge(const Least& other) { bytes = std::min(bytes, other.bytes); }
};

void check_divides(const Stage& stage) {
    const Lattice& lattice = stage.grid().lattice;
    const int most = stage.grid().is_3d() ? (lattice.breadth + 2 * lattice.absorber) / Slab::halo : 1;
    if (team::size() <= most) return;
    throw InputError(most == 1
                         ? fmt::format("only a quake is split over processes; run this {} scene without a launcher",
                                       stage.physics().traits().name)
                         : fmt::format("this grid can be split over at most {} processes, not {}", most, team::size()));
}

}  // namespace

Backend choose_backend(std::string_view name) {
    if (name == "cpu") return Backend::cpu;
    if (cuda_info().usable()) return Backend::cuda;
    if (name == "cuda")
        throw std::runtime_error("cannot use CUDA. " + cuda_info().problem + " Without a GPU, use --backend cpu.");
    return Backend::cpu;
}

std::string_view name_of(Backend backend) { return backend == Backend::cuda ? "cuda" : "cpu"; }

std::unique_ptr<Solver> make_solver(const Stage& stage, Backend backend) {
    const SolverMaker maker = stage.physics().traits().solver(backend);
    check_divides(stage);
    const int sharers =
        backend == Backend::cuda ? choose_gpu(team::local_rank(), team::local_size()) : team::local_size();
    check_fits(stage.scene(), stage.grid(), maker.bytes, team::merged(Least{free_memory(backend) / sharers}).bytes);
    return maker.make(stage.grid().lattice);
}

}  // namespace wt
