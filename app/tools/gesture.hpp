// What the tools share: the pointer, and what it has taken hold of since the button went down.
#pragma once

#include <optional>
#include <vector>

#include "app/state/workspace.hpp"
#include "app/tools/handles.hpp"
#include "app/tools/paint.hpp"
#include "app/tools/snapping.hpp"

namespace wt {

// In this frame.
struct Pointer {
    Workspace& workspace;
    const Paint& paint;
    const Camera& camera;
    const Snapper& snapper;
    Point place;  // perhaps beyond the model
    bool over, pressed, held, released;
    bool pressed_outside;  // in the margin around a flat model

    Pointer with(const Paint& other) const {
        return {workspace, other, camera, snapper, place, over, pressed, held, released, pressed_outside};
    }
};

class Gesture {
public:
    // Far enough from its start to be a drag and not a click.
    bool has_moved(const Pointer& pointer) const;
    // These draw handles, take hold of one that is clicked, and return whether the pointer is on one.
    bool offer(const Pointer& pointer, const std::vector<Handle>& handles);
    bool offer_selection(const Pointer& pointer);
    // With `others`, the rest of the selection goes along.
    void drag_item(const Pointer& pointer, const Record& item, bool others = false);
    // From the start to the pointer, snapped. One that starts outside the model runs from edge to edge.
    std::pair<Point, Point> span_line(const Pointer& pointer, bool measures = false);
    void follow_drag(const Pointer& pointer);
    // The item that this gesture added, once the scene has it; or null.
    const Record* drawn(const Scene& scene) const { return drawing ? find_record(scene, *drawing) : nullptr; }
    // The corners outlive it.
    void let_go();

    Point start, last;  // where the button went down, and where it last had an effect
    Drag drag;
    std::optional<FacePlane> grip;        // in three dimensions, the plane that the gesture moves in
    bool spanning = false;                // a line or a shape is being dragged out
    std::optional<Address> drawing;       // the item that this gesture added
    std::optional<Address> pressed_item;  // that was there before
    bool starts_outside = false;
    std::string readout;  // of what is being dragged, to show beside the pointer
    Points corners;       // of a polygon that is not yet closed

private:
    void start_drag(const Pointer& pointer, Drag taken, const FacePlane& plane);
    Point snapped_move(const Pointer& pointer) const;

    std::optional<Handle> anchor_;  // the place that snaps

    bool is_fresh_ = false;  // the pointer has not yet been placed on the grip's plane
};

void draw_handle(const Handle& handle, const Camera& camera, bool hot);

// "120 mm × 80 mm"
std::string describe_size(Point size, const Grid& grid);
// "120 mm at 30°"
std::string describe_line(Point from, Point to, const Grid& grid);

}  // namespace wt
