#include "engine/studies/output/output_folder.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"
#include "kernels/mpi.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// Not scene.toml, which could well be the user's own file.
constexpr std::string_view scene_name = "simulated.toml";

constexpr std::string_view unfinished_words =
    "A run of wavetank into this folder has not finished: it is still going, or it was stopped.\n"
    "Results may be missing, and those that are older than this note are from an earlier run.\n"
    "The next run that finishes here removes this note.\n";

bool opens_as(const fs::path& file, const Scene& scene) {
    try {
        return moved_to(open_scene(file), scene.folder) == scene;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder, const Scene& scene, const Texts& files,
                           const ProtectedFiles& other_inputs)
    : folder_(folder), scene_(moved_to(scene, fs::absolute(folder))), inputs_(inputs_of(scene)) {
    inputs_.add(other_inputs);
    std::set<fs::path> folders{folder};
    for (const std::string& name : files) {
        inputs_.check_output(folder / name);
        folders.insert((folder / name).parent_path());
    }
    folders_.assign(folders.begin(), folders.end());
    inputs_.check_output(folder / unfinished_note);
    // A run may be repeated in place, from the scene that it wrote. That file is then right as it is.
    has_scene_ = inputs_.holds(folder / scene_name) && opens_as(folder / scene_name, scene_);
    if (!has_scene_) inputs_.check_output(folder / scene_name);
}

void OutputFolder::fill(const std::function<void()>& write,
                        const std::function<void(const std::string&)>& warning) const {
    if (!mpi::leads()) return write();
    for (const fs::path& folder : folders_) fs::create_directories(folder);
    const fs::path note = folder_ / unfinished_note;
    const bool was_unfinished = fs::exists(note);
    const Results before = results_in(folder_);
    write_file(note, unfinished_words);
    try {
        write();
    } catch (...) {
        if (results_in(folder_) != before) {
            warning(
                fmt::format("the results in {} are incomplete, as {} there says", folder_.string(), unfinished_note));
            std::ranges::for_each(leftovers(before), warning);
        } else if (std::error_code ignored; !was_unfinished) {
            fs::remove(note, ignored);
        }
        throw;
    }
    fs::remove(note);
    std::ranges::for_each(leftovers(before), warning);
}

void OutputFolder::write_scene() const {
    if (!has_scene_) write_file(folder_ / scene_name, scene_to_toml(with_fit_given(scene_)));
}

Texts OutputFolder::leftovers(const Results& before) const {
    Texts names;
    for (const auto& [name, stamp] : before) {
        if (stamp_of(folder_ / name) == stamp && !inputs_.holds(folder_ / name)) names.push_back(name);
    }
    return describe_leftovers(names, folder_);
}

}  // namespace wt
