// The CPU schedule of floods: each thread takes a band of rows through all three stages in one pass.
#include <omp.h>

#include "kernels/cpu/denormals.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/cpu/flood_rows.hpp"
#include "kernels/flood/solver.hpp"

namespace wt {
namespace cpu {
namespace {

template <class Use>
auto with_flood_rows(Use use) {
#ifdef __x86_64__
    if (instruction_set() == InstructionSet::avx512) return use(FloodRows<InstructionSet::avx512>{});
    if (instruction_set() == InstructionSet::avx2) return use(FloodRows<InstructionSet::avx2>{});
#endif
    return use(FloodRows<InstructionSet::baseline>{});
}

class FloodBands {
public:
    using Device = cpu::Device;

    void step(const flood::Step& step) {
        const Rect cells = step.basin.active();
        each_band(step.basin, cells, [&](int z0, int z1, float* scratch) {
            with_flood_rows([&](auto rows) { rows.step(step, z0, z1, scratch); });
        });
    }

    float largest(const Rect& cells, const flood::SurveyCell& survey) {
        std::vector<float> by_row(cells.height());
        each_band(survey.basin, cells, [&](int z0, int z1, float* scratch) {
            for (int z = z0; z < z1; ++z)
                by_row[z] = with_flood_rows([&](auto rows) { return rows.survey(survey, z, scratch); });
        });
        return std::ranges::max(by_row);
    }

private:
    template <class Take>
    void each_band(const flood::Basin& basin, const Rect& cells, Take take) {
        // A band repeats some work of its neighbours, so it should not be thin.
        constexpr int fewest_rows = 16;
        const int bands = cells.area() > Device::cells_worth_threads
                              ? within(cells.height() / fewest_rows, 1, omp_get_max_threads())
                              : 1;
        const std::ptrdiff_t room = basin.index(0, (flood::layer_count - flood::given_layers) * kept_flood_rows);
        scratch_.reserve(room * bands);
#pragma omp parallel for if (bands > 1)
        for (int band = 0; band < bands; ++band) {
            [[maybe_unused]] const FlushDenormals flush;
            take(cells.z0 + cells.height() * band / bands, cells.z0 + cells.height() * (band + 1) / bands,
                 scratch_.data() + room * band);
        }
    }

    Device::Buffer<float> scratch_;
};

}  // namespace
}  // namespace cpu

template <>
SolverMaker cpu_solver<Coast>() {
    return flood::FloodSolver<cpu::FloodBands>::maker();
}

}  // namespace wt
