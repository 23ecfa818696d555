// Hands the pointer in the wave view to the camera, a handle or the present tool.
#pragma once

#include <optional>

#include "app/tools/tool_facet.hpp"

namespace wt {

class Tools {
public:
    explicit Tools(const Document& document) : paint_(document) {}

    // At the start of each frame. Suits the tool, the paint and the selection to the scene.
    void follow_scene(Workspace& workspace);
    // Call inside the window that covers the camera's area.
    void update(Workspace& workspace, const Camera& camera);

    // Closes the polygon that is being drawn, if it has corners enough.
    void finish(Workspace& workspace);
    // Returns whether there was a polygon to give up.
    bool cancel();
    // The same, and removes what is being dragged out.
    bool abandon(Workspace& workspace);

    // The place under the pointer, if it is in the model.
    std::optional<Point> hovered() const { return hovered_; }
    Paint& paint() { return paint_; }

private:
    void use(const Tool& chosen, const Pointer& pointer);

    Paint paint_;
    std::optional<Point> hovered_;
    std::string_view last_tool_;
    int generation_ = 0;
    Gesture gesture_;
    bool is_sliding_ = false;  // a slice or a measuring tool is being dragged
};

}  // namespace wt
