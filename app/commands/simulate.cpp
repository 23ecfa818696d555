#include "app/commands/commands.hpp"
#include "engine/base/signals.hpp"
#include "kernels/mpi.hpp"

namespace wt {

void simulate(const CommonOptions& common, const std::string& folder) {
    mpi::join();
    RunObserver observer = mpi::leads() ? console_observer() : RunObserver{};
    const Scene scene = scene_for(common, observer);
    std::error_code ignored;
    if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored)) {
        throw InputError(Origin{"-o " + folder}, "this is a file; name a folder");
    }
    observer.progress = [report = observer.progress](double share) {
        if (is_asked_to_stop() && share < 1) throw Interrupted();
        report(share);
    };
    catch_signals();
    run_into_folder(scene, choose_backend(common.backend), folder, observer, given_files(common));
}

}  // namespace wt
