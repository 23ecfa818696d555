// The Probe and Flaw tools, and sources in a part that has surfaces.
#include "app/physics/elastic/instruments.hpp"
#include "app/physics/elastic/pieces/handling.hpp"
#include "app/physics/elastic/planet/placing.hpp"
#include "app/physics/elastic/ui.hpp"
#include "app/tools/item_tools.hpp"
#include "app/tools/placing.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/theme.hpp"
#include "engine/physics/elastic/keys.hpp"
#include "engine/physics/elastic/pieces/bench.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/physics/elastic/surface.hpp"

namespace wt {
namespace {

template <class Kind>
Record of_kind(const Model& model, std::string_view section, const Param<Kind>& param, Kind kind) {
    return Record(model.physics().schema().section(section))
        .set(param, std::string(param.choices[static_cast<std::size_t>(kind)]));
}

Record new_probe(const Workspace& workspace, ProbeKind kind, Point place) {
    const Simulation& simulation = workspace.simulation();
    Record probe = of_kind(simulation.model(), "source", key::probe::kind, kind);
    probe.set(key::place::at, resting_place(simulation.model(), probe, place));
    // The highest burst that the slowest material carries, or else that of the probes that are there.
    const double slowest = std::min<double>(simulation.stats().slowest, background_speed(workspace.scene()));
    double frequency = highest_burst(simulation.physics(), simulation.grid(), slowest);
    if (kind == ProbeKind::ring) {
        probe.set(key::probe::elements, 32.0);
        frequency = highest_for_ring(frequency);
    }
    if (!probes_of(simulation).empty()) frequency = std::min(frequency, workspace.scales().frequency);
    probe.set(key::source::frequency,
              std::clamp(frequency, key::source::frequency.range.low, key::source::frequency.range.high));
    return probe.set(key::source::amplitude, showing_amplitude(workspace, probe));
}

// From a drag between two places. A click, where they are the same, gives one of a usual size.
Record new_flaw(const Model& model, FlawKind kind, Point from, Point to) {
    if (const std::optional<Record> in_weld = new_weld_flaw(model.scene(), kind, from, to)) return *in_weld;
    const Grid& grid = model.grid();
    if (kind > FlawKind::grain) kind = FlawKind::crack;
    Record flaw = of_kind(model, "flaw", key::flaw::kind, kind);
    const auto place = [&](Point p) { return grid.nearest_inside(tidy(p, grid)); };
    const auto length = [&](double metres) { return tidy(std::max(std::abs(metres), 2 * grid.spacing), grid); };
    const double usual = std::min(grid.size.x, grid.size.z) / 10;
    const bool clicked = place(from) == place(to);
    switch (kind) {
        case FlawKind::hole:
            return flaw.set(key::shape::at, place(from))
                .set(key::flaw::diameter, length(clicked ? usual : 2 * (to - from).length()));
        case FlawKind::crack:
            return flaw.set(key::place::from, place(clicked ? from - Point{usual, 0} : from))
                .set(key::place::to, place(clicked ? from + Point{usual, 0} : to));
        case FlawKind::notch: {
            const Point mouth = place(nearest_surface(model, from).value_or(from));
            if (clicked && (to - mouth).length() < usual / 2)
                to = mouth + inward_normal(matter_of(model), mouth, grid.spacing) * usual;
            return flaw.set(key::place::from, mouth).set(key::place::to, place(to));
        }
        default: break;
    }
    if (clicked && kind == FlawKind::grain) return flaw;
    const Point size = clicked ? Point{3 * usual, 2 * usual} : to - from;
    return flaw.set(key::shape::at, place(between(from, to, 0.5)))
        .set(key::shape::size, Point{length(size.x), length(size.z)});
}

void place_probe(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (take_hold(gesture, pointer)) return;
    if (pointer.pressed) {
        gesture.drawing =
            workspace.add(new_probe(workspace, workspace.locals.get<ChosenKinds>().probe, pointer.place), "probe");
        workspace.document.set(
            workspace.scene().view(), key::view::drawer,
            std::string(workspace.locals.get<ChosenKinds>().probe == ProbeKind::ring ? "tomogram" : "a-scan"));
    } else if (const Record* probe = gesture.drawn(workspace.scene());
               probe != nullptr && !gesture.drag && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(4))) {
        // By pixels, since the picture shrinks under the pointer as the A-scan opens.
        gesture.drag_item(pointer, *probe);
    }
    gesture.follow_drag(pointer);
}

void place_flaw(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (has_exercise(workspace.scene())) return mark_answer(gesture, pointer);
    gesture.spanning = gesture.spanning || pointer.pressed;
    const bool moved = gesture.has_moved(pointer);
    const bool changes = moved ? pointer.place != gesture.last : pointer.released && !gesture.drawing;
    if (!gesture.spanning || !changes) return;
    gesture.last = pointer.place;
    Record flaw = new_flaw(workspace.simulation().model(), workspace.locals.get<ChosenKinds>().flaw, gesture.start,
                           moved ? pointer.place : gesture.start);
    const Record* drawn = gesture.drawn(workspace.scene());
    if (drawn == nullptr) {
        if (const Record* shape = shape_of_piece(workspace.scene()))
            flaw.set(key::flaw::piece, reference_to(workspace.scene(), *shape));
        gesture.drawing = workspace.add(flaw, std::get<std::string>(*flaw.value(key::flaw::kind)));
        return;
    }
    Edits edits;
    for (const ParamInfo& param : flaw.section().params) {
        if (flaw.has(param)) edits.emplace_back(set_value(*drawn, param, *flaw.value(param)));
    }
    workspace.document.edit(edits);
}

class ElasticTools : public ToolFacet {
public:
    ElasticTools() {
        // clang-format off
        tools.insert(std::ranges::find(tools, tool::brush, &Tool::name), {
            {.icon = icon::probe, .name = "Probe", .key = 'U', .use = place_probe,
             .hint = "Click near a surface to place an ultrasonic probe. Drag one to slide it along.",
             .is_simple = true, .slides_instruments = true, .reach = 40, .draw_options = draw_probe_kinds},
            {.icon = icon::flaw, .name = flaw_tool, .key = 'W', .use = place_flaw,
             .hint = "Drag out a flaw, or click for one of the usual size. In an exercise, mark your answer.",
             .is_simple = true, .draw_options = draw_flaw_kinds}});
        // clang-format on
        std::ranges::find(tools, tool::source, &Tool::name)->use = [](Gesture& gesture, const Pointer& pointer) {
            if (!move_earthquake(pointer)) place_source(gesture, pointer);
        };
        std::ranges::find(tools, tool::eraser, &Tool::name)->use = [](Gesture& gesture, const Pointer& pointer) {
            planet_of(pointer.workspace.scene()) ? erase_paint(pointer) : erase(gesture, pointer);
        };
    }

    // Out of empty space. A free edge is not silent here.
    Point live_place(const Model& model, Point place) const override {
        if (const auto planet = planet_of(model.scene()); planet && planet->depth_of(place) < 0)
            return model.grid().nearest_inside(planet->place(0, planet->degrees_of(place)));
        place = model.grid().nearest_inside(place);
        if (model.is_masked(model.material(place, Role::part))) place = nearest_surface(model, place).value_or(place);
        return model.grid().nearest_inside(tidy(place, model.grid()));
    }

    Record new_source(const Session& session, Point from, std::optional<Point> to) const override {
        const Record* like = source_to_copy(session, to.has_value());
        Record source =
            audible_source(session, like != nullptr && key::probe::is_probe(*like) ? nullptr : like, from, to);
        if (const auto planet = planet_of(session.scene())) suit_to_planet(*planet, source);
        return source;
    }

    void suit_receiver(const Model& model, Record& receiver) const override {
        if (const auto planet = planet_of(model.scene())) suit_to_planet(*planet, receiver);
    }

    Record moved(Record item, const Motion& motion, const Grid& grid) const override {
        if (stands_on_planet(item)) return after_motion_on_planet(std::move(item), motion, grid);
        return after_motion(std::move(item), motion, grid);
    }

    bool offers_parts(const Scene& scene) const override { return !planet_of(scene); }

    std::vector<Addition> additions(const Workspace& workspace) const override {
        if (planet_of(workspace.scene())) return {{"Ring of stations", "One every 5° round the planet.", add_ring}};
        return piece_additions(workspace.scene());
    }

    std::string_view line_drawer(const Scene& scene) const override { return planet_of(scene) ? "section" : "gather"; }

    // The new kind is as loud, and rests where it can.
    void change_kind(Workspace& workspace, const Record& source, const std::string& kind) const override {
        Edits edits{set_value(source, key::source::kind, kind)};
        Record changed = source;
        changed.set(key::source::kind, kind);
        if (key::probe::is_probe(changed)) {
            const Point place = resting_place(workspace.simulation().model(), changed, places_of(source).front());
            changed.set(key::place::at, place).unset(key::place::from);
            changed.unset(key::place::to);
            edits.emplace_back(set_value(source, key::place::at, place));
            // What suited one kind of probe seldom suits another.
            edits.emplace_back(set_value(source, key::probe::angle, std::nullopt));
            edits.emplace_back(set_value(source, key::probe::wave, std::nullopt));
        }
        if (!key::probe::is_probe(changed) || !key::probe::is_probe(source))
            edits.emplace_back(set_value(source, key::source::amplitude, showing_amplitude(workspace, changed)));
        workspace.document.edit(edits);
    }
};

}  // namespace

std::shared_ptr<const ToolFacet> elastic_tools() { return std::make_shared<ElasticTools>(); }

}  // namespace wt
