#include "app/panels/inspector.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/paint_panel.hpp"
#include "app/panels/panel_facet.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

bool has_settings(const Physics& physics, Panel panel) {
    const auto& params = physics.schema().section("medium").params;
    return std::any_of(params.begin(), params.end(), [&](const ParamInfo& param) { return param.panel == panel; });
}

void draw_selection(Workspace& workspace, const Record& item) {
    const ui::ScopedId section(item.section().name), name(item[key::name]);
    std::string kind = item.section().name;
    kind.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(kind.front())));
    const float button = px(30), width = ui::row_label(kind, key::name.help);
    const float left = ImGui::GetCursorPosX();
    ui::text(item[key::name]);
    ImGui::SameLine(left + width - button);
    if (ui::button(icon::remove, "Remove it (Delete)", false, true, button))
        workspace.document.edit({Remove{address_of(item)}});

    panel_facet(workspace.scene()).describe_item(workspace.simulation().model(), item);
    if (is_shape(item))
        property_controls(workspace, item, [&](const ParamInfo& param, std::optional<Value> value) {
            workspace.document.set(item, param, std::move(value));
        });
    for (const ParamInfo& param : item.section().params) {
        if (param.key == key::shape::erase.key) break;  // the properties follow
        if (item.uses(param) && param.key != key::name.key && param.type != Type::choice && param.type != Type::points)
            control(workspace, item, param);
    }
}

// Shapes that the pointer tools do not draw.
void draw_add_buttons(Workspace& workspace, const Paint& paint) {
    const Grid& grid = workspace.simulation().grid();
    const std::optional<Record> layer = panel_facet(workspace.scene()).new_layer(paint, grid);
    if (!layer) return;
    const Property* wall = workspace.scene().physics().wall();
    const float width =
        (ui::row_label("Add", "Adds a shape in the middle, to be moved with the Select tool.") - px(4)) / 2;
    if (ui::button(fmt::format("{}  Layer", icon::add), "A layer of the present paint.", false, true, width)) {
        workspace.add(*layer, "layer");
        workspace.ui.tool = tool::select;
    }
    if (wall == nullptr) return;
    ImGui::SameLine(0, px(4));
    if (ui::button(fmt::format("{}  Slits", icon::add), "A wall with two slits.", false, true, width)) {
        Record slits(workspace.scene().schema().section("shape"));
        slits.set(key::shape::kind, std::string("slits"))
            .set(key::shape::count, 2.0)
            .set(key::shape::width, rounded(grid.size.z / 30, 2));
        workspace.add(slits, "slits");
        workspace.ui.tool = tool::select;
    }
}

void draw_damping(Workspace& workspace) {
    controls_of(workspace, Panel::damping);
    const std::string loss =
        workspace.scene().physics().medium().describe_loss(workspace.scene(), workspace.scales().frequency);
    if (!loss.empty()) ui::paragraph(loss);
}

void draw_tool_or_selection(Workspace& workspace, Paint& paint) {
    const Tool& chosen = chosen_tool(workspace);
    const Record* selected = workspace.selected();
    if (chosen.draw_options != nullptr) chosen.draw_options(workspace);
    if (chosen.paints) {
        if (ui::heading(chosen.name == tool::eraser ? "Eraser" : "Paint")) draw_paint(workspace, paint);
    } else if (selected != nullptr && selected->section().name != "source" && ui::heading("Selection")) {
        draw_selection(workspace, *selected);
    }
}

void draw_title(Workspace& workspace) {
    const float width = px(28), right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ui::text(workspace.scene().physics().traits().title, colour::text, Font::strong);
    const ui::FlatButtons flat;
    ImGui::SameLine(right - 3 * width);
    if (ui::button(icon::light, "Light or dark (L)", false, true, width))
        workspace.ui.is_light = !workspace.ui.is_light;
    ImGui::SameLine(0, 0);
    if (ui::button(icon::present, "Presenter mode (F5)", workspace.ui.is_presenting, true, width))
        workspace.ui.is_presenting = !workspace.ui.is_presenting;
    ImGui::SameLine(0, 0);
    if (ui::button(icon::help, "All the keys (?)", false, true, width)) workspace.ui.sheet = Sheet::keys;
}

void draw_run(Workspace& workspace) {
    const Simulation& simulation = workspace.simulation();
    controls_of(workspace, Panel::run, [&](const ParamInfo& param) -> ControlStyle {
        if (param.key == key::top::loop.key) return {.derived_default = loops(workspace.scene())};
        return {.derived_default =
                    param.key == key::grid::size.key ? std::optional<Value>(simulation.grid().size) : std::nullopt};
    });
    ui::readout("Spacing", format_quantity(simulation.grid().spacing, simulation.grid().unit()),
                "The side of a cell. Detail changes it.");
    const std::string parts = simulation.substeps() > 1 ? fmt::format(", in {} parts", simulation.substeps()) : "";
    ui::readout("Time step", format_quantity(simulation.time_step(), Unit::second) + parts,
                "Fixed at each restart. An edit that makes the medium faster splits it until the next one.");
}

}  // namespace

void PanelFacet::draw_show(Workspace& workspace) const {
    const Record& view = workspace.scene().view();
    control(workspace, view, *view.section().find(key::view::show.key));
}

std::optional<Record> PanelFacet::new_layer(const Paint& paint, const Grid& grid) const {
    return paint.shape("layer").set(key::shape::top, rounded(0.6 * grid.size.z, 2));
}

void Inspector::draw(Workspace& workspace, Paint& paint, const ImRect& area, double clip) {
    const ui::Pane pane("inspector", area, {px(14), px(12)}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const Scene& scene = workspace.scene();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
    draw_title(workspace);
    if (workspace.ui.tool == tool::measure) draw_measure_controls(workspace);
    teaching_.draw(workspace);
    if (workspace.ui.is_presenting) return;

    const PanelFacet& facet = panel_facet(scene);
    if (scene.view().section().find(key::view::show.key)->panel == Panel::none) facet.draw_show(workspace);

    draw_tool_or_selection(workspace, paint);

    if (facet.source_leads && ui::heading("Source")) sources_.draw(workspace);
    for (const InspectorSection& section : facet.sections) {
        if (ui::heading(section.title)) section.draw(workspace);
    }
    if (ui::heading("Model")) {
        controls_of(workspace, Panel::model);
        draw_add_buttons(workspace, paint);
    }
    if (has_settings(scene.physics(), Panel::anisotropy) && ui::heading("Anisotropy"))
        controls_of(workspace, Panel::anisotropy);
    if (has_settings(scene.physics(), Panel::damping) && ui::heading("Damping")) draw_damping(workspace);
    if (!facet.source_leads && ui::heading("Source")) sources_.draw(workspace);
    if (ui::heading("View")) {
        controls_of(workspace, Panel::view, [&](const ParamInfo& param) {
            return ControlStyle{.derived_default = param.key == key::view::clip.key
                                                       ? std::optional<Value>(rounded(clip, 3))
                                                       : std::nullopt};
        });
    }
    if (ui::heading("Grid and run", false)) draw_run(workspace);
}

}  // namespace wt
