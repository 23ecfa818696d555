#include "app/tools/paint.hpp"

#include "app/panels/controls.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/materials.hpp"

namespace wt {
namespace {

Record stroke_of(const Section& section, double width) {
    Record stroke(section);
    if (section.find(key::shape::width.key) == nullptr) return stroke;  // there are none in three dimensions
    return stroke.set(key::shape::kind, std::string("stroke")).set(key::shape::width, width);
}

std::vector<Swatch> usual_swatches(const Workspace& workspace) {
    std::vector<Swatch> swatches;
    const Physics& physics = workspace.scene().physics();
    const int index = physics.properties().front().index;
    const MediumStats& stats = workspace.simulation().stats();
    // The speed that is given for empty space means nothing.
    const double lowest = std::min(std::max(stats.low[index], stats.slowest), stats.high[index]),
                 typical = std::sqrt(lowest * stats.high[index]);
    // Every speed changes in proportion to the first.
    const auto speeds = [&](double value) {
        std::vector<std::pair<const ParamInfo*, Value>> values;
        for (const auto& [param, other] : physics.properties()) {
            const double own = rounded(value * stats.high[other] / stats.high[index], 2);
            if (param.unit == Unit::speed)
                values.emplace_back(&param, std::clamp(own, param.range.low, param.range.high));
        }
        return values;
    };
    if (physics.wall() != nullptr)
        swatches.push_back({"Wall", "Reflects everything.", {{&physics.wall()->param, true}}});
    if (physics.traits().mask == Mask::empty) {
        swatches.push_back(
            {"Air", "Empty space, which reflects everything.", {{&key::medium::material, std::string("air")}}});
        swatches.push_back(
            {"Water", "A fluid carries no shear waves.", {{&key::medium::material, std::string("water")}}});
    }
    swatches.push_back(
        {"Slow", "A slow region bends waves toward itself, like glass.", speeds(std::min(typical / 1.5, lowest))});
    swatches.push_back(
        {"Fast", "A fast region bends waves away.", speeds(std::max<double>(typical * 1.5, stats.high[index]))});
    if (physics.property(key::medium::damping.key) == nullptr) return swatches;
    swatches.push_back({"Lossy",
                        "Soaks waves up within a wavelength or two.",
                        {{&key::medium::damping, rounded(3 * workspace.scales().frequency, 2)}}});
    return swatches;
}

// Walls and cracks are thin.
double usual_width(const Workspace& workspace) {
    const Mask mask = workspace.scene().physics().traits().mask;
    return rounded(workspace.scales().width / (mask == Mask::none ? 20 : mask == Mask::land ? 40 : 80), 2);
}

}  // namespace

Paint::Paint(const Workspace& workspace)
    : sample_(stroke_of(workspace.scene().physics().section("shape"), usual_width(workspace))),
      presets_(workspace.scene().physics().swatches(workspace.simulation().grid())) {
    if (presets_.empty()) presets_ = usual_swatches(workspace);
    sample_ = with(presets_.front());
}

Record Paint::with(const Swatch& preset) const {
    Record stroke = stroke_of(sample_.section(), width());
    if (sample_.has(key::shape::feather)) stroke.set(key::shape::feather, sample_[key::shape::feather]);
    for (const auto& [param, value] : preset.values) stroke.set(*param, value);
    return stroke;
}

Record Paint::shape(std::string_view kind) const {
    Record shape = sample_;
    if (kind != "stroke") shape.unset(key::shape::width);
    return shape.set(key::shape::kind, std::string(kind));
}

Record Paint::eraser() const { return stroke_of(sample_.section(), width()).set(key::shape::erase, true); }

void Paint::draw_controls(Workspace& workspace) {
    const ui::ScopedId id("paint");
    const auto change = [&](const ParamInfo& param, const std::optional<Value>& value) {
        try {
            if (value && param.key == key::medium::material.key) sample_ = with({});
            if (value) sample_.set(param, *value);
            if (!value && param.key != key::shape::width.key) sample_.unset(param);
        } catch (const InputError& error) {
            workspace.tell(error.what(), true);
        }
    };
    const auto own_control = [&](const ParamInfo& param) {
        control(workspace, Record(sample_), param, {},
                [&](const std::optional<Value>& value) { change(param, value); });
    };
    if (workspace.tool == Tool::brush || workspace.tool == Tool::eraser)
        own_control(*sample_.section().find(key::shape::width.key));
    if (workspace.tool == Tool::eraser) return;

    const float gap = ui::px(4),
                width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(presets_.size()) - gap;
    for (const Swatch& preset : presets_) {
        if (&preset != presets_.data()) ImGui::SameLine(0, gap);
        if (ui::button(preset.name, preset.help, with(preset) == sample_, true, width)) sample_ = with(preset);
    }
    property_controls(workspace, Record(sample_), change);
    own_control(*sample_.section().find(key::shape::feather.key));
}

void property_controls(Workspace& workspace, const Record& shape,
                       const std::function<void(const ParamInfo&, std::optional<Value>)>& change) {
    const Scene& scene = workspace.scene();
    if (const ParamInfo* material = shape.section().find(key::medium::material.key);
        material != nullptr && shape.uses(*material))
        control(workspace, shape, *material, {},
                [&](std::optional<Value> value) { change(*material, std::move(value)); });
    for (const Property& property : scene.physics().properties()) {
        const ParamInfo& param = *shape.section().find(property.param.key);
        if (!shape.uses(param)) continue;
        const Value* background = value_in_force(scene, scene.medium(), property.param);
        const ControlStyle style{
            .derived_default =
                background != nullptr
                    ? *background
                    : scene.physics()
                          .derived_default(workspace.simulation().model(), scene.medium(), param)
                          .value_or(param.range.low > 0 ? rounded(std::sqrt(param.slider.low * param.slider.high), 1)
                                                        : 0.0),
            .optional = true};
        control(workspace, shape, param, style,
                [&](std::optional<Value> value) { change(property.param, std::move(value)); });
    }
}

}  // namespace wt
