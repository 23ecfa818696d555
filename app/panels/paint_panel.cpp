#include "app/panels/paint_panel.hpp"

#include "app/panels/controls.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/materials.hpp"

namespace wt {

namespace {

void draw_drawing_tools(Workspace& workspace) {
    std::vector<ui::Option> options;
    for (const Tool& tool : tool_facet(workspace.scene()).tools) {
        if (tool.paints) options.push_back({tool.name, tool.hint});
    }
    const auto chosen =
        static_cast<std::size_t>(std::ranges::find(options, workspace.ui.tool, &ui::Option::name) - options.begin());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    if (const auto pressed = ui::button_grid(options, chosen, options.size()))
        workspace.ui.tool = options[*pressed].name;
    ImGui::PopStyleVar();
}

}  // namespace

void draw_paint(Workspace& workspace, Paint& paint) {
    const ui::ScopedId id("paint");
    const auto change = [&](const ParamInfo& param, const std::optional<Value>& value) {
        workspace.messages.attempt([&] { paint.change(param, value); });
    };
    const auto own_control = [&](const ParamInfo& shared) {
        const ParamInfo& param = *paint.sample().section().find(shared.key);
        control(workspace, Record(paint.sample()), param, {},
                [&](const std::optional<Value>& value) { change(param, value); });
    };
    draw_drawing_tools(workspace);
    if (workspace.ui.tool == tool::brush || workspace.ui.tool == tool::eraser) own_control(key::shape::width);
    if (workspace.ui.tool == tool::eraser) return;

    const float width = ui::share_of_row(paint.presets().size());
    for (const Swatch& preset : paint.presets()) {
        if (&preset != paint.presets().data()) ImGui::SameLine(0, px(4));
        if (ui::button(preset.name, preset.help, paint.is_chosen(preset), true, width)) paint.choose(preset);
    }
    property_controls(workspace, Record(paint.sample()), change);
    own_control(key::shape::feather);
}

void property_controls(Workspace& workspace, const Record& shape,
                       const std::function<void(const ParamInfo&, std::optional<Value>)>& change) {
    const Scene& scene = workspace.scene();
    if (const ParamInfo* material = shape.section().find(key::medium::material.key);
        material != nullptr && shape.uses(*material))
        control(workspace, shape, *material, {},
                [&](std::optional<Value> value) { change(*material, std::move(value)); });
    for (const Property& property : scene.physics().properties()) {
        const ParamInfo& param = shown_key(scene, shape, *shape.section().find(property.param.key));
        if (!shape.uses(param)) continue;
        const Value* background =
            value_in_force(scene, scene.medium(), param.stands_for.empty() ? property.param : param);
        const ControlStyle style{
            .derived_default =
                background != nullptr
                    ? *background
                    : scene.physics()
                          .setup()
                          .derived_default(workspace.simulation().model(), scene.medium(), param)
                          .value_or(param.range.low > 0 ? rounded(std::sqrt(param.slider.low * param.slider.high), 1)
                                                        : 0.0),
            .optional = true};
        control(workspace, shape, param, style, [&](std::optional<Value> value) { change(param, std::move(value)); });
    }
}

}  // namespace wt
