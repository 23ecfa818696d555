// Placing earthquakes, and dragging out shapes on the faces of a block.
#include "app/physics/quake/ui.hpp"
#include "app/tools/placing.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/theme.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

// Across the face it is as thick as its shorter side, but a basin is shallow and a box lies under the surface.
std::pair<Point, Point> dragged_solid(std::string_view kind, Point from, Point to, Axis normal, const Grid& grid) {
    Point centre = between(from, to, 0.5), size = to - from;
    double shorter = grid.size.length();
    for (const Axis axis : {X, Z, Y}) {
        along(axis, size) = std::max(std::abs(along(axis, size)), grid.spacing);
        if (axis != normal) shorter = std::min(shorter, along(axis, size));
    }
    along(normal, size) = shorter;
    if (kind == "basin") {
        size.z = normal == Z ? std::max(shorter / 8, grid.spacing) : std::max({from.z, to.z, grid.spacing});
        if (normal != Z) along(normal, size) = along(normal == X ? Y : X, size);
        centre.z = 0;
    } else if (kind == "box" && centre.z == 0) {
        centre.z = (size.z /= 2) / 2;
    }
    return {tidy(centre, grid), tidy(size, grid)};
}

void span_solid(Gesture& gesture, const Pointer& pointer, std::string_view kind) {
    span_shape(gesture, pointer, kind, [&](Point from, Point to, const Grid& grid) {
        return dragged_solid(kind, from, to, gesture.grip.value_or(FacePlane{}).normal, grid);
    });
}

std::vector<Tool> block_tools() {
    std::vector<Tool> tools = common_tools();
    const auto named = [&](std::string_view name) { return std::ranges::find(tools, name, &Tool::name); };
    for (const std::string_view flat : {tool::brush, tool::eraser, tool::polygon}) tools.erase(named(flat));
    named(tool::select)->hint =
        "Click anything to select it. Drag it along, or with Shift up and down; Delete removes it.";
    named(tool::source)->hint =
        "Click a slice to start an earthquake there, or the surface to start one beneath. Drag beside the block to "
        "turn it.";
    named(tool::receiver)->hint = "Click the surface or a slice to place a station. Drag for a line of them.";
    named(tool::box)->hint = "Drag out a box on the surface or on a slice.";
    named(tool::box)->use = [](Gesture& gesture, const Pointer& pointer) { span_solid(gesture, pointer, "box"); };
    named(tool::ellipse)->hint = "Drag out an ellipsoid on the surface or on a slice.";
    named(tool::ellipse)->use = [](Gesture& gesture, const Pointer& pointer) {
        span_solid(gesture, pointer, "ellipsoid");
    };
    named(tool::pan)->hint =
        "Drag to turn the block, or with Shift to move it. In any tool, the wheel zooms and the right button turns.";
    tools.insert(named(tool::measure),
                 {.icon = icon::basin,
                  .name = "Basin",
                  .key = 'B',
                  .use = [](Gesture& gesture, const Pointer& pointer) { span_solid(gesture, pointer, "basin"); },
                  .hint = "Drag out a basin on the surface, or down from it on a slice.",
                  .paints = true});
    return tools;
}

class QuakeTools : public ToolFacet {
public:
    QuakeTools() {
        tools = block_tools();
        grabs_items = true;
        has_line_sources = false;
        longest_line = 24;
    }

    std::string_view line_drawer(const Scene& /*scene*/) const override { return "section"; }

    // Like the selected source, or else the first. A click on the surface is the epicentre of all but a force.
    Record new_source(const Session& session, Point place, std::optional<Point> /*to*/) const override {
        const Model& model = session.simulation().model();
        const Record* like = session.selected();
        if (like == nullptr || like->section().name != "source")
            like = model.scene().sources().empty() ? nullptr : model.scene().sources().data();
        Record source =
            like != nullptr && !is_hidden_source(*like) ? *like : plain_source(model, model.grid().centre());
        source.unset(key::source::delay);
        if (place.z == 0 && source[key::quake::kind] != QuakeKind::force) place.z = source[key::place::at].z;
        return source.set(key::place::at, place);
    }

    // Between a force and a moment, the new kind is as loud.
    void change_kind(Workspace& workspace, const Record& source, const std::string& kind) const override {
        Edits edits{set_value(source, key::source::kind, kind)};
        if (kind != "force" && source[key::source::kind] != "force") return workspace.document.edit(edits);
        const double amplitude = showing_amplitude(workspace, Record(source).set(key::source::kind, kind));
        edits.emplace_back(set_value(source, key::source::wavelet, std::nullopt));
        edits.emplace_back(set_value(source, key::source::amplitude,
                                     kind == "force" ? std::optional<Value>(amplitude) : std::nullopt));
        const double magnitude = std::clamp(rounded(5 + std::log10(amplitude) / 1.5, 2), -10.0, 10.0);
        if (kind != "force") edits.emplace_back(set_value(source, key::quake::magnitude, magnitude));
        workspace.document.edit(edits);
    }
};

}  // namespace

std::shared_ptr<const ToolFacet> quake_tools() { return std::make_shared<QuakeTools>(); }

}  // namespace wt
