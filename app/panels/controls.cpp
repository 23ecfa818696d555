#include "app/panels/controls.hpp"

#include <fmt/format.h>

#include "app/panels/extent.hpp"
#include "app/tools/directing.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/scene/pins.hpp"
#include "engine/session/lesson_writing.hpp"

namespace wt {
namespace {

struct Field {
    Workspace& workspace;
    const ParamInfo& param;
    bool given;  // by the scene, rather than standing in

    // Shown in the unit that suits `magnitude`, which is also that of a bare number typed in.
    std::optional<double> typed(std::optional<double> value, double magnitude, float width) const {
        const Scale scale = scale_for(magnitude, param.unit);
        const auto words = ui::entry(value ? format_quantity(*value, scale) : "auto", width, !given);
        ui::tooltip(param.help);
        try {
            if (words) return parse_quantity(*words, param.unit, {}, scale.factor);
        } catch (const InputError& error) {
            workspace.messages.tell(fmt::format("{}: {}", param.label, error.what()), true);
        }
        return std::nullopt;
    }

    std::optional<Value> number(std::optional<double> value, float width) const {
        // A restart at every pixel would be slow, so such a slider takes effect when it is let go.
        static std::optional<double> held;
        static ImGuiID held_by = 0;
        const ImGuiID id = ImGui::GetID("held");
        if (held_by == id) value = held;

        const Range span = workspace.scales().span(param);
        const float entry_width = px(param.unit == Unit::moment ? 122.0F
                                     : param.may_be_auto        ? 50.0F
                                                                : 90.0F),
                    gap = px(4);
        std::optional<double> picked =
            ui::slider(value.value_or(span.low), span, param.slider.logarithmic, width - entry_width - gap);
        if (picked && param.type == Type::integer) picked = std::round(*picked);
        if (picked && param.effect == Effect::restart) {
            held = std::exchange(picked, std::nullopt);
            held_by = id;
        } else if (held_by == id && !ImGui::IsItemActive()) {
            picked = held;
            held_by = 0;
        }
        ui::tooltip(param.help);
        ImGui::SameLine(0, gap);
        if (picked) value = picked;
        if (const auto entered = typed(value, value.value_or(0) != 0 ? *value : span.high, entry_width))
            picked = entered;
        return picked ? std::optional<Value>(*picked) : std::nullopt;
    }

    std::optional<Value> point(Point value, float width) const {
        std::vector<double*> parts{&value.x, &value.z};
        if (param.type == Type::triple) parts.insert(parts.begin() + 1, &value.y);
        const float each = (width + px(4)) / static_cast<float>(parts.size()) - px(4);
        const double magnitude = param.unit == Unit::metre ? workspace.scales().width : value.length();
        bool changed = false;
        for (double* part : parts) {
            const ui::ScopedId id(part == &value.x ? "x" : part == &value.y ? "y" : "z");
            if (part != &value.x) ImGui::SameLine(0, px(4));
            const auto entered = typed(*part, magnitude, each);
            *part = entered.value_or(*part);
            changed = changed || entered;
        }
        return changed ? std::optional<Value>(value) : std::nullopt;
    }

    std::optional<Value> region(Points limits, float width) const {
        bool changed = false;
        for (Point& pair : limits) {
            const ui::ScopedId id(&pair == limits.data() ? "across" : "up");
            const std::optional<Value> entered = point(pair, width);
            pair = entered ? std::get<Point>(*entered) : pair;
            changed = changed || entered;
        }
        return changed ? std::optional<Value>(limits) : std::nullopt;
    }

    // The corners of a polygon, one to a row.
    std::optional<Value> corners(Points points, float width) const {
        constexpr std::size_t most_typed = 40;
        const float left = ImGui::GetCursorPosX(), button = px(26);
        if (points.size() > most_typed) return ui::text(fmt::format("{}", points.size())), std::nullopt;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const ui::ScopedId id(fmt::format("corner {}", i + 1));
            ImGui::SetCursorPosX(left);
            const std::optional<Value> entered = point(points[i], width - button - px(4));
            ImGui::SameLine(0, px(4));
            const bool is_removed = ui::button(icon::remove, "Remove this point", false, points.size() > 3, button);
            if (entered) points[i] = std::get<Point>(*entered);
            if (is_removed) points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
            if (entered || is_removed) return points;
        }
        ImGui::SetCursorPosX(left);
        if (!ui::button("Add a point", "Between the last and the first.", false, true, width)) return std::nullopt;
        points.push_back(between(points.back(), points.front(), 0.5));
        return points;
    }

    std::optional<Value> material(const Value* value, float width) const {
        std::vector<std::string_view> names;
        std::string help(param.help);
        for (const Record* material : materials_of(workspace.scene())) {
            names.emplace_back(std::get<std::string>(*material->value(key::name)));
            if (value != nullptr && *value == *material->value(key::name))
                help =
                    fmt::format("{} {}", std::get<std::string>(*material->value(*material->section().find("source"))),
                                "A right click clears it.");
        }
        const auto index =
            ui::choice(value != nullptr ? std::string_view(std::get<std::string>(*value)) : "none", names, width);
        ui::tooltip(help);
        return index ? std::optional<Value>(std::string(names[*index])) : std::nullopt;
    }

    // The button beside it chooses a file instead.
    std::optional<Value> built_in(const std::string& name, float width) const {
        const auto index = ui::choice(name, param.built_in, width);
        ui::tooltip(param.help);
        return index ? std::optional<Value>(std::string(param.built_in[*index])) : std::nullopt;
    }

    std::optional<Value> draw(const Value* value, float width) const {
        if (param.key == key::medium::material.key) return material(value, width);
        std::optional<Value> result;
        switch (param.type) {
            case Type::number:
            case Type::integer:
                return number(value != nullptr ? std::optional(std::get<double>(*value)) : std::nullopt, width);
            case Type::point:
            case Type::triple: return point(value != nullptr ? std::get<Point>(*value) : Point{}, width);
            case Type::region: return region(std::get<Points>(*value), width);
            case Type::texts: break;
            case Type::points: return corners(std::get<Points>(*value), width);
            case Type::flag:
                if (bool flag = value != nullptr && std::get<bool>(*value); ImGui::Checkbox("##flag", &flag))
                    result = flag;
                ui::note_control("button", "");
                break;
            case Type::text:
                if (!param.built_in.empty()) return built_in(std::get<std::string>(*value), width);
                if (auto words = ui::entry(value != nullptr ? std::get<std::string>(*value) : "", width))
                    result = std::move(*words);
                break;
            case Type::choice:
                if (const auto index = ui::choice(std::get<std::string>(*value), param.choices, width))
                    result = std::string(param.choices[*index]);
        }
        ui::tooltip(param.help);
        return result;
    }
};

std::optional<Value> derived_default_for(const Workspace& workspace, const Record& record, const ParamInfo& param,
                                         const ControlStyle& style) {
    const Model& model = workspace.simulation().model();
    if (param.may_be_auto && record.is_auto(param))
        return param.key == key::grid::detail.key ? detail_of(workspace.scene()) : shortening_of(workspace.scene());
    std::optional<Value> derived_default =
        record.has(param) ? std::nullopt : model.physics().setup().derived_default(model, record, param);
    if (!derived_default && (record.value(param) == nullptr || param.type == Type::choice))
        derived_default = style.derived_default;
    return derived_default;
}

const ParamInfo& property_of(const Record& record, const ParamInfo& param) {
    return param.stands_for.empty() ? param : *record.section().find(param.stands_for);
}

// Switched off, it keeps the value that was chosen. Returns the width that it takes.
float draw_auto_button(bool is_auto, const Value& chosen, const std::function<void(std::optional<Value>)>& change) {
    if (ui::button("A", "Automatic: chosen for this machine when the scene opens.", is_auto, true, px(24)))
        change(is_auto ? chosen : Value(std::string(auto_word)));
    ImGui::SameLine(0, px(4));
    return px(28);
}

bool is_in_scene(const Scene& scene, const Record& record, const ParamInfo& param) {
    const Section& section = record.section();
    return scene.schema().has(section.name) && section.find(param.key) != nullptr &&
           (!section.is_list || record.has(key::name)) && find_record(scene, address_of(record)) == &record;
}

void explain(const Record& record, const ParamInfo& param, const std::string& label) {
    const bool has_name = !record.section().is_list || record.has(key::name);
    std::string words(param.help);
    if (param.type == Type::number && param.range.high < Range{}.high && param.range.high < 1e6)
        words += fmt::format(" It goes from {} to {}.", format_quantity(param.range.low, param.unit),
                             format_quantity(param.range.high, param.unit));
    words +=
        "\n\nA number can be typed with its unit. A right click on the control restores the default, and one on its "
        "label pins it.";
    if (has_name && record.section().find(param.key) != nullptr)
        words += fmt::format("\n\nIn a scene file and for --set it is {}.", address_of(record, param).path());
    ui::set_topic({label, words});
}

void offer_sweeps(Workspace& workspace, const Address& address, const Value* value) {
    const double* number = value != nullptr ? std::get_if<double>(value) : nullptr;
    if (!workspace.director || number == nullptr || !can_be_swept(address)) return;
    if (ui::menu_item("Sweep in time", "", "An event that ramps it, from this moment of the film.", false,
                      address.param->is_smooth() && workspace.may_gain_events()))
        sweep_in_time(workspace, address, *number);
    if (ui::menu_item("Sweep across runs", "", key::film::sweep.help)) sweep_across_runs(workspace, address, *number);
}

void draw_label_menu(Workspace& workspace, const Address& address, const Value* value, bool is_clicked) {
    if (is_clicked) ImGui::OpenPopup("pin");
    if (!ImGui::BeginPopup("pin")) return;
    std::vector<Pin> pins = pins_of(workspace.scene());
    const auto own = std::ranges::find(pins, address, &Pin::address);
    const bool is_pinned = own != pins.end();
    const auto label = is_pinned ? ui::entry(own->label, px(200)) : std::nullopt;
    if (is_pinned) ui::tooltip("A label of your own for it.");
    if (label) own->label = *label;
    const bool toggles = ui::menu_item(
        "Pin to the top", "", "Pinned settings are those that simple mode and presenter mode show.", is_pinned);
    if (toggles && is_pinned) pins.erase(own);
    if (toggles && !is_pinned) pins.push_back({address});
    if (toggles || label) workspace.document.edit({set_pins(workspace.scene(), pins)});
    offer_sweeps(workspace, address, value);
    if (workspace.files.is_writing() && workspace.files.lesson().step() != nullptr &&
        ui::menu_item("Highlight in this step", "", key::step::highlight.help))
        workspace.files.rewrite(
            [=](const Lesson& lesson) { return with_key(lesson, key::step::highlight, address.path()); }, false);
    ImGui::EndPopup();
}

// A frequency says how much higher it plays.
std::string label_of(const Workspace& workspace, const Record& record, const ParamInfo& param,
                     const ControlStyle& style) {
    const std::string_view label = style.label.empty() ? param.label : style.label;
    const double shortening = shortening_of(workspace.scene());
    const bool is_raised = shortening != 1 && record.section().name == "source" && param.unit == Unit::hertz &&
                           param.key.ends_with("frequency");
    return is_raised ? fmt::format("{} ×{}", label, format_number(shortening, 3)) : std::string(label);
}

bool stands_for_nothing(const Value& value, const ParamInfo& param, const ControlStyle& style) {
    return (style.optional && value == Value(false)) || (param.is_path && value == Value(std::string()));
}

// Returns the width that it takes.
float draw_file_button(Workspace& workspace, const Record& record, const ParamInfo& param) {
    if (ui::button(icon::open, "Choose the file", false, true, px(30)))
        workspace.ui.wanted_file = address_of(record, param);
    ImGui::SameLine(0, px(4));
    return px(34);
}

}  // namespace

void take_keys_if_wanted(Workspace& workspace, const Address& address) {
    if (workspace.ui.wanted_entry != address) return;
    workspace.ui.wanted_entry.reset();
    ImGui::SetKeyboardFocusHere();
}

void control(Workspace& workspace, const Record& record, const ParamInfo& param, const ControlStyle& style,
             const std::function<void(std::optional<Value>)>& change) {
    if (gives_away(record, param)) return;
    const ui::ScopedId section(record.section().name), key(param.key);
    const std::optional<Value> derived_default = derived_default_for(workspace, record, param, style);
    const Value* value = derived_default ? &*derived_default : record.value(param);
    const bool given = value != nullptr && !derived_default && record.has(param) == record.gives(param);

    const std::string label = label_of(workspace, record, param, style);
    float width = style.width;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool has_address = is_in_scene(workspace.scene(), record, param);
    if (width > 0) {
        ImGui::AlignTextToFramePadding();
        ui::text(label, colour::dim);
        ImGui::SameLine();
    } else if (style.optional && param.type != Type::flag) {
        if (bool ticked = given; ImGui::Checkbox("##given", &ticked)) change(ticked ? derived_default : std::nullopt);
        ui::tooltip("Whether this is given here, or left to the material or to what is underneath.");
        ImGui::SameLine(0, px(6));
    }
    if (width == 0) width = ui::row_label(label, param.help);
    const bool is_label_clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);

    if (param.may_be_auto) width -= draw_auto_button(record.is_auto(param), *value, change);
    if (param.is_path) width -= draw_file_button(workspace, record, param);
    if (has_address) take_keys_if_wanted(workspace, address_of(record, param));
    ImGui::BeginGroup();
    std::optional<Value> result = Field{workspace, param, given}.draw(value, width);
    ImGui::EndGroup();
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) change(std::nullopt);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(corner, ImGui::GetItemRectMax()))
        explain(record, param, label);
    if (has_address && style.width == 0 && !workspace.is_simple() && !record.section().is_direction)
        draw_label_menu(workspace, address_of(record, param), value, is_label_clicked);
    if (result) change(stands_for_nothing(*result, param, style) ? std::nullopt : std::move(result));
}

void control(Workspace& workspace, const Record& record, const ParamInfo& param, const ControlStyle& style) {
    control(workspace, record, param, style, [&](std::optional<Value> value) {
        const bool is_extent =
            record.section().name == "grid" && param.type != Type::number && param.type != Type::integer;
        is_extent ? change_extent(workspace, param, value) : workspace.document.set(record, param, std::move(value));
    });
}

void controls_of(Workspace& workspace, Panel panel, const std::function<ControlStyle(const ParamInfo&)>& style_of) {
    const Scene& scene = workspace.scene();
    std::vector<std::pair<const Record*, const ParamInfo*>> settings;
    for (const Section& section : scene.schema().sections()) {
        if (section.is_list || section.name.find('.') != std::string::npos) continue;
        const Record& record = scene.table(section.name);
        for (const ParamInfo& param : section.params) {
            const bool is_idle = &record == &scene.medium() && scene.physics().setup().is_overruled(scene, param);
            if (param.panel == panel && record.uses(param) && !is_idle)
                settings.emplace_back(&record, &shown_key(scene, record, param));
        }
    }
    std::stable_partition(settings.begin(), settings.end(),
                          [](const auto& setting) { return setting.second->effect != Effect::restart; });
    for (const auto& [record, param] : settings) {
        if (&scene.medium() != record || model_file(scene, property_of(*record, *param)) == nullptr) {
            control(workspace, *record, *param, style_of ? style_of(*param) : ControlStyle{});
            continue;
        }
        // A property from a file is scaled rather than set.
        const Record& file = file_record(scene, property_of(*record, *param));
        control(workspace, file, *file.section().find(key::file::scale.key),
                {.label = fmt::format("{} ×", property_of(*record, *param).label)});
    }
}

}  // namespace wt
