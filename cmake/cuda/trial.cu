// A toolkit and a host compiler that build this can build the kernels.
#include "kernels/cuda/device.cuh"

namespace {

struct Nothing {
    WT_CELL void operator()(int /*x*/, int /*z*/) const {}
};

}  // namespace

int main() { wt::cuda::each_cell<<<1, 1>>>(wt::cuda::CellWork<Nothing>{}); }
