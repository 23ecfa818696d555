// Picking, moving and reshaping the items of a scene.
#pragma once

#include <functional>
#include <vector>

#include "app/state/facets.hpp"
#include "app/view/camera.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Turns the distance that the pointer has moved since the press into edits.
using Drag = std::function<Edits(Point moved)>;

struct Handle {
    Point at;
    Drag drag;
    bool turns = false;
    Axis plane = Z;              // in three dimensions, it is dragged across this axis
    std::optional<Point> pivot;  // that it turns about, or the other end of its line
    bool measures = false;       // so it snaps only to objects: a round number would not be what is measured
};

bool is_near(const Points& line, const Camera& camera, ImVec2 point, float pixels);
// Together, and no further than the edges.
Edits moved_places(const Record& item, const std::vector<const Param<Point>*>& params, Point moved, const Grid& grid);
// A source or receiver stops at the edges.
Edits moved_item(const Record& item, Point moved, const Grid& grid);

inline bool is_shape(const Record& item) { return item.section().name == "shape"; }
bool covers(const Record& shape, const Grid& grid, const Camera& camera, ImVec2 point);
// The topmost item that passes a test and is neither hidden nor locked, or null.
const Record* last_where(std::span<const Record> items, const std::function<bool(const Record&)>& test);
// The source or receiver within a few pixels of a point, or null.
const Record* marker_at(const Simulation& simulation, const Camera& camera, ImVec2 point);
// The label or the instrument under a point, or that marker, or else the body under it; or null.
const Record* item_at(const Simulation& simulation, const Camera& camera, ImVec2 point);

// How a physics' items are picked and moved. An override leaves the items that it does not know to this class.
class HandleFacet {
public:
    virtual ~HandleFacet() = default;

    // An instrument may stand outside the model, and is picked before all else.
    virtual const Record* instrument_at(const Simulation& /*simulation*/, const Camera& /*camera*/,
                                        ImVec2 /*point*/) const {
        return nullptr;
    }
    // Of the items that have an area, such as shapes.
    virtual const Record* body_at(const Simulation& simulation, const Camera& camera, ImVec2 point) const;
    // Such an item cannot stay selected.
    virtual bool is_hidden(const Record& /*item*/) const { return false; }

    virtual std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera,
                                           const Record& item) const;
    // Those that belong to no item, and work in every tool.
    virtual std::vector<Handle> view_handles(const Simulation& /*simulation*/, const Camera& /*camera*/) const {
        return {};
    }
    // Moves a whole item.
    virtual Drag drag_of(const Simulation& simulation, const Record& item) const;
    // In three dimensions, the plane in which the pointer does that.
    virtual FacePlane grip_on(const Record& /*item*/, const Camera& /*camera*/, const FacePlane& clicked) const {
        return clicked;
    }
    virtual void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera,
                                ImDrawList& list, ImU32 colour) const;
};

inline const HandleFacet& handle_facet(const Scene& scene) { return facet_of<HandleFacet>(scene); }

}  // namespace wt
