// The toolbar's two menus: recent files, and export.
#pragma once

#include "app/services/file_dialog.hpp"

namespace wt {

class FileMenus {
public:
    FileMenus(Workspace& workspace, FileDialog& files) : workspace_(workspace), files_(files) {}

    FileDialog& dialog() { return files_; }
    // Each after its button.
    void draw_recent(bool is_pressed);
    void draw_export(bool is_pressed);
    void ask_to_export();

    Texts formats;

private:
    void export_to(const std::filesystem::path& folder);

    Workspace& workspace_;
    FileDialog& files_;
    Texts recent_;
};

}  // namespace wt
