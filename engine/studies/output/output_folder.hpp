// The folder of a run or an export. It replaces no input, and mixes no two runs without saying so.
#pragma once

#include "engine/base/protected_files.hpp"
#include "engine/scene/scene.hpp"
#include "engine/studies/output/leftovers.hpp"

namespace wt {

// It lies in the folder while that is being filled, and stays if the work is cut short.
constexpr std::string_view unfinished_note = "wavetank-unfinished.txt";

class OutputFolder {
public:
    // `files` are all that will be written but the scene. Throws an InputError if any is read-only, is named by the
    // scene, or is among `other_inputs`. Nothing is written yet.
    OutputFolder(const std::filesystem::path& folder, const Scene& scene, const Texts& files,
                 const ProtectedFiles& other_inputs);

    // Has `write` write them, and then tells of what is left from earlier runs, even if that throws.
    void fill(const std::function<void()>& write, const std::function<void(const std::string&)>& warning) const;
    // simulated.toml
    void write_scene() const;

private:
    Texts leftovers(const Results& before) const;

    std::filesystem::path folder_;
    Scene scene_;  // as seen from the folder
    ProtectedFiles inputs_;
    std::vector<std::filesystem::path> folders_;
    bool has_scene_ = false;
};

}  // namespace wt
