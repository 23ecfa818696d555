// Says what works on this machine, and what to do about what does not.
#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/services/file_chooser.hpp"
#include "app/ui/monitors.hpp"
#include "app/ui/offscreen.hpp"
#include "app/ui/platform.hpp"
#include "app/video/ffmpeg.hpp"
#include "app/view/presenter.hpp"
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
    if (cuda.driver_version == 0) return report("Driver", "not found", cuda.problem);
    report("Driver",
           fmt::format("supports CUDA {}; this build uses {}", version_of(cuda.driver_version),
                       version_of(cuda.runtime_version)),
           cuda.problem);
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
        report("Monitors", fmt::format("{}, on {}", describe_monitors(), is_on_wayland() ? "Wayland" : "X11"));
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

void check_encoder(Format format, std::string_view name) {
    try {
        const ffmpeg::Codec& codec = ffmpeg::codec_for(format);
        report(name, format == Format::gif ? "works" : fmt::format("works, with {}", codec.encoder), codec.drawback);
    } catch (const std::runtime_error& error) {
        report(name, "fails", error.what());
    }
}

void check_ffmpeg() {
    const auto program = find_program("ffmpeg");
    if (!program)
        return report("ffmpeg", "not found",
                      "Videos need it: install the ffmpeg package. Stills and PNG sequences do not.");
    report("ffmpeg", program->string());
    check_encoder(Format::mp4, "MP4");
    check_encoder(Format::webm, "WebM");
    check_encoder(Format::gif, "GIF");
}

// Empty if it starts.
std::string failure_to_start(const std::filesystem::path& program) {
    try {
        Process trial({program, "--version"});
        return trial.wait() == 0 ? "" : trial.failure();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

// Without a display, a sound one may not start either.
void check_dialogs(bool has_display) {
    for (const std::filesystem::path& program : dialog_programs()) {
        const std::string failure = has_display ? failure_to_start(program) : "";
        if (failure.empty()) return report("Dialogs", program.string());
        report("Dialogs", failure);
    }
    report("Dialogs", "neither zenity nor kdialog can be used",
           "Open and Save ask for a typed path. Install either for a file browser.");
}

}  // namespace

void doctor(const CommonOptions& common) {
    const CpuInfo cpu = cpu_info();
    report("CPU", fmt::format("{} threads, {}, {} free", cpu.threads, cpu.instruction_set,
                              format_bytes(static_cast<double>(free_host_memory()))));
    check_cuda();
    report("MPI", WT_HAS_MPI ? "built in" : "not built in; simulate runs as one process");
    const bool has_display = check_window(common);
    check_offscreen(common, !has_display);
    check_ffmpeg();
    check_dialogs(has_display);
}

}  // namespace wt
