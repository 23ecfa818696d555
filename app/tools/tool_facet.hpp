// A physics' tools, and what they put down. The toolbar, the keys, the hints and the pointer all read this.
#pragma once

#include <string_view>
#include <vector>

#include "app/state/facets.hpp"
#include "app/tools/additions.hpp"
#include "app/tools/gesture.hpp"
#include "app/tools/motion.hpp"

namespace wt {

struct Tool {
    const char* icon;
    std::string_view name;
    char key;
    void (*use)(Gesture&, const Pointer&);  // in each frame; null leaves the pointer to the camera
    std::string_view hint;
    bool is_simple = false;           // it is there in simple mode
    bool paints = false;              // lays down the paint that the inspector shows
    bool slides_instruments = false;  // reaches one that stands outside the model
    float reach = 10;                 // pixels beyond the model that still count, so that an edge is easy to hit
    void (*draw_options)(Workspace&) = nullptr;  // in the inspector, while it is chosen
};

// The names of the common ones.
namespace tool {
constexpr std::string_view select = "Select", source = "Source", receiver = "Receiver", brush = "Brush",
                           eraser = "Eraser", box = "Box", ellipse = "Ellipse", polygon = "Polygon",
                           measure = "Measure", label = "Label", pan = "Pan";
}  // namespace tool

std::vector<Tool> common_tools();

class ToolFacet {
public:
    virtual ~ToolFacet() = default;

    // The nearest place where a source or receiver can work: in the model, and off a silent edge.
    virtual Point live_place(const Model& model, Point place) const;
    // At a place, or along a line.
    virtual Record new_source(const Session& session, Point from, std::optional<Point> to) const;
    virtual void change_kind(Workspace& workspace, const Record& source, const std::string& kind) const;
    // Gives a new receiver, which has its place, whatever else suits it there.
    virtual void suit_receiver(const Model& /*model*/, Record& /*receiver*/) const {}

    // As a nudge, a turn or a copy leaves an item.
    virtual Record moved(Record item, const Motion& motion, const Grid& grid) const {
        return after_motion(std::move(item), motion, grid);
    }

    // The tab that shows a new line of receivers.
    virtual std::string_view line_drawer(const Scene& /*scene*/) const { return "gather"; }
    // From edge to edge: by default near the top, and like the source that a click gives.
    virtual Record new_plane_wave(const Session& session) const;
    // The mirrors, lenses and layers of the Add menu.
    virtual bool offers_parts(const Scene& /*scene*/) const { return true; }
    // For the end of that menu.
    virtual std::vector<Addition> additions(const Workspace& /*workspace*/) const { return {}; }

    std::vector<Tool> tools = common_tools();  // in the order of the toolbar
    // Where sources and receivers are few, a click on one, or on a handle, is meant for it even in a tool that places
    // them.
    bool grabs_items = false, grabs_handles = false;
    bool has_line_sources = true;
    bool offers_plane_wave = false;  // in the toolbar
    double longest_line = 400;       // receivers
};

inline const ToolFacet& tool_facet(const Scene& scene) { return facet_of<ToolFacet>(scene); }
// The Source tool stands in for one that this physics lacks.
const Tool& chosen_tool(const Workspace& workspace);

}  // namespace wt
