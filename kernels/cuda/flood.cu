// The GPU schedule of floods. A block marches down a strip with a thread for each column, and the three stages follow
// each other through rings of rows in shared memory, so that a step is one pass over the card's own.
#include "kernels/cuda/device.cuh"
#include "kernels/flood/solver.hpp"

namespace wt {
namespace cuda {

using flood::Layer;

constexpr int flood_threads = 128, flood_columns = flood_threads - 2 * flood::halo;

// The last stage looks back at the bed and the flow, so their rings are longer.
__host__ __device__ constexpr int ring_rows(int layer) { return layer < static_cast<int>(Layer::level) ? 8 : 4; }
__host__ __device__ constexpr int first_ring_row(int layer) {
    return layer <= static_cast<int>(Layer::level) ? 8 * layer : 4 * layer + 4 * static_cast<int>(Layer::level);
}
// The outermost threads read past their row, for results that nobody uses.
constexpr int ring_margin = 2, ring_values = first_ring_row(flood::layer_count) * flood_threads + 2 * ring_margin;

struct RingSite {
    float* column;
    int turn;

    __device__ __forceinline__ float& value(Layer layer, int dx, int dz) const {
        const int own = static_cast<int>(layer);
        return column[(first_ring_row(own) + ((turn + dz) & (ring_rows(own) - 1))) * flood_threads + dx];
    }
    __device__ __forceinline__ float operator()(Layer layer, int dx = 0, int dz = 0) const {
        return value(layer, dx, dz);
    }
    __device__ __forceinline__ void set(Layer layer, float next) const { value(layer, 0, 0) = next; }
};

struct FloodStrips {
    flood::Step step;
    int rows;  // of each
};

// Most records stand in most steps.
__device__ __forceinline__ void keep(const flood::Basin& basin, flood::Index i, const flood::Records& before,
                                     const flood::Records& after) {
    if (after.highest != before.highest) basin.highest[i] = after.highest;
    if (after.speed_squared != before.speed_squared) basin.speed_squared[i] = after.speed_squared;
    if (after.arrival != before.arrival) basin.arrival[i] = after.arrival;
}

__global__ void __launch_bounds__(flood_threads, 7) march_flood(const WT_GRID_CONSTANT FloodStrips strips) {
    __shared__ float rings[ring_values];
    const auto& [step, rows] = strips;
    const flood::Basin& basin = step.basin;
    const Rect cells = basin.active();
    const int thread = static_cast<int>(threadIdx.x);
    const int x = lesser(cells.x0 - flood::halo + static_cast<int>(blockIdx.x) * flood_columns + thread,
                         cells.x1 + flood::halo - 1);
    const int z0 = cells.z0 + static_cast<int>(blockIdx.y) * rows, z1 = lesser(z0 + rows, cells.z1);
    const bool is_own = thread >= flood::halo && thread < flood_threads - flood::halo && x < cells.x1;
    float* column = rings + ring_margin + thread;
    const auto fetch = [&](int z) {
        const flood::Index i = basin.index(x, z);
        return std::array{basin.bed[i], basin.now.flow[X][i], basin.now.flow[Z][i], basin.now.level[i]};
    };

    follow_last_launch();
    std::array given = fetch(z0 - flood::halo);
    // The last stage is at row z, which is number `turn` in the rings. What it needs from memory is asked for early,
    // and so is the next row to come in.
    const auto take_row = [&](int z, int turn) {
#pragma unroll
        for (int layer = 0; layer < flood::given_layers; ++layer)
            RingSite{column, turn + 4}.set(static_cast<Layer>(layer), given[layer]);
        if (z + 5 < z1 + flood::halo) given = fetch(z + 5);
        const bool finishes = is_own && z >= z0;
        const flood::Index i = basin.index(x, z);
        const float drag = finishes ? basin.drag[i] : 0;
        const flood::Records records =
            finishes ? flood::Records{basin.highest[i], basin.speed_squared[i], basin.arrival[i]} : flood::Records{};

        if (z + 1 >= z0 - 1) flood::fill(RingSite{column, turn + 1}, basin.rows[z + 1]);
        __syncthreads();
        if (z + 3 >= z0 - 2 && z + 3 < z1 + 2) flood::drain(RingSite{column, turn + 3}, step.pace, basin.rows[z + 3]);
        if (finishes)
            keep(basin, i, records, finish_cell(step, RingSite{column, turn}, basin.rows[z], i, drag, records));
        __syncthreads();
    };
    // Unrolled, the places in the short rings are constants.
    constexpr int unrolled = 4;
    for (int round = 0, first = z0 - 7; first < z1; ++round, first += unrolled) {
#pragma unroll
        for (int i = 0; i < unrolled; ++i) {
            if (first + i < z1) take_row(first + i, round * unrolled + i);
        }
    }
}

struct FloodSurvey {
    Rect cells;
    flood::SurveyCell cell;
    int* largest;  // the bits of a float that is not negative, which sort as it does
};

constexpr int surveyed_rows = 4;

__global__ void survey_flood(const WT_GRID_CONSTANT FloodSurvey survey) {
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
              z0 = static_cast<int>(blockIdx.y) * surveyed_rows;
    follow_last_launch();
    float largest = 0;
    if (x < survey.cells.x1) {
        for (int z = z0; z < lesser(z0 + surveyed_rows, survey.cells.z1); ++z)
            largest = fmaxf(largest, survey.cell(x, z));
    }
    for (int half = warp_size / 2; half > 0; half /= 2) largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, half));
    if (threadIdx.x % warp_size == 0 && __float_as_int(largest) > __ldcg(survey.largest))
        atomicMax(survey.largest, __float_as_int(largest));
}

class FloodMarch {
public:
    using Device = cuda::Device;

    FloodMarch() { largest_.resize(1); }

    // As many strips as the card runs at once, unless that would make them short.
    void step(const flood::Step& step) const {
        constexpr int fewest_rows = 6;
        const Rect cells = step.basin.active();
        const int across = ceil_div(cells.width(), flood_columns);
        const int rows = greater(ceil_div(cells.height(), greater(blocks_at_once_ / across, 1)), fewest_rows);
        launch_early(march_flood, dim3(across, ceil_div(cells.height(), rows)), dim3(flood_threads), 0,
                     FloodStrips{step, rows});
    }

    float largest(const Rect& cells, const flood::SurveyCell& cell) {
        largest_.zero();
        launch_early(survey_flood,
                     dim3(ceil_div(cells.width(), flood_threads), ceil_div(cells.height(), surveyed_rows)),
                     dim3(flood_threads), 0, FloodSurvey{cells, cell, largest_.data()});
        int bits = 0;
        largest_.copy_to({&bits, 1});
        return std::bit_cast<float>(bits);
    }

private:
    int blocks_at_once_ = make_room(march_flood, flood_threads, 0);
    Device::Buffer<int> largest_;
};

}  // namespace cuda

template <>
SolverMaker cuda_solver<Coast>() {
    return flood::FloodSolver<cuda::FloodMarch>::maker();
}

}  // namespace wt
