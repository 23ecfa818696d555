#include "app/panels/source_panel.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/object_list.hpp"
#include "app/panels/panel_facet.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

void draw_chooser(Workspace& workspace, const Record& source) {
    if (workspace.scene().sources().size() == 1) return;
    std::vector<std::string> names;
    for (const Record& other : workspace.scene().sources()) names.push_back(other[key::name]);
    const std::vector<std::string_view> options(names.begin(), names.end());
    const float width =
        ui::row_label("Editing", "The source that these settings belong to. New sources copy the selected one.");
    if (const auto index = ui::choice(source[key::name], options, width))
        workspace.selection.select(workspace.scene().sources()[*index]);
}

void draw_clear_button(Workspace& workspace) {
    const auto sources = workspace.scene().sources();
    if (sources.size() < 2 ||
        !ui::button("Keep only the first source", "Removes the others, which would all fire at each restart.", false,
                    true, ImGui::GetContentRegionAvail().x))
        return;
    Edits edits;
    for (const Record& source : sources.subspan(1)) edits.emplace_back(Remove{address_of(source)});
    workspace.document.edit(edits);
}

// A point, a line and a drop need very different amplitudes to look alike.
Slider amplitude_slider(const Workspace& workspace, Record source) {
    source.unset(key::source::amplitude);
    const Model& model = workspace.simulation().model();
    return {0, 4 * workspace.scales().field /
                   model.physics().acquisition().expected_amplitude(model, model.as_played(source))};
}

void draw_setting(Workspace& workspace, const Record& source, ParamInfo param) {
    ControlStyle style;
    if (param.key == key::source::delay.key)
        style.derived_default = key::source::has_wavelet(source) ? delay_of(source) : 0;
    if (param.key == key::source::wavelet.key && source.has(key::source::file))
        style.derived_default = std::string("from the file");
    if (param.key == key::source::end_frequency.key) style.derived_default = 2 * source[key::source::frequency];
    if (param.slider.basis == Slider::Basis::amplitude) param.slider = amplitude_slider(workspace, source);
    control(workspace, source, param, style, [&](std::optional<Value> value) {
        if (!value || param.key != key::source::kind.key)
            return workspace.document.set(source, param, std::move(value));
        tool_facet(workspace.scene()).change_kind(workspace, source, std::get<std::string>(*value));
    });
}

ImRect plot_frame(ImVec2 size, std::string_view help) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ui::tooltip(help);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colour::canvas, px(4));
    return {corner + ImVec2(px(6), px(6)), corner + size - ImVec2(px(6), px(21))};
}

void label_ends(const ImRect& plot, std::string_view left, std::string_view right) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ui::draw_text(list, plot.GetBL() + ImVec2(0, px(3)), {}, colour::faint, left, Font::small);
    ui::draw_text(list, plot.Max + ImVec2(0, px(3)), {1, 0}, colour::dim, right, Font::small);
}

}  // namespace

void SourcePanel::draw(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    if (scene.sources().empty()) return ui::paragraph("Click in the wave view with the Source tool to place one.");
    for (const Record* item : workspace.selection.items(scene)) {
        if (item->section().name == "source") shown_ = (*item)[key::name];
    }
    const Record* last = scene.find("source", shown_);
    const Record& source = last != nullptr ? *last : scene.sources().front();

    draw_chooser(workspace, source);
    const ui::ScopedId id(source[key::name]);
    draw_name_row(workspace, source);
    // The frequency is what is changed most, so it comes before the rest.
    std::vector<const ParamInfo*> params;
    for (const ParamInfo& param : source.section().params) {
        if (param.key == key::item::off.key) break;
        if (param.key != key::name.key && param.choices.size() != 1 && param.stands_for.empty() && source.uses(param))
            params.push_back(&param);
    }
    std::stable_partition(params.begin(), params.end(),
                          [](const ParamInfo* own) { return own->key == key::source::frequency.key; });
    ImGui::BeginDisabled(is_locked(source));
    for (const ParamInfo* param : params) {
        if (!is_off(source) && !is_hidden_source(source))
            panel_facet(scene).draw_before_setting(workspace, source, *param);
        if (param->key == key::source::wavelet.key)
            draw_preview(workspace, workspace.simulation().model().as_played(source));
        draw_setting(workspace, source, shown_key(scene, source, *param));
    }
    ImGui::EndDisabled();
    draw_clear_button(workspace);
}

void SourcePanel::draw_preview(const Workspace& workspace, const Record& source) {
    const Wavelet wavelet(source);
    if (previewed_ != source) {
        previewed_ = source;
        constexpr int samples = 1024,
                      padding = 4;  // quiet on either side, so that the spectrum's taper spares the pulse
        waveform_length_ = wavelet.is_continuous() ? 4 / wavelet.frequency() : 2 * wavelet.lead();
        std::vector<float> padded(static_cast<std::size_t>(samples) * padding);
        for (int i = 0; i < samples * padding; ++i)
            padded[i] = static_cast<float>(wavelet.value((i - samples * padding / 2.0) * waveform_length_ / samples));
        waveform_.assign(padded.begin() + samples * (padding - 1) / 2, padded.begin() + samples * (padding + 1) / 2);
        spectrum_ = spectrum_of(padded, waveform_length_ / samples);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - px(6)) / 2, px(76)};
    const ImRect wave = plot_frame(size, "The wavelet in time.");
    list.AddLine({wave.Min.x, wave.GetCenter().y}, {wave.Max.x, wave.GetCenter().y}, colour::raised);
    ui::draw_curve(list, waveform_, wave.Min.x, wave.Max.x, {-1, 1, wave.Max.y, wave.Min.y}, colour::accent);
    label_ends(wave, "Wavelet", "0–" + format_quantity(waveform_length_, Unit::second, 2));

    ImGui::SameLine(0, px(6));
    const ImRect bins = plot_frame(size, "Its amplitude spectrum. The grid smears whatever reaches the tinted part.");
    const double highest = rounded(1.5 * wavelet.highest_frequency(), 2);
    const double carried = workspace.simulation().highest_carried();
    const ui::AxisMap across{0, highest, bins.Min.x, bins.Max.x};
    if (carried < highest)
        list.AddRectFilled({across.pixel(carried), bins.Min.y}, bins.Max, colour::faded(colour::warning, 26));
    const auto shown =
        std::span(spectrum_.amplitudes)
            .first(std::min(spectrum_.amplitudes.size(), static_cast<std::size_t>(highest / spectrum_.resolution) + 1));
    ui::draw_curve(list, shown, bins.Min.x, bins.Max.x, {0, ui::largest_of(shown), bins.Max.y, bins.Min.y},
                   colour::accent);
    label_ends(bins, "Spectrum", "0–" + format_quantity(highest, Unit::hertz, 2));
}

}  // namespace wt
