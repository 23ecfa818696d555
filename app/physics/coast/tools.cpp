// Making waves on a coast, and placing its gauges.
#include "app/physics/coast/building.hpp"
#include "app/physics/coast/source_marks.hpp"
#include "app/physics/coast/ui.hpp"
#include "app/tools/item_tools.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/labels.hpp"
#include "app/view/markers.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/sources.hpp"
#include "engine/physics/coast/terrain.hpp"

namespace wt {
namespace {

enum class Stir { wave, swell, dam };

// The selected source if it is of this kind, or else the last that is; otherwise one that gives only its kind.
Record surge_like_others(const Session& session, SurgeKind kind) {
    const auto is_of_kind = [&](const Record& item) {
        return item.section().name == "source" && item[key::surge::kind] == kind;
    };
    const Record* like = session.selected();
    if (like == nullptr || !is_of_kind(*like)) like = last_where(session.scene().sources(), is_of_kind);
    Record source = like != nullptr ? *like : Record(session.scene().schema().section("source"));
    source.unset(key::item::off);
    source.unset(key::item::locked);
    return source.set(key::surge::kind, std::string(key::surge::kind.choices[static_cast<std::size_t>(kind)]));
}

// As high as the scene's waves, so that it shows. A hump soon spreads to a third of its height.
Record new_wave(const Session& session, SurgeKind kind, Point place) {
    const Model& model = session.simulation().model();
    Record source = surge_like_others(session, kind);
    if (source.uses(key::surge::edge)) source.set(key::surge::edge, nearest_edge(place, model.grid()));
    if (source.uses(*source.section().find(key::place::at.key))) source.set(key::place::at, place);
    if (!source.uses(key::surge::amplitude) || source.has(key::surge::amplitude)) return source;
    const double height = session.scales().field * (kind == SurgeKind::hump ? 3 : 1);
    source.set(key::surge::amplitude, rounded(std::min({height, usual_depth_of(model.scene()) / 2, 100.0}), 2));
    // In shallow water a true solitary wave is too short for the cells.
    const double shortest = rounded(40 * model.grid().cell_metres(), 2);
    if (kind == SurgeKind::solitary && length_of_surge(model, source) < shortest)
        source.set(key::surge::length, shortest);
    return source;
}

// Across a valley it is nearly full. Elsewhere it holds a wall of water somewhat higher than the scene's waves.
Record new_dam(const Session& session, Point from, Point to) {
    const Model& model = session.simulation().model();
    const auto surface_at = [&](Point place) {
        return std::max(ground_in(model.material(place)), model.scene().medium()[key::ground::tide]);
    };
    double lowest = surface_at(from);
    for (int i = 1; i <= 32; ++i) lowest = std::min(lowest, surface_at(between(from, to, i / 32.0)));
    const double banks = std::min(surface_at(from), surface_at(to));
    const double level = lowest + std::max(0.8 * (banks - lowest), 2 * session.scales().field);
    Record dam(session.scene().schema().section("source"));
    dam.set(key::surge::kind, std::string("dam")).set(key::place::from, from).set(key::place::to, to);
    return dam.set(key::surge::level, std::min(rounded(level, 3), key::surge::level.range.high));
}

void finish_stir(Stir stir, Workspace& workspace, Point from, Point to) {
    const Model& model = workspace.simulation().model();
    const ToolFacet& facet = tool_facet(model.scene());
    const Point start = facet.live_place(model, from), end = facet.live_place(model, to),
                direction = direction_between(from, to, model.grid());
    if (stir == Stir::swell) {
        workspace.add(new_wave(workspace, SurgeKind::swell, start), "swell");
    } else if (stir == Stir::dam) {
        if (start != end) {
            workspace.add(new_dam(workspace, start, end), "dam");
        } else {
            workspace.messages.tell("Drag a line to place a dam.", false);
        }
    } else if (direction == Point{}) {
        workspace.add(new_wave(workspace, SurgeKind::hump, start), "hump");
    } else {
        workspace.add(new_wave(workspace, SurgeKind::solitary, start).set(key::surge::direction, direction), "wave");
    }
}

// Only on release is it known whether this is a click or a drag.
void stir_water(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Stir stir = workspace.locals.get<Stir>();
    if (!gesture.spanning && (take_hold(gesture, pointer) || gesture.drag)) {
        gesture.follow_drag(pointer);
        if (pointer.released) let_go_of_source(gesture, workspace);
        return;
    }
    gesture.spanning = gesture.spanning || pointer.pressed || (pointer.pressed_outside && stir != Stir::wave);
    if (!gesture.spanning) return;
    const bool is_drag = stir != Stir::swell && gesture.has_moved(pointer);
    const auto [from, to] = is_drag ? gesture.span_line(pointer) : std::pair(gesture.start, gesture.start);
    if (is_drag)
        (stir == Stir::dam ? draw_outline : draw_arrow)({from, to}, pointer.camera, *ImGui::GetWindowDrawList(),
                                                        colour::text);
    if (pointer.released) finish_stir(stir, workspace, from, to);
}

void draw_stirs(Workspace& workspace) {
    constexpr auto options = std::to_array<ui::Option>({
        {"One wave", "Click the sea for a hump, or drag the way that a solitary wave should go."},
        {"Swell", "Click near the edge by which regular waves should come in."},
        {"Dam", "Drag a line. Water stands on its higher side, and is let go at once."},
    });
    ui::choose_kind("New source", options, workspace.locals.get<Stir>());
}

// Across the model, through a place.
Record dam_through(const Session& session, Point place) {
    const Grid& grid = session.simulation().grid();
    const double x = grid.local(place).x;
    return new_dam(session, tidy(grid.place_of({x, grid.cell().z / 2}), grid),
                   tidy(grid.place_of({x, grid.size.z - grid.cell().z / 2}), grid));
}

class CoastTools : public ToolFacet {
public:
    CoastTools() {
        const auto named = [&](std::string_view name) { return std::ranges::find(tools, name, &Tool::name); };
        named(tool::source)->use = stir_water;
        named(tool::source)->draw_options = draw_stirs;
        named(tool::source)->hint =
            "Click the sea for a hump, or drag for a solitary wave. The inspector also offers a swell and a dam.";
        named(tool::receiver)->hint = "Click to place a gauge. One on land also records depth and speed.";
        named(tool::brush)->is_simple = false;
        const std::vector<Tool> builders = building_tools();
        tools.insert(named(tool::brush), builders.begin(), builders.end());
        grabs_handles = true;
    }

    bool offers_parts(const Scene& /*scene*/) const override { return false; }

    Record new_source(const Session& session, Point from, std::optional<Point> to) const override {
        if (to) return new_dam(session, from, *to);
        const Record* like = session.selected();
        const bool is_solitary =
            like != nullptr && like->section().name == "source" && (*like)[key::surge::kind] == SurgeKind::solitary;
        return new_wave(session, is_solitary ? SurgeKind::solitary : SurgeKind::hump, from);
    }

    // It stays as near to where it was as its new kind can. A record is nothing without its file.
    void change_kind(Workspace& workspace, const Record& source, const std::string& name) const override {
        const SurgeKind kind = Record(source).set(key::surge::kind, name)[key::surge::kind];
        if (kind == source[key::surge::kind]) return;
        const Points places = present_places(workspace.simulation(), source);
        const Model& model = workspace.simulation().model();
        const Point place =
            live_place(model, places.empty() ? model.grid().centre() : between(places.front(), places.back(), 0.5));
        const Record changed =
            kind == SurgeKind::dam ? dam_through(workspace, place) : new_wave(workspace, kind, place);
        Edits edits;
        for (const ParamInfo& param : changed.section().params) {
            if (param.key != key::name.key && changed.gives(param))
                edits.emplace_back(set_value(source, param, *changed.value(param)));
        }
        if (!changed.uses(key::surge::file) || changed.has(key::surge::file)) return workspace.document.edit(edits);
        workspace.ui.wanted_file = address_of(source, key::surge::file);
        workspace.ui.with_wanted_file = edits;
    }

    void suit_receiver(const Model& model, Record& gauge) const override {
        if (gauge.has(key::place::at) && still_depth_in(model.material(gauge[key::place::at])) <= 0)
            gauge.set(key::flood::flow, true);
    }
};

}  // namespace

std::shared_ptr<const ToolFacet> coast_tools() { return std::make_shared<CoastTools>(); }

}  // namespace wt
