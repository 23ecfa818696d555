#include "app/services/recovery.hpp"

#include <fmt/format.h>

#include <ctime>
#include <set>

#include "engine/base/folders.hpp"
#include "engine/base/system.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

fs::path all_copies() { return state_folder() / "unsaved"; }

}  // namespace

Recovery::Recovery() : folder_(all_copies() / fmt::format("{}-{}", std::time(nullptr), process_id())) {}

std::unique_ptr<Recovery> Recovery::of_orphan() {
    std::error_code ignored;
    const std::set<fs::path, std::greater<>> folders(fs::directory_iterator(all_copies(), ignored), {});
    for (const fs::path& folder : folders) {
        std::unique_ptr<Recovery> copy(new Recovery(folder));
        if (fs::exists(folder / "scene.toml", ignored) && copy->lock()) return copy;
    }
    return nullptr;
}

bool Recovery::lock() { return lock_folder(folder_, lock_); }

void Recovery::keep(const Draft& draft) {
    if (kept_ == draft.scene) return;
    kept_ = draft.scene;  // even if this fails, so that it is not tried in every frame
    if (fs::create_directories(folder_)) {
        fs::permissions(folder_, fs::perms::owner_all);  // the scene's own file may be private
        lock();
    }
    write_file(folder_ / "name", draft.name);
    write_file(folder_ / "file", draft.file.path.string());
    write_file(folder_ / "digest", draft.file.digest);
    write_file(folder_ / "scene.toml", scene_to_toml(moved_to(draft.scene, folder_)));
}

void Recovery::forget() {
    if (lock_.get() < 0) return;
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
    lock_.reset();
    kept_.reset();
}

std::string Recovery::name() const { return read_file(folder_ / "name"); }

Draft Recovery::draft() const {
    // Without a digest, Save asks before it replaces the file.
    const SceneFile file{read_file(folder_ / "file"),
                         fs::exists(folder_ / "digest") ? read_file(folder_ / "digest") : ""};
    const Scene scene = open_scene(folder_ / "scene.toml");
    return {complete(moved_to(scene, file.empty() ? fs::current_path() : file.path.parent_path())), name(), file, true};
}

}  // namespace wt
