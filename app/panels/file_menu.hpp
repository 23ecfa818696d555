// The commands of the File menu.
#pragma once

#include "app/panels/command.hpp"
#include "app/panels/video_panel.hpp"
#include "app/services/file_dialog.hpp"

namespace wt {

class FileMenu {
public:
    FileMenu(Workspace& workspace, FileDialog& files, VideoPanel& video)
        : workspace_(workspace), files_(files), video_(video) {}

    Commands commands(const std::function<void()>& quit);

    Texts formats;

private:
    void draw_recent();
    void draw_formats();
    void ask_to_export();
    void export_to(const std::filesystem::path& folder);

    Workspace& workspace_;
    FileDialog& files_;
    VideoPanel& video_;
    Texts recent_;
};

}  // namespace wt
