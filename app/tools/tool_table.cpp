#include "app/tools/tool_table.hpp"

#include "app/tools/item_tools.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/ui/theme.hpp"

namespace wt {
namespace {

void span_measure(Gesture& gesture, const Pointer& pointer) {
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning || pointer.place == gesture.last || !gesture.has_moved(pointer)) return;
    pointer.workspace.edit(measure_between(pointer.workspace, gesture.start, gesture.last = pointer.place));
}

void leave_to_the_camera(Gesture& /*gesture*/, const Pointer& /*pointer*/) {}

}  // namespace

// clang-format off
const std::array<ToolInfo, 13> tool_table{{
    {Tool::select, ui::icon::pointer, "Select", 'V', select_item,
     "Click anything to select it. Drag it or its handles; Delete removes it.",
     "Click anything to select it. Drag it along, or with Shift up and down; Delete removes it."},
    {Tool::source, ui::icon::source, "Source", 'S', place_source,
     "Click to fire a source. Shift and drag for a line.",
     "Click a slice to start an earthquake there, or the surface to start one beneath. Drag beside the block to turn it."},
    {Tool::receiver, ui::icon::receiver, "Receiver", 'T', place_receiver,
     "Click to place a receiver. Drag for a line of them.",
     "Click the surface or a slice to place a station. Drag for a line of them."},
    {Tool::probe, ui::icon::probe, "Probe", 'U', place_probe,
     "Click near a surface to place an ultrasonic probe. Drag one to slide it along."},
    {Tool::flaw, ui::icon::flaw, "Flaw", 'W', place_flaw,
     "Drag out a flaw, or click for one of the usual size."},
    {Tool::brush, ui::icon::brush, "Brush", 'B', brush,
     "Drag to paint the medium."},
    {Tool::eraser, ui::icon::eraser, "Eraser", 'E', erase,
     "Drag to bring back the background."},
    {Tool::box, ui::icon::box, "Box", 'X', span_box,
     "Drag out a box. Shift keeps it square.",
     "Drag out a box on the surface or on a slice."},
    {Tool::ellipse, ui::icon::ellipse, "Ellipse", 'O', span_ellipse,
     "Drag out an ellipse. Shift keeps it round.",
     "Drag out an ellipsoid on the surface or on a slice."},
    {Tool::polygon, ui::icon::polygon, "Polygon", 'P', add_corner,
     "Click each corner. Enter or the first corner closes it; Escape cancels."},
    {Tool::basin, ui::icon::basin, "Basin", 'B', span_basin,
     "Drag out a basin on the surface, or down from it on a slice."},
    {Tool::measure, ui::icon::measure, "Measure", 'M', span_measure,
     "Drag out a ruler, a protractor or a profile; choose which at the top of the inspector."},
    {Tool::pan, ui::icon::hand, "Pan", 'H', leave_to_the_camera,
     "Drag to move the view. In any tool, the wheel zooms and the right button drags.",
     "Drag to turn the block, or with Shift to move it. In any tool, the wheel zooms and the right button turns."},
}};
// clang-format on

std::string_view hint_for(const Workspace& workspace, Tool tool) {
    const ToolInfo& info = info_of(tool);
    return workspace.simulation().grid().is_3d() && !info.hint_in_3d.empty() ? info.hint_in_3d : info.hint;
}

}  // namespace wt
