// Compiled once for each set of equations (WT_EQUATIONS).
#include "kernels/cuda/march.cuh"
#include "kernels/cuda/schedule.cuh"
#include "kernels/cuda/sweeps.cuh"
#include "kernels/cuda/tiles.cuh"

#include WT_EQUATIONS_HEADER

namespace wt::cuda {

namespace {

// On a small grid there are too few rows to fill the pipelines of a whole card, and sweeps stay in its cache.
// Nor are there enough tiles to keep it busy while the corners finish.
template <class Eq>
bool counts_as_large(const Lattice& lattice) {
    constexpr std::size_t cells_per_multiprocessor = Eq::reach > 2 ? 20'000 : Eq::reach == 2 ? 6'000 : 10'000;
    return lattice.whole().area() >= cells_per_multiprocessor * card_attribute(cudaDevAttrMultiProcessorCount);
}

template <class Eq>
std::unique_ptr<Passes> passes_of_form(const Lattice& lattice, const WantedSchedule& wanted) {
    [[maybe_unused]] const bool is_large = wanted.name.empty() ? counts_as_large<Eq>(lattice) : wanted.name != "sweeps";
    if constexpr (is_tilted_form<Eq>) {
        return std::make_unique<sweep::Blocks<Eq>>(lattice);
    } else if constexpr (Eq::reach == 1) {
        if (is_large) return std::make_unique<tile::Tiling<tile::Shape<Eq, tile::size_for<Eq>(true)>>>(lattice);
        return std::make_unique<tile::Tiling<tile::Shape<Eq, tile::size_for<Eq>(false)>>>(lattice);
    } else if constexpr (!march::Shape<Eq>::fits_registers) {
        return std::make_unique<sweep::Blocks<Eq>>(lattice);
    } else {
        if (!is_large) return std::make_unique<sweep::Blocks<Eq>>(lattice);
        return std::make_unique<march::March<Eq>>(lattice, wanted.shared_memory());
    }
}

}  // namespace

template <class Eq>
std::unique_ptr<Passes> passes_for(const Planes& planes, const WantedSchedule& wanted) {
    return with_form<Eq>(planes.leanness, [&]<class Form>() { return passes_of_form<Form>(planes.lattice, wanted); });
}

template std::unique_ptr<Passes> passes_for<WT_EQUATIONS>(const Planes&, const WantedSchedule&);

}  // namespace wt::cuda
