#include "app/commands/commands.hpp"
#include "engine/scene/library.hpp"

namespace wt {

void simulate(const CommonOptions& common, const std::string& folder) {
    const Scene scene = open_scene(common.scene, common.overrides);
    const BatchObserver observer = console_observer();
    std::error_code ignored;
    if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored)) {
        throw InputError(Origin{"-o " + folder}, "this is a file; name a folder");
    }
    run_into_folder(scene, choose_backend(common.backend), folder, observer);
}

}  // namespace wt
