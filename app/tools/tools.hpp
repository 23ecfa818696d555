// Hands the pointer in the wave view to the camera, a handle or the present tool.
#pragma once

#include <optional>

#include "app/tools/tool_table.hpp"

namespace wt {

class Tools {
public:
    // Call inside the window that covers the camera's area.
    void update(Workspace& workspace, const Paint& paint, const Camera& camera);

    // Closes the polygon that is being drawn, if it has corners enough.
    void finish(Workspace& workspace, const Paint& paint);
    // Returns whether there was a polygon to give up.
    bool cancel();

    // The place under the pointer, if it is in the model.
    std::optional<Point> hovered() const { return hovered_; }

private:
    std::optional<Point> hovered_;
    Tool last_tool_ = Tool::source;
    int generation_ = 0;
    Gesture gesture_;
    bool is_sliding_ = false;  // a slice or a measuring tool is being dragged
};

}  // namespace wt
