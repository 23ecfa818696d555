// The sheet that copies the selection into a row or a lattice.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

class RepeatSheet {
public:
    // Once a frame. It shows while it is the workspace's sheet.
    void draw(Workspace& workspace);
    void accept(Workspace& workspace) const;

private:
    Section section_;
    std::optional<Record> answers_;
};

}  // namespace wt
