// Goes from one scene to another, and sees that unsaved changes are not lost on the way.
#pragma once

#include <utility>

#include "app/state/scene_files.hpp"

namespace wt {

class Opener {
public:
    Opener(Document& document, SceneFiles& files, Messages& messages)
        : document_(document), files_(files), messages_(messages) {}

    // A data file goes to `data_files` instead.
    void open(const std::string& file_or_name, bool built_in);
    // Reads the source again. Unsaved changes become `left_behind`.
    void reload();
    void go_to_step(int number);

    // For what ends this scene. With unsaved changes it waits for the user to answer. Play with a scene that has no
    // file is not worth a question unless the window closes, and becomes `left_behind`.
    void leave(std::function<void()> action, bool closes = false);
    bool is_leaving() const { return leaving_ != nullptr; }
    void go_on_leaving() { document_.request(std::exchange(leaving_, nullptr)); }
    void stay() { leaving_ = nullptr; }

    std::vector<std::filesystem::path> data_files;  // for the import preview to take
    std::optional<Draft> left_behind;               // for the autosave to take

private:
    void request_leaving(std::function<void()> action);

    Document& document_;
    SceneFiles& files_;
    Messages& messages_;
    std::function<void()> leaving_;
};

}  // namespace wt
