#include "app/panels/teaching_panel.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/lesson_writer.hpp"
#include "app/panels/panel_facet.hpp"
#include "app/panels/workspace_commands.hpp"
#include "app/ui/widgets.hpp"
#include "engine/scene/pins.hpp"

namespace wt {
namespace {

bool hides_answer(const Workspace& workspace) {
    const Record* step = workspace.files.lesson().step();
    return step != nullptr && step->has(key::step::answer) && !workspace.files.is_answer_shown &&
           !workspace.files.is_writing();
}

std::string path_of(const std::string& pin) { return pin.substr(0, pin.find(" as ")); }

// A velocity gets a slider for its x.
void draw_along_x(Workspace& workspace, const Record& record, const ParamInfo& param, std::string_view label) {
    const Point value = std::get<Point>(*record.value(param));
    ParamInfo part = param;
    part.key = "x";
    part.type = Type::number;
    part.fallback = value.x;
    control(workspace, record, part, {.label = label}, [&](const std::optional<Value>& x) {
        workspace.document.set(record, param,
                               x ? std::optional<Value>(Point{std::get<double>(*x), value.z}) : std::nullopt);
    });
}

// A bare "Slip" or "Speed" would not say whose.
bool needs_its_name(const Scene& scene, const Record& record) {
    const std::string_view section = record.section().name;
    return section == "source" ? scene.sources().size() > 1 : record.section().is_placed() && section != "receiver";
}

// Nothing for an item that has been removed, or for a key that it no longer has.
void draw_pin(Workspace& workspace, const std::string& text) {
    const ui::ScopedId id("pinned " + path_of(text));
    const Scene& scene = workspace.scene();
    const Record* record = nullptr;
    Pin pin;
    try {
        pin = pin_of(scene.schema(), text);
        record = &record_at(scene, pin.address);
    } catch (const InputError&) {
        return;
    }
    const ParamInfo& param = shown_key(scene, *record, *pin.address.param);
    if (!record->uses(param) || param.type == Type::texts || (param.type > Type::triple && !record->has(param))) return;
    if (pin.label.empty())
        pin.label =
            needs_its_name(scene, *record) ? fmt::format("{} ({})", param.label, (*record)[key::name]) : param.label;
    if (param.type == Type::point && param.slider.low != param.slider.high && record->value(param) != nullptr)
        return draw_along_x(workspace, *record, param, pin.label);
    control(workspace, *record, param, {.label = pin.label});
}

// Those of a scene have the same keys as those of a step.
void draw_question(Workspace& workspace, const Record& record) {
    namespace k = key::step;
    if (record.has(k::question)) ui::paragraph(record[k::question], colour::warning, Font::body);
    if (!record.has(k::answer)) return;
    if (workspace.files.is_answer_shown) return ui::paragraph(record[k::answer], colour::accent, Font::body);
    workspace.files.is_answer_shown = ui::button("Show the answer", {}, false, true, ui::share_of_row(1));
}

void draw_step(Workspace& workspace, const Record& step) {
    namespace k = key::step;
    if (!step[k::title].empty()) ui::paragraph(step[k::title], colour::text, Font::strong);
    ui::paragraph(step[k::text], colour::text, Font::body);
    if (step.has(k::highlight)) {
        ImGui::Spacing();
        ImGui::BeginGroup();
        // With the label that it is pinned by, if it has none of its own.
        const Texts pins = workspace.scene().top()[key::top::pinned];
        const auto pinned = std::ranges::find(pins, step[k::highlight], path_of);
        draw_pin(workspace, pinned != pins.end() ? *pinned : step[k::highlight]);
        ImGui::EndGroup();
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin() - ImVec2(px(6), px(4)),
                                            ImGui::GetItemRectMax() + ImVec2(px(5), px(4)), colour::warning, px(5), 0,
                                            0.75F * px(2));
        ImGui::Spacing();
    }
    draw_question(workspace, step);
}

void draw_theory_menu(Workspace& workspace) {
    if (!ImGui::BeginPopup("theories")) return;
    const Record& view = workspace.scene().view();
    for (const Theory* theory : workspace.scene().physics().traits().theories) {
        bool chosen = is_chosen(workspace.scene(), *theory);
        if (ImGui::Checkbox(std::string(theory->label).c_str(), &chosen)) {
            Texts names = view[key::view::theory];
            chosen ? void(names.emplace_back(theory->name)) : void(std::erase(names, theory->name));
            workspace.document.set(view, key::view::theory, names);
        }
        ui::tooltip(theory->help);
    }
    ImGui::EndPopup();
}

void draw_experiments(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const float width = ui::share_of_row(3);
    if (ui::button(fmt::format("Theory  {}", icon::down), "Lay what the textbook predicts over the experiment.",
                   !scene.view()[key::view::theory].empty(), !scene.physics().traits().theories.empty(), width))
        ImGui::OpenPopup("theories");
    draw_theory_menu(workspace);
    ImGui::SameLine(0, px(4));
    if (ui::button("Compare", "Freezes this scene as A. Whatever you then change is B, and both run in step (C).",
                   workspace.runs.comparison() != nullptr, true, width))
        workspace.runs.toggle_comparison();
    ImGui::SameLine(0, px(4));
    if (ui::button("Reverse",
                   "Time reversal: the receivers play backward what they have heard so far, and the wave finds its "
                   "source again.",
                   scene.top().has(key::top::reverse), can_reverse(scene), width))
        workspace.document.control(&Player::toggle_reversal);
    if (workspace.runs.comparison() == nullptr) return;
    constexpr std::string_view help = "How A and B are shown. In the traces A is grey.";
    constexpr auto layouts = std::to_array<ui::Option>({{"Side by side", help}, {"Wipe", help}, {"Difference", help}});
    if (const auto layout = ui::button_grid(layouts, static_cast<std::size_t>(workspace.ui.layout), layouts.size()))
        workspace.ui.layout = static_cast<ComparisonLayout>(*layout);
    const std::string_view obstacle = workspace.runs.comparison()->obstacle_to_difference(workspace.simulation());
    if (workspace.ui.layout == ComparisonLayout::difference && !obstacle.empty())
        ui::paragraph(obstacle, colour::warning);
}

// A name that is too long for its column gets a line of its own.
void draw_row(std::string_view name, const std::array<std::string, 3>& cells, ImU32 tint) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x, line = px(18);
    const std::array ends{width - px(136), width - px(58), width};
    const float drop =
        ui::text_size(name, Font::small).x + ui::text_size(cells[0], Font::small).x + px(6) > ends[0] ? line : 0;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ui::draw_text(list, corner, {}, colour::dim, name, Font::small);
    for (std::size_t i = 0; i < cells.size(); ++i)
        ui::draw_text(list, corner + ImVec2(ends[i], drop), {1, 0}, tint, cells[i], Font::small);
    ImGui::Dummy({width, drop + line - px(4)});
}

std::string difference_text(const Finding& finding, double measured) {
    const auto shown = [](double value, double unit) { return std::round(value / unit) * unit + 0.0; };  // never -0
    const double error = measured - finding.predicted;
    if (finding.unit == Unit::degree) return fmt::format("{:+.2f}°", shown(error, 0.01));
    return finding.predicted == 0 ? ""
                                  : fmt::format("{:+.1f} %", shown(100 * error / std::abs(finding.predicted), 0.1));
}

}  // namespace

std::array<std::string, 3> cells_of(const Finding& finding, std::optional<double> measured) {
    const Scale scale = scale_for(finding.predicted, finding.unit);
    if (!measured) return {format_quantity(finding.predicted, scale), "not yet", ""};
    return {format_quantity(finding.predicted, scale), format_quantity(*measured, scale),
            difference_text(finding, *measured)};
}

void turn_page(Workspace& workspace, int direction) {
    const Lesson& lesson = workspace.files.lesson();
    if (lesson.size() == 0)
        return direction > 0 ? workspace.document.control(toggle_playing) : workspace.document.control(restart_run);
    direction > 0 && hides_answer(workspace) ? void(workspace.files.is_answer_shown = true)
                                             : workspace.opener.go_to_step(lesson.number() + direction);
}

void TeachingPanel::draw(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const Record* step = workspace.files.lesson().step();
    if (workspace.files.is_writing() && !workspace.ui.is_presenting) {
        draw_lesson_writer(workspace);
    } else {
        if (const std::string description = scene.top()[key::top::description]; step == nullptr && !description.empty())
            ui::paragraph(description, colour::dim, workspace.is_simple() ? Font::body : Font::small);
        if (workspace.files.lesson().size() > 0) draw_step_buttons(workspace);
        step != nullptr ? draw_step(workspace, *step) : draw_question(workspace, scene.top());
    }
    const bool leads_with_theory = step != nullptr;
    if (leads_with_theory) draw_theory(workspace);
    for (const std::string& path : scene.top()[key::top::pinned]) {
        if (step == nullptr || workspace.files.is_writing() ||
            path_of(step->value_or(key::step::highlight, {})) != path_of(path))
            draw_pin(workspace, path);
    }
    panel_facet(scene).draw_experiment(workspace);
    if (!workspace.is_simple()) draw_experiments(workspace);
    if (!leads_with_theory) draw_theory(workspace);
}

void TeachingPanel::draw_theory(const Workspace& workspace) {
    const bool is_due = ImGui::GetTime() - measured_at_ > 0.25;
    if (is_due) measured_at_ = ImGui::GetTime();
    for (const Theory* theory : workspace.scene().physics().traits().theories) {
        if (!is_chosen(workspace.scene(), *theory)) continue;
        const Prediction prediction = theory->predict(workspace.simulation());
        ImGui::Separator();
        if (prediction.findings.empty()) ui::text(theory->label, colour::text, Font::strong);
        if (!prediction.findings.empty()) draw_row("", {"Predicted", "Measured", "Diff."}, colour::dim);
        for (const Finding& finding : prediction.findings) draw_finding(finding, workspace, is_due);
        if (!prediction.note.empty())
            ui::paragraph(prediction.note, prediction.applies ? colour::dim : colour::warning);
        ImGui::Separator();
    }
}

void TeachingPanel::draw_finding(const Finding& finding, const Workspace& workspace, bool is_due) {
    const auto [entry, is_new] = measured_.try_emplace(fmt::format("{} {}", finding.quantity, finding.predicted < 0));
    if (is_due || is_new) entry->second = finding.measure(workspace.document.player().traces());
    std::array<std::string, 3> cells = cells_of(finding, entry->second);
    if (hides_answer(workspace)) cells = {"?", cells[1], ""};
    draw_row(finding.quantity, cells, colour::text);
}

}  // namespace wt
