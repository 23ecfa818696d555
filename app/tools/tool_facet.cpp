#include "app/tools/tool_facet.hpp"

#include "app/tools/item_tools.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/placing.hpp"
#include "app/tools/selecting.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/ui/theme.hpp"

namespace wt {

// clang-format off
std::vector<Tool> common_tools() {
    return {
        {.icon = icon::pointer, .name = tool::select, .key = 'V', .use = select_item,
         .hint = "Click anything, and drag it or its handles. Shift or a box selects several. The right button gives a menu.",
         .is_simple = true, .slides_instruments = true},
        {.icon = icon::source, .name = tool::source, .key = 'S', .use = place_source,
         .hint = "Click to fire a source; with Ctrl, to move the one you have. Shift and drag for a line.", .is_simple = true, .slides_instruments = true},
        {.icon = icon::receiver, .name = tool::receiver, .key = 'T', .use = place_receiver,
         .hint = "Click to place a receiver. Drag for a line of them.", .is_simple = true},
        {.icon = icon::brush, .name = tool::brush, .key = 'B', .use = brush,
         .hint = "Drag to paint. With Shift, or from outside the picture, the line is straight.", .is_simple = true, .paints = true},
        {.icon = icon::eraser, .name = tool::eraser, .key = 'E', .use = erase,
         .hint = "Drag to bring back the background.", .paints = true},
        {.icon = icon::box, .name = tool::box, .key = 'X', .use = span_box,
         .hint = "Drag out a box. Shift keeps it square.", .paints = true},
        {.icon = icon::ellipse, .name = tool::ellipse, .key = 'O', .use = span_ellipse,
         .hint = "Drag out an ellipse. Shift keeps it round.", .paints = true},
        {.icon = icon::polygon, .name = tool::polygon, .key = 'P', .use = add_corner,
         .hint = "Click each corner. Enter or the first corner closes it; Escape cancels.", .paints = true},
        {.icon = icon::measure, .name = tool::measure, .key = 'M', .use = span_measure,
         .hint = "Drag out a ruler, a protractor or a profile; choose which at the top of the inspector.", .is_simple = true},
        {.icon = icon::label, .name = tool::label, .key = 'A', .use = place_label,
         .hint = "Click for a text, or drag for an arrow. Then type its words."},
        {.icon = icon::hand, .name = tool::pan, .key = 'H', .use = nullptr,
         .hint = "Drag to move the view. In any tool, the wheel zooms and the right button drags."},
    };
}
// clang-format on

const Tool& chosen_tool(const Workspace& workspace) {
    const std::vector<Tool>& tools = tool_facet(workspace.scene()).tools;
    for (const std::string_view name : {std::string_view(workspace.ui.tool), tool::source}) {
        if (const auto found = std::ranges::find(tools, name, &Tool::name); found != tools.end()) return *found;
    }
    return tools.front();
}

Point ToolFacet::live_place(const Model& model, Point place) const {
    const Grid& grid = model.grid();
    place = grid.nearest_inside(place);
    if (grid.is_geographic()) return grid.nearest_inside(tidy({std::remainder(place.x, 360), place.z}, grid));
    if (!grid.is_3d()) place = grid.clear_of_edges(place, 2 * grid.spacing, {Edge::free});
    return grid.nearest_inside(tidy(place, grid));
}

Record ToolFacet::new_source(const Session& session, Point from, std::optional<Point> to) const {
    return audible_source(session, source_to_copy(session, to.has_value()), from, to);
}

void ToolFacet::change_kind(Workspace& workspace, const Record& source, const std::string& kind) const {
    workspace.document.set(source, key::source::kind, kind);
}

Record ToolFacet::new_plane_wave(const Session& session) const {
    const Grid& grid = session.simulation().grid();
    const double depth = rounded(grid.size.z / 25, 1);
    return new_source(session, {0, depth}, Point{grid.size.x, depth});
}

}  // namespace wt
