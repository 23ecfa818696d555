#include "app/window/tools.hpp"

#include "app/view/markers.hpp"
#include "app/window/block_handles.hpp"
#include "app/window/measuring.hpp"
#include "app/window/navigation.hpp"
#include "app/window/placing.hpp"

namespace wt {
namespace {

using ui::px;
namespace colour = ui::colour;

// A few pixels beyond the model still count, so that an edge is easy to hit, and so does a probe that stands on it.
bool is_within_reach(const Workspace& workspace, const Camera& camera, Point place) {
    const Tool tool = workspace.tool;
    const double outside =
        (workspace.simulation().grid().nearest_inside(place) - place).length() * camera.pixels_per_metre();
    if (outside < px(tool == Tool::probe ? 40 : 10)) return true;
    const bool slides_probes = tool == Tool::select || tool == Tool::source || tool == Tool::probe;
    return slides_probes && probe_at(workspace.simulation(), camera, ImGui::GetMousePos()) != nullptr;
}

// Where sources and stations are few, a click on one is meant for it.
bool is_handled(const Grid& grid) { return grid.north_west || grid.is_solid(); }

// Its centre and size. Shift keeps it square.
std::pair<Point, Point> dragged_box(Point from, Point to, const Grid& grid) {
    Point reach = to - from;
    const double side = std::max(std::abs(reach.x), std::abs(reach.z));
    if (ImGui::GetIO().KeyShift) reach = {std::copysign(side, reach.x), std::copysign(side, reach.z)};
    return {tidy(from + reach * 0.5, grid),
            tidy({std::max(std::abs(reach.x), grid.spacing), std::max(std::abs(reach.z), grid.spacing)}, grid)};
}

void draw_handle(const Handle& handle, const Camera& camera, bool hot) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 at = ImFloor(camera.to_screen(handle.at)), half{px(4), px(4)}, rim{px(1), px(1)};
    const float rounding = handle.turns ? px(5) : px(1);
    list.AddRectFilled(at - half - rim, at + half + rim, colour::canvas, rounding);
    list.AddRectFilled(at - half, at + half, hot ? colour::accent : colour::text, rounding);
}

}  // namespace

// clang-format off
const std::array<ToolInfo, 13> tool_table{{
    {Tool::select, ui::icon::pointer, "Select", 'V', "Click anything to select it. Drag it or its handles; Delete removes it."},
    {Tool::source, ui::icon::source, "Source", 'S', "Click to fire a source. Shift and drag for a line."},
    {Tool::receiver, ui::icon::receiver, "Receiver", 'T', "Click to place a receiver. Drag for a line of them."},
    {Tool::probe, ui::icon::probe, "Probe", 'U', "Click near a surface to place an ultrasonic probe. Drag one to slide it along."},
    {Tool::flaw, ui::icon::flaw, "Flaw", 'W', "Drag out a flaw, or click for one of the usual size."},
    {Tool::brush, ui::icon::brush, "Brush", 'B', "Drag to paint the medium."},
    {Tool::eraser, ui::icon::eraser, "Eraser", 'E', "Drag to bring back the background."},
    {Tool::box, ui::icon::box, "Box", 'X', "Drag out a box. Shift keeps it square."},
    {Tool::ellipse, ui::icon::ellipse, "Ellipse", 'O', "Drag out an ellipse. Shift keeps it round."},
    {Tool::polygon, ui::icon::polygon, "Polygon", 'P', "Click each corner. Enter or the first corner closes it; Escape cancels."},
    {Tool::basin, ui::icon::basin, "Basin", 'B', "Drag out a basin on the surface, or down from it on a slice."},
    {Tool::measure, ui::icon::measure, "Measure", 'M', "Drag out a ruler, a protractor or a profile; choose which at the top of the inspector."},
    {Tool::pan, ui::icon::hand, "Pan", 'H', "Drag to move the view. In any tool, the wheel zooms and the right button drags."},
}};
// clang-format on

std::string_view hint_for(const Workspace& workspace, Tool tool) {
    static const std::map<Tool, std::string_view> in_space{
        {Tool::select, "Click anything to select it. Drag it along, or with Shift up and down; Delete removes it."},
        {Tool::source,
         "Click a slice to start an earthquake there, or the surface to start one beneath. Drag beside the block to "
         "turn it."},
        {Tool::receiver, "Click the surface or a slice to place a station. Drag for a line of them."},
        {Tool::box, "Drag out a box on the surface or on a slice."},
        {Tool::ellipse, "Drag out an ellipsoid on the surface or on a slice."},
        {Tool::pan,
         "Drag to turn the block, or with Shift to move it. In any tool, the wheel zooms and the right button turns."}};
    return workspace.simulation().grid().is_solid() && in_space.contains(tool)
               ? in_space.at(tool)
               : tool_table[static_cast<std::size_t>(tool)].hint;
}

void Tools::update(Workspace& workspace, const Paint& paint, const Camera& free_camera) {
    if (std::exchange(last_tool_, workspace.tool) != workspace.tool || generation_ != workspace.generation()) cancel();
    generation_ = workspace.generation();

    const Camera camera = free_camera.holding(grip_);
    ImRect reach = camera.area();
    reach.Expand(px(16));
    reach.Min.y -= camera.headroom();
    ImGui::SetCursorScreenPos(reach.Min);
    ImGui::InvisibleButton(
        "wave", reach.GetSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    // A drag that begins beside a block turns it.
    navigate(workspace, free_camera, camera.is_solid() && !grip_);

    const Grid& grid = workspace.simulation().grid();
    const std::optional<Point> place = ImGui::IsMousePosValid() ? camera.to_scene(ImGui::GetMousePos()) : std::nullopt;
    const bool over = place && ImGui::IsItemHovered() && is_within_reach(workspace, camera, *place);
    hovered_ = over && grid.contains(*place) ? place : std::nullopt;
    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const Pointer pointer{workspace, paint,
                          camera,    place.value_or(last_),
                          over,      over && ImGui::IsItemClicked(),
                          held,      ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)};
    if (pointer.pressed) start_ = last_ = pointer.place;
    if (pointer.pressed && camera.is_solid()) grip_ = camera.face_at(ImGui::GetMousePos());

    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImRect visible = camera.picture();
    visible.Expand(px(16));
    visible.Min.y -= camera.headroom();
    list.PushClipRect(visible.Min, visible.Max, true);
    const Record* selected = workspace.selected();
    if (selected != nullptr && !workspace.is_scanning() &&
        (workspace.tool == Tool::select || selected->section().name != "shape")) {
        draw_highlight(workspace.simulation(), *selected, camera, list, colour::accent);
    }
    const bool was_dragging = static_cast<bool>(drag_);
    std::vector<Handle> handles = measure_handles(workspace.simulation());
    if (camera.is_solid())
        std::ranges::move(slice_handles(workspace.simulation(), camera), std::back_inserter(handles));
    const bool on_handle = !spanning_ && offer(pointer, handles);
    is_sliding_ = is_sliding_ || (drag_ && !was_dragging);
    on_handle || is_sliding_ ? follow_drag(pointer) : use_tool(pointer);
    list.PopClipRect();
    if (held) return;
    drag_ = nullptr;
    grip_.reset();
    spanning_ = is_sliding_ = false;
    drawing_.clear();
}

void Tools::use_tool(const Pointer& pointer) {
    switch (pointer.workspace.tool) {
        case Tool::select: select(pointer); break;
        case Tool::source: place_source(pointer); break;
        case Tool::receiver: place_receiver(pointer); break;
        case Tool::probe: place_probe(pointer); break;
        case Tool::flaw: place_flaw(pointer); break;
        case Tool::brush: stroke(pointer, false); break;
        case Tool::eraser: stroke(pointer, true); break;
        case Tool::box: span_shape(pointer, "box"); break;
        case Tool::ellipse: span_shape(pointer, pointer.camera.is_solid() ? "ellipsoid" : "ellipse"); break;
        case Tool::basin: span_shape(pointer, "basin"); break;
        case Tool::polygon: add_corner(pointer); break;
        case Tool::measure: span_measure(pointer); break;
        case Tool::pan: break;
    }
}

void Tools::start_drag(const Pointer& pointer, Drag drag, const FacePlane& grip) {
    drag_ = std::move(drag);
    if (pointer.camera.is_solid()) grip_ = grip;
    start_ = last_ = pointer.camera.holding(grip_).to_scene(ImGui::GetMousePos()).value_or(pointer.place);
    is_fresh_ = true;
}

void Tools::drag_item(const Pointer& pointer, const Record& item) {
    Drag drag = drag_of(pointer.workspace.simulation(), item);
    if (pointer.camera.is_solid())
        return start_drag(pointer, drag, grip_on(item, pointer.camera, grip_.value_or(FacePlane{})));
    drag_ = drag;
}

bool Tools::has_moved(const Pointer& pointer) const {
    return (pointer.place - start_).length() * pointer.camera.pixels_per_metre() > px(4);
}

void Tools::follow_drag(const Pointer& pointer) {
    if (std::exchange(is_fresh_, false)) return;
    if (!drag_ || pointer.place == last_ || (last_ == start_ && !has_moved(pointer))) return;
    last_ = pointer.place;
    pointer.workspace.edit(drag_(pointer.place - start_));
}

// Draws those of the selection. Returns whether the pointer is on one.
bool Tools::follow_handles(const Pointer& pointer) {
    const Record* selected = pointer.workspace.selected();
    return selected != nullptr && offer(pointer, handles_of(pointer.workspace.simulation(), pointer.camera, *selected));
}

bool Tools::offer(const Pointer& pointer, const std::vector<Handle>& handles) {
    bool on_handle = false;
    for (const Handle& handle : handles) {
        const bool hot = ImGui::IsItemHovered() && !drag_ && !on_handle &&
                         ImLengthSqr(pointer.camera.to_screen(handle.at) - ImGui::GetMousePos()) < px(9) * px(9);
        draw_handle(handle, pointer.camera, hot);
        on_handle = on_handle || hot;
        if (hot && ImGui::IsItemClicked()) start_drag(pointer, handle.drag, {handle.at, handle.plane});
    }
    return on_handle;
}

void Tools::select(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    const bool on_handle = follow_handles(pointer), free = ImGui::IsItemHovered() && !drag_;
    if (free && !on_handle) {
        const Record* item = pointer.over ? item_at(simulation, pointer.camera, ImGui::GetMousePos()) : nullptr;
        if (item != nullptr)
            draw_highlight(simulation, *item, pointer.camera, *ImGui::GetWindowDrawList(),
                           colour::faded(colour::accent, 130));
        if (ImGui::IsItemClicked()) workspace.selection = item != nullptr ? path_of(*item) : "";
        if (pointer.pressed && item != nullptr) drag_item(pointer, *item);
    }
    follow_drag(pointer);
}

void Tools::place_source(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (take_hold(pointer) || (!pointer.held && !pointer.pressed && !pointer.released)) return;
    const Stage& stage = workspace.simulation().stage();
    const Point from = live_place(stage, start_), to = live_place(stage, pointer.place);
    if (pointer.pressed) spanning_ = ImGui::GetIO().KeyShift && !pointer.camera.is_solid();
    if (spanning_) {
        draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
        if (pointer.released && from != to) workspace.add(new_source(workspace, from, to), "s");
    } else if (pointer.pressed) {
        drawing_ = workspace.add(new_source(workspace, from, std::nullopt), "s");
    } else if (const Record* source = workspace.item(drawing_); source != nullptr && !drag_) {
        drag_item(pointer, *source);
    }
    follow_drag(pointer);
}

void Tools::place_receiver(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (is_handled(workspace.simulation().grid()) && !spanning_ && (take_hold(pointer) || drag_))
        return follow_drag(pointer);
    spanning_ = spanning_ || pointer.pressed;
    if (!spanning_) return;
    const Stage& stage = workspace.simulation().stage();
    const Grid& grid = stage.grid();
    const Point from = live_place(stage, start_), to = live_place(stage, pointer.place);
    if (has_moved(pointer)) draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    if (!pointer.released) return;

    Record receiver(workspace.scene().physics().section("receiver"));
    if (has_moved(pointer)) {
        const double count =
            std::clamp(std::round((to - from).length() / (2 * grid.spacing)), 2.0, grid.is_solid() ? 24.0 : 400.0);
        receiver.set(key::place::from, from).set(key::place::to, to).set(key::receiver::count, count);
    } else {
        receiver.set(key::place::at, from);
    }
    workspace.add(receiver, has_moved(pointer) ? "line" : "r");
    const Drawer drawer = workspace.scene().view()[key::view::drawer];
    const bool shows_lines = drawer == Drawer::gather || drawer == Drawer::wiggles || drawer == Drawer::section;
    if ((drawer >= Drawer::closed && !shows_lines) || !workspace.simulation().probes().empty() ||
        shows_lines != has_moved(pointer)) {
        workspace.set(workspace.scene().view(), key::view::drawer,
                      std::string(!has_moved(pointer) ? "traces"
                                  : grid.is_solid()   ? "section"
                                                      : "gather"));
    }
}

// A probe, a fault or a gauge is moved rather than buried under a new source. Returns whether one has just been taken.
bool Tools::take_hold(const Pointer& pointer) {
    const Simulation& simulation = pointer.workspace.simulation();
    const bool by_hand = is_handled(simulation.grid());
    if (by_hand && !pointer.camera.is_solid() && follow_handles(pointer)) return true;
    const Record* item =
        pointer.over ? (by_hand ? item_at : probe_at)(simulation, pointer.camera, ImGui::GetMousePos()) : nullptr;
    if (item == nullptr || item->section().name == "shape") return false;
    if (pointer.workspace.tool == Tool::receiver && item->section().name != "receiver") return false;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!pointer.pressed) return false;
    pointer.workspace.selection = path_of(*item);
    drag_item(pointer, *item);
    return true;
}

void Tools::place_probe(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    if (take_hold(pointer)) return;
    if (pointer.pressed) {
        drawing_ = workspace.add(new_probe(workspace, workspace.probe_kind, pointer.place), "probe");
        workspace.set(workspace.scene().view(), key::view::drawer, std::string("a-scan"));
    } else if (const Record* probe = workspace.item(drawing_); probe != nullptr && !drag_) {
        drag_ = drag_of(simulation, *probe);
    }
    follow_drag(pointer);
}

void Tools::place_flaw(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    spanning_ = spanning_ || pointer.pressed;
    const bool moved = has_moved(pointer);
    const bool changes = moved ? pointer.place != last_ : pointer.released && drawing_.empty();
    if (!spanning_ || !changes) return;
    last_ = pointer.place;
    const Record flaw =
        new_flaw(workspace.simulation().stage(), workspace.flaw_kind, start_, moved ? pointer.place : start_);
    const Record* drawn = workspace.item(drawing_);
    if (drawn == nullptr) {
        drawing_ = workspace.add(flaw, std::get<std::string>(*flaw.value(key::flaw::kind)));
        return;
    }
    Edits edits;
    for (const ParamInfo& param : flaw.section().params) {
        if (flaw.has(param)) edits.emplace_back(set_value(*drawn, param, *flaw.value(param)));
    }
    workspace.edit(edits);
}

void Tools::stroke(const Pointer& pointer, bool erases) {
    Workspace& workspace = pointer.workspace;
    const Point place = tidy(pointer.place, workspace.simulation().grid());
    const double width = pointer.paint.width();
    if (pointer.over) {
        Points ring;
        for (int degrees = 0; degrees <= 360; degrees += 10)
            ring.push_back(place + Point{width / 2, 0}.turned(radians(degrees)));
        draw_outline(ring, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    }
    if (pointer.pressed) {
        Record shape = erases ? pointer.paint.eraser() : pointer.paint.shape("stroke");
        drawing_ = workspace.add(shape.set(key::shape::points, Points{place}), erases ? "erased" : "stroke");
    }
    const Record* shape = workspace.item(drawing_);
    const double spacing = pointer.released ? 0 : std::max(width / 5, px(3) / pointer.camera.pixels_per_metre());
    if (shape == nullptr || (pointer.place - last_).length() <= spacing) return;
    last_ = pointer.place;
    Points path = (*shape)[key::shape::points];
    path.push_back(place);
    workspace.set(*shape, key::shape::points, path);
}

void Tools::span_shape(const Pointer& pointer, std::string_view kind) {
    Workspace& workspace = pointer.workspace;
    const Grid& grid = workspace.simulation().grid();
    spanning_ = spanning_ || pointer.pressed;
    if (!spanning_ || pointer.place == last_ || (drawing_.empty() && !has_moved(pointer))) return;
    last_ = pointer.place;

    const auto [centre, size] = grip_ ? dragged_solid(kind, start_, pointer.place, grip_->normal, grid)
                                      : dragged_box(start_, pointer.place, grid);
    if (const Record* shape = workspace.item(drawing_)) {
        workspace.edit({set_value(*shape, key::shape::at, centre), set_value(*shape, key::shape::size, size)});
    } else {
        drawing_ =
            workspace.add(pointer.paint.shape(kind).set(key::shape::at, centre).set(key::shape::size, size), kind);
    }
}

void Tools::span_measure(const Pointer& pointer) {
    spanning_ = spanning_ || pointer.pressed;
    if (!spanning_ || pointer.place == last_ || !has_moved(pointer)) return;
    pointer.workspace.edit(measure_between(pointer.workspace, start_, last_ = pointer.place));
}

void Tools::add_corner(const Pointer& pointer) {
    const auto is_at = [&](Point corner) {
        return (corner - pointer.place).length() * pointer.camera.pixels_per_metre() < px(9);
    };
    if (pointer.pressed) {
        const bool closes = !corners_.empty() && (is_at(corners_.front()) || is_at(corners_.back()));
        closes ? finish(pointer.workspace, pointer.paint)
               : corners_.push_back(tidy(pointer.place, pointer.workspace.simulation().grid()));
    }
    if (corners_.empty()) return;
    Points line = corners_;
    line.push_back(pointer.place);
    draw_outline(line, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    for (const Point corner : corners_) draw_handle({corner}, pointer.camera, is_at(corner));
}

void Tools::finish(Workspace& workspace, const Paint& paint) {
    if (corners_.size() < 3) return;
    workspace.add(paint.shape("polygon").set(key::shape::points, std::exchange(corners_, {})), "polygon");
}

bool Tools::cancel() {
    drag_ = nullptr;
    spanning_ = is_sliding_ = false;
    drawing_.clear();
    return !std::exchange(corners_, {}).empty();
}

}  // namespace wt
