// What the pointer does in the wave view.
#pragma once

#include <array>
#include <optional>

#include "app/window/handles.hpp"
#include "app/window/paint.hpp"

namespace wt {

struct ToolInfo {
    Tool tool;
    const char *icon, *name;
    char key;
    std::string_view hint;
};

// In the order of Tool.
extern const std::array<ToolInfo, 13> tool_table;

std::string_view hint_for(const Workspace& workspace, Tool tool);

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
    struct Pointer {
        Workspace& workspace;
        const Paint& paint;
        const Camera& camera;
        Point place;  // perhaps beyond the model
        bool over, pressed, held, released;
    };

    void select(const Pointer& pointer);
    void place_source(const Pointer& pointer);
    void place_receiver(const Pointer& pointer);
    bool follow_handles(const Pointer& pointer);
    bool offer(const Pointer& pointer, const std::vector<Handle>& handles);
    void start_drag(const Pointer& pointer, Drag drag, const FacePlane& grip);
    void drag_item(const Pointer& pointer, const Record& item);
    void use_tool(const Pointer& pointer);
    bool take_hold(const Pointer& pointer);
    void place_probe(const Pointer& pointer);
    void place_flaw(const Pointer& pointer);
    void stroke(const Pointer& pointer, bool erases);
    void span_shape(const Pointer& pointer, std::string_view kind);
    void span_measure(const Pointer& pointer);
    void add_corner(const Pointer& pointer);
    void follow_drag(const Pointer& pointer);
    bool has_moved(const Pointer& pointer) const;

    std::optional<Point> hovered_;
    Tool last_tool_ = Tool::source;
    int generation_ = 0;
    Point start_, last_;  // where the button went down, and where it last had an effect
    Drag drag_;
    std::optional<FacePlane> grip_;  // in three dimensions, the plane that the gesture moves in
    bool is_fresh_ = false;          // the pointer has not yet been placed on that plane
    bool is_sliding_ = false;        // a slice or a measuring tool is being dragged
    bool spanning_ = false;          // a line or a shape is being dragged out
    std::string drawing_;            // path of the item that this gesture added
    Points corners_;
};

}  // namespace wt
