// The sheet of help and keys, and the hint at the first start.
#pragma once

#include "app/panels/command.hpp"
#include "app/panels/gallery.hpp"

namespace wt {

// While it is the workspace's sheet.
void draw_help_sheet(Workspace& workspace, const Commands& commands);

// It shows until the wave view is first clicked, and is then remembered in the user's state folder.
class FirstHint {
public:
    explicit FirstHint(bool may_show);

    void dismiss() { shows_ = false; }
    // Inside the window of the wave view.
    void draw(Workspace& workspace, Gallery& gallery, const ImRect& picture);

private:
    std::filesystem::path marker_;
    bool shows_ = false;
};

}  // namespace wt
