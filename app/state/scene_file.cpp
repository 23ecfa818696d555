#include "app/state/scene_file.hpp"

#include "engine/base/file.hpp"
#include "engine/base/paths.hpp"
#include "engine/model/library.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// Empty for a file that cannot be read as a scene.
std::string digest_of(const fs::path& path) {
    try {
        return std::to_string(std::hash<std::string>{}(read_scene_text(path)));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

SceneFile SceneFile::at(const fs::path& path, std::vector<std::string> overrides) {
    return {tidy_path(fs::absolute(path)), digest_of(path), std::move(overrides)};
}

bool SceneFile::has_changed() const { return stamp_of(path) && digest_of(path) != digest; }

bool SceneFile::is(const fs::path& other) const {
    std::error_code ignored;
    return fs::equivalent(path, other, ignored);
}

}  // namespace wt
