#include "engine/sim/backend.hpp"

#include <fmt/format.h>

#include "engine/model/physics.hpp"
#include "kernels/mpi.hpp"
#include "kernels/processors.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {
namespace {

struct Least {
    std::size_t bytes = std::numeric_limits<std::size_t>::max();

    void merge(const Least& other) { bytes = std::min(bytes, other.bytes); }
};

void check_divides(const Model& model) {
    const Lattice& lattice = model.grid().lattice;
    const int most = (lattice.breadth + 2 * lattice.absorber) / Slab::halo;
    if (mpi::size() > std::max(most, 1))
        throw InputError(fmt::format("this grid can be split over at most {} processes, not {}", most, mpi::size()));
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

std::unique_ptr<Solver> make_solver(const Model& model, Backend backend) {
    const SolverMaker maker = model.physics().solver(model.grid(), backend);
    const bool is_split = model.grid().is_3d();
    if (is_split) check_divides(model);
    const int sharers = backend == Backend::cuda ? choose_gpu(mpi::local_rank(), mpi::local_size()) : mpi::local_size();
    const Least own{free_memory(backend) / sharers};
    check_fits(model.scene(), model.grid(), maker.bytes, (is_split ? mpi::merged(own) : own).bytes);
    return maker.make(model.grid().lattice);
}

}  // namespace wt
