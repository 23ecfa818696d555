#include "app/window/paint.hpp"

#include "app/ui/widgets.hpp"
#include "app/window/controls.hpp"

namespace wt {
namespace {

namespace k = key::shape;

Record stroke_of(const Section& section, double width) {
    Record stroke(section);
    return stroke.set(k::kind, std::string("stroke")).set(k::width, width);
}

}  // namespace

Paint::Paint(const Workspace& workspace)
    : sample_(
          stroke_of(workspace.scene().physics().section("shape"),
                    rounded(workspace.scales().width / (workspace.scene().physics().wall() != nullptr ? 80 : 20), 2))) {
    const Physics& physics = workspace.scene().physics();
    const auto& [speed, index] = physics.properties().front();
    const Census& census = workspace.simulation().census();
    const double typical = std::sqrt(static_cast<double>(census.low[index]) * census.high[index]);
    const auto legal = [&range = speed.range](double value) {
        return std::clamp(rounded(value, 2), range.low, range.high);
    };
    if (physics.wall() != nullptr) presets_.push_back({"Wall", "Reflects everything.", &physics.wall()->param, true});
    presets_.push_back({"Slow", "A slow region bends waves toward itself, like glass.", &speed,
                        legal(std::min<double>(typical / 1.5, census.low[index]))});
    presets_.push_back({"Fast", "A fast region bends waves away.", &speed,
                        legal(std::max<double>(typical * 1.5, census.high[index]))});
    presets_.push_back({"Lossy", "Soaks waves up within a wavelength or two.", &key::medium::damping,
                        rounded(3 * workspace.scales().frequency, 2)});
    sample_ = with(presets_.front());
}

Record Paint::with(const Preset& preset) const {
    Record stroke = stroke_of(sample_.section(), width());
    if (sample_.has(k::feather)) stroke.set(k::feather, sample_[k::feather]);
    return stroke.set(*preset.param, preset.value);
}

Record Paint::shape(ShapeKind kind) const {
    Record shape = sample_;
    if (kind != ShapeKind::stroke) shape.unset(k::width);
    return shape.set(k::kind, std::string(k::kind.choices[static_cast<std::size_t>(kind)]));
}

Record Paint::eraser() const { return stroke_of(sample_.section(), width()).set(k::erase, true); }

void Paint::draw_controls(Workspace& workspace) {
    const ui::ScopedId id("paint");
    const auto change = [&](const ParamInfo& param, const std::optional<Value>& value) {
        try {
            if (value) sample_.set(param, *value);
            if (!value && param.key != k::width.key) sample_.unset(param);
        } catch (const InputError& error) {
            workspace.tell(error.what(), true);
        }
    };
    const auto own_control = [&](const ParamInfo& param) {
        control(workspace, Record(sample_), param, {},
                [&](const std::optional<Value>& value) { change(param, value); });
    };
    if (workspace.tool == Tool::brush || workspace.tool == Tool::eraser) own_control(k::width);
    if (workspace.tool == Tool::eraser) return;

    const float gap = ui::px(4),
                width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(presets_.size()) - gap;
    for (const Preset& preset : presets_) {
        if (&preset != presets_.data()) ImGui::SameLine(0, gap);
        if (ui::button(preset.name, preset.help, with(preset) == sample_, true, width)) sample_ = with(preset);
    }
    property_controls(workspace, Record(sample_), change);
    own_control(k::feather);
}

void property_controls(Workspace& workspace, const Record& shape,
                       const std::function<void(const ParamInfo&, std::optional<Value>)>& change) {
    for (const Property& property : workspace.scene().physics().properties()) {
        ParamInfo param = *shape.section().find(property.param.key);
        if (!shape.uses(param)) continue;
        // A patch must take out in a wavelength what the whole medium takes out in a crossing.
        if (param.key == key::medium::damping.key) param.slider.high *= 25;
        const ControlStyle style{.stand_in = *workspace.scene().medium().value(property.param), .optional = true};
        control(workspace, shape, param, style,
                [&](std::optional<Value> value) { change(property.param, std::move(value)); });
    }
}

}  // namespace wt
