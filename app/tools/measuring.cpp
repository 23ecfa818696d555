#include "app/tools/measuring.hpp"

#include "app/tools/trace_plots.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/colouring.hpp"
#include "app/view/overlays.hpp"
#include "app/view/view_facet.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

Point tidy_pair(Point place, const Grid& grid) { return pair_of_place(tidy(grid.nearest_inside(place), grid), grid); }

// A protractor has its vertex at the start, and its first arm level.
void span_label(Gesture& gesture, const Pointer& pointer, const std::string& kind) {
    Workspace& workspace = pointer.workspace;
    const Grid& grid = workspace.simulation().grid();
    const auto [from, to] = gesture.span_line(pointer, kind != "arrow");
    Record label(workspace.scene().schema().section("label"));
    label.set(key::label::kind, kind)
        .set(key::place::from, tidy_pair(from, grid))
        .set(key::place::to, tidy_pair(to, grid));
    if (kind == "protractor") {
        label.set(key::place::at, tidy_pair(from, grid));
        label.set(key::place::from, tidy_pair(from + Point{std::copysign((to - from).length(), to.x - from.x)}, grid));
    }
    const Record* drawn = gesture.drawn(workspace.scene());
    if (drawn == nullptr) return void(gesture.drawing = workspace.add(label, kind));
    Edits edits;
    for (const Param<Point>* own : place_keys_of(label)) edits.emplace_back(set_value(*drawn, *own, label[*own]));
    workspace.document.edit(edits);
}

Display plotted_display(const Simulation& simulation) {
    const Display display = shown_display(simulation);
    return display.second ? simulation.physics().display(display.combined) : display;
}

std::vector<float> profile_of(const Simulation& simulation, const Scales& scales, const Points& places) {
    const Display display = plotted_display(simulation);
    std::vector<float> values = FieldPatch(simulation, display.observable, places).along(places);
    for (float& value : values) {
        if (simulation.now().view()[key::view::show] == Show::intensity) value *= value;
        if (display.is_rate) value /= static_cast<float>(scales.angular_frequency());
    }
    return values;
}

}  // namespace

void span_measure(Gesture& gesture, const Pointer& pointer) {
    gesture.spanning = gesture.spanning || pointer.pressed || pointer.pressed_outside;
    if (!gesture.spanning || !gesture.has_moved(pointer) || std::exchange(gesture.last, pointer.place) == pointer.place)
        return;
    Workspace& workspace = pointer.workspace;
    const Measuring measure = workspace.ui.measure;
    if (measure != Measuring::profile)
        return span_label(gesture, pointer, measure == Measuring::ruler ? "ruler" : "protractor");
    const Grid& grid = workspace.simulation().grid();
    const Record& view = workspace.scene().view();
    const auto [from, to] = gesture.span_line(pointer);
    workspace.document.edit({set_value(view, key::view::profile, Points{tidy_pair(from, grid), tidy_pair(to, grid)}),
                             set_value(view, key::view::drawer, std::string("profile"))});
}

void place_label(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning) return;
    if (gesture.has_moved(pointer) && std::exchange(gesture.last, pointer.place) != pointer.place)
        span_label(gesture, pointer, "arrow");
    if (!pointer.released) return;
    if (!gesture.drawing) {
        Record text(workspace.scene().schema().section("label"));
        text.set(key::place::at, tidy_pair(gesture.start, workspace.simulation().grid()))
            .set(key::label::text, std::string("Label"));
        gesture.drawing = workspace.add(text, "text");
    }
    workspace.ui.wanted_entry =
        Address{gesture.drawing->section, gesture.drawing->item, gesture.drawing->section->find(key::label::text.key)};
}

std::vector<Handle> measure_handles(const Simulation& simulation, const Camera& camera) {
    const Record& view = simulation.now().view();
    const Grid& grid = simulation.grid();
    std::vector<Handle> handles;
    for (const Param<Points>* tool : measuring_tools) {
        const Points points = view.value_or(*tool, {});
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point place = place_of_pair(points[i], grid);
            const Drag drag = [=](Point moved) {
                Points now = points;
                now[i] = tidy_pair(place + moved, grid);
                return Edits{set_value(view, *tool, now)};
            };
            handles.push_back({.at = place, .drag = drag, .measures = true});
        }
    }
    for (const Record& label : simulation.now().records("label")) {
        if (is_measure(label) && !is_off(label) && !is_locked(label))
            std::ranges::move(handle_facet(simulation.now()).handles_of(simulation, camera, label),
                              std::back_inserter(handles));
    }
    return handles;
}

void press_stopwatch(Document& document) {
    const Record& view = document.scene().view();
    const double now = time_at(document.simulation().step(), document.simulation().time_step());
    if (!view.has(key::view::stopwatch_stop))
        return document.set(view, view.has(key::view::stopwatch) ? key::view::stopwatch_stop : key::view::stopwatch,
                            now);
    document.edit({set_value(view, key::view::stopwatch, std::nullopt),
                   set_value(view, key::view::stopwatch_stop, std::nullopt)});
}

void draw_measure_controls(Workspace& workspace) {
    const Record& view = workspace.scene().view();
    const float third = ui::share_of_row(3);
    constexpr auto tools =
        std::to_array<ui::Option>({{"Ruler", "Drag out as many as you like, then move their handles."},
                                   {"Protractor", "Drag from its vertex, then move its handles."},
                                   {"Profile", "Drag out a line, along which the drawer plots the wave."}});
    if (const auto tool = ui::button_grid(tools, static_cast<std::size_t>(workspace.ui.measure), tools.size()))
        workspace.ui.measure = static_cast<Measuring>(*tool);
    const char* watch = !view.has(key::view::stopwatch)       ? "Stopwatch"
                        : view.has(key::view::stopwatch_stop) ? "Put away"
                                                              : "Stop";
    if (ui::button(watch, "Starts and stops a stopwatch, in simulated time (K).", view.has(key::view::stopwatch), true,
                   third))
        press_stopwatch(workspace.document);
    ImGui::SameLine(0, px(4));
    if (ui::button("Cursors", "Two times to drag along the traces, with the interval between them.",
                   view.has(key::view::cursors), true, third)) {
        const double duration = workspace.scene().duration();
        workspace.document.set(view, key::view::cursors,
                               view.has(key::view::cursors) ? std::nullopt
                                                            : std::optional<Value>(Point{rounded(0.3 * duration, 3),
                                                                                         rounded(0.6 * duration, 3)}));
    }
    ImGui::SameLine(0, px(4));
    if (!ui::button("Clear", "Puts them all away.", false, true, third)) return;
    Edits edits;
    for (const ParamInfo* tool : std::initializer_list<const ParamInfo*>{
             &key::view::ruler, &key::view::protractor, &key::view::profile, &key::view::stopwatch,
             &key::view::stopwatch_stop, &key::view::cursors})
        edits.emplace_back(set_value(view, *tool, std::nullopt));
    for (const Record& label : workspace.scene().records("label")) {
        if (is_measure(label) && !is_locked(label)) edits.emplace_back(Remove{address_of(label)});
    }
    workspace.document.edit(edits);
}

void draw_profile(Session& session, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Simulation& simulation = session.simulation();
    const Grid& grid = simulation.grid();
    const Points ends = session.scene().view()[key::view::profile];
    const Point from = place_of_pair(ends[0], grid), to = place_of_pair(ends[1], grid);
    if (from == to || are_waves_veiled(session.scene())) return;
    const Points places = traced(600, [&](double share) { return between(from, to, share); });
    const std::vector<float> values = profile_of(simulation, session.scales(), places);

    // In steps, so that it holds still while a wave passes.
    const Show show = session.scene().view()[key::view::show];
    const double least = 0.1 * session.scales().field;
    const double limit =
        ui::round_step(std::max<double>(ui::largest_of(values), show == Show::intensity ? least * least : least));
    const Display display = plotted_display(simulation);
    const ui::AxisMap along{0, length_between(from, to, grid), area.Min.x, area.Max.x},
        up{display.is_signed ? -limit : 0, limit, area.Max.y, area.Min.y};
    list.AddLine({area.Min.x, up.pixel(0)}, {area.Max.x, up.pixel(0)}, colour::line);
    if (const Comparison* comparison = session.runs.comparison())
        ui::draw_curve(list, profile_of(comparison->simulation(), session.scales(), places), area.Min.x, area.Max.x, up,
                       colour::faint);
    ui::draw_curve(list, values, area.Min.x, area.Max.x, up, colour::accent);
    const std::string_view unit = show == Show::arrival     ? "s"
                                  : show == Show::intensity ? ""
                                                            : shown_unit(simulation.now());
    ui::draw_text(list, area.Min - ImVec2(px(8), 0), {1, 0}, colour::dim, ui::format_amplitude(limit, unit, 2),
                  Font::small);
    ui::draw_text(list, area.GetTR() + ImVec2(px(10), 0), {}, colour::dim, display.label, Font::small);
    ui::draw_bottom_axis(list, along, area.Max.y, Unit::metre);
    draw_cursor(area, along, Unit::metre);
}

}  // namespace wt
