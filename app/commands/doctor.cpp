// Says what works on this machine, and what to do about what does not.
#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/gl/offscreen.hpp"
#include "app/gl/presenter.hpp"
#include "app/os/process.hpp"
#include "app/window/platform.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

void report(std::string_view topic, std::string_view finding, std::string_view advice = {}) {
    fmt::print("{:<9} {}\n", topic, finding);
    if (!advice.empty()) fmt::print("{:<9} -> {}\n", "", advice);
}

std::string version_of(int number) { return fmt::format("{}.{}", number / 1000, number % 1000 / 10); }

void check_cuda() {
    const CudaInfo& cuda = cuda_info();
    for (const GpuInfo& gpu : cuda.gpus) {
        report("GPU", fmt::format("{}, compute capability {}.{}, {}", gpu.name, gpu.major, gpu.minor,
                                  format_bytes(static_cast<double>(gpu.memory))));
    }
    if (cuda.gpus.empty()) report("GPU", "none that CUDA can use", "Every scene also runs on the CPU.");
    if (!cuda.built) return report("Driver", "not checked", cuda.problem);
    if (cuda.driver_version == 0)
        return report("Driver", cuda.problem, "If this machine has an NVIDIA card, install its driver.");
    const std::string versions = fmt::format("supports CUDA {}; this build uses {}", version_of(cuda.driver_version),
                                             version_of(cuda.runtime_version));
    if (cuda.usable()) return report("Driver", versions);
    report("Driver", versions + ": " + cuda.problem,
           cuda.driver_version < cuda.runtime_version
               ? "Update the NVIDIA driver, or build with an older CUDA Toolkit."
               : "Check that nvidia-smi sees the card, and that `wavetank --version` lists its generation.");
}

void check_interop(const CommonOptions& common, std::string_view where) {
    if (!cuda_info().usable()) return report("Interop", "needs CUDA");
    const gl::Presenter presenter(Backend::cuda, !common.no_interop);
    if (presenter.interop_problem().empty()) return report("Interop", fmt::format("works {}", where));
    report("Interop", fmt::format("fails {}: {}", where, presenter.interop_problem()),
           "Pictures go through the host instead. On a laptop with two GPUs, start wavetank with "
           "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia.");
}

bool check_window(const CommonOptions& common) {
    try {
        const Platform platform({320, 200}, false);
        report(
            "OpenGL", gl::describe_context(),
            gl::is_software_renderer() ? "The CPU is drawing the window; a graphics driver would be much faster." : "");
        check_interop(common, "in a window");
        return true;
    } catch (const std::runtime_error& error) {
        report("OpenGL", error.what());
        return false;
    }
}

void check_offscreen(const CommonOptions& common, bool with_interop) {
    try {
        const gl::OffscreenContext context;
        report("EGL", gl::describe_context());
        if (with_interop) check_interop(common, "without a window");
    } catch (const std::runtime_error& error) {
        report("EGL", error.what(), "Only `wavetank render` and Export video need it.");
    }
}

void check_programs() {
    const auto ffmpeg = find_program("ffmpeg");
    report("ffmpeg", ffmpeg ? ffmpeg->string() : "not found",
           ffmpeg ? "" : "Videos need it: install the ffmpeg package. Stills and PNG sequences do not.");
    const auto dialog = find_program("zenity") ? find_program("zenity") : find_program("kdialog");
    report("Dialogs", dialog ? dialog->string() : "neither zenity nor kdialog",
           dialog ? "" : "Open and Save ask for a typed path. Install either for a file browser.");
}

}  // namespace

void doctor(const CommonOptions& common) {
    const CpuInfo cpu = cpu_info();
    report("CPU", fmt::format("{} threads, {}, {} free", cpu.threads, cpu.instruction_set,
                              format_bytes(static_cast<double>(free_host_memory()))));
    check_cuda();
    report("MPI", WT_HAS_MPI ? "built in" : "not built in; simulate runs as one process");
    check_offscreen(common, !check_window(common));
    check_programs();
}

}  // namespace wt
