// Asks for a file: through the desktop's dialog if one works, else as a typed path. The waves play on.
#pragma once

#include <optional>
#include <string>

#include "app/services/file_chooser.hpp"
#include "app/state/workspace.hpp"

namespace wt {

struct FileRequest {
    std::string title;
    std::string name;       // to suggest for a new file; empty asks for one that exists
    std::string extension;  // empty for any
    std::function<void(const std::filesystem::path&)> accept;
};

class FileDialog {
public:
    void ask(Workspace& workspace, FileRequest request);
    void ask_to_open(Workspace& workspace);
    void ask_to_save(Workspace& workspace);
    // To the scene's own file, asking only if it has none.
    void save(Workspace& workspace) {
        workspace.files.file().empty() ? ask_to_save(workspace) : workspace.files.save(workspace.files.file());
    }

    // Once a frame.
    void update(Workspace& workspace);
    void cancel() { typing_ = false; }
    bool is_open() const { return typing_ || is_waiting(); }
    bool is_waiting() const { return dialog_.has_value(); }

private:
    bool is_saving() const { return !request_.name.empty(); }
    void take(const FileChooser::Answer& answer, Workspace& workspace);
    void draw_prompt(Workspace& workspace);
    std::filesystem::path chosen() const;
    void accept(Workspace& workspace) const;

    std::optional<FileChooser> dialog_;
    FileRequest request_;
    bool typing_ = false;
    std::string path_;
    std::string failure_;  // of the desktop's dialog
};

}  // namespace wt
