#include "app/panels/teaching_panel.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/figures_table.hpp"
#include "app/panels/lesson_writer.hpp"
#include "app/panels/locating_panel.hpp"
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
            if (chosen) {
                names.emplace_back(theory->name);
            } else {
                std::erase(names, theory->name);
            }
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

}  // namespace

void turn_page(Workspace& workspace, int direction) {
    const Lesson& lesson = workspace.files.lesson();
    if (lesson.size() == 0)
        return direction > 0 ? workspace.document.control(toggle_playing) : workspace.document.control(restart_run);
    if (direction > 0 && hides_answer(workspace)) {
        workspace.files.is_answer_shown = true;
    } else {
        workspace.opener.go_to_step(lesson.number() + direction);
    }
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
    draw_locating_panel(workspace);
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
    const bool is_due = follow_run(workspace.document.player());
    for (const Theory* theory : workspace.scene().physics().traits().theories) {
        if (!is_chosen(workspace.scene(), *theory)) continue;
        const Prediction prediction = prediction_of(*theory, workspace.simulation());
        ImGui::Separator();
        if (prediction.findings.empty()) ui::text(theory->label, colour::text, Font::strong);
        if (!prediction.findings.empty()) draw_findings(*theory, prediction.findings, workspace, is_due);
        if (!prediction.note.empty())
            ui::paragraph(prediction.note, prediction.applies ? colour::dim : colour::warning);
        ImGui::Separator();
    }
}

// Returns whether it is time to measure. The end of a run that loops is on show for one frame only.
bool TeachingPanel::follow_run(const Player& player) {
    const Simulation& simulation = player.simulation();
    if (!measured_in_ || effect_between(*measured_in_, simulation.start()) > Effect::redraw) readings_.clear();
    measured_in_ = simulation.start();
    const bool has_ended = has_reached_end(player), is_ending = !std::exchange(has_ended_, has_ended) && has_ended;
    const bool is_due = is_ending || ImGui::GetTime() - measured_at_ > 0.25;
    if (is_due) measured_at_ = ImGui::GetTime();
    return is_due;
}

// A long table scrolls by itself, so that what is under it stays in reach.
void TeachingPanel::draw_findings(const Theory& theory, const std::vector<Finding>& findings,
                                  const Workspace& workspace, bool is_due) {
    constexpr std::size_t findings_in_view = 12;
    const bool scrolls = findings.size() > findings_in_view;
    const float bar = scrolls ? ImGui::GetStyle().ScrollbarSize : 0, top = ImGui::GetCursorPosY();
    draw_figures("", {"Predicted", "Measured", "Diff."}, colour::dim, {.inset = bar});
    if (scrolls)
        ImGui::BeginChild(std::string(theory.name).c_str(),
                          {0, (findings_in_view - 0.5F) * (ImGui::GetCursorPosY() - top)});
    for (const Finding& finding : findings) draw_finding(finding, workspace, is_due);
    if (scrolls) ImGui::EndChild();
}

void TeachingPanel::draw_finding(const Finding& finding, const Workspace& workspace, bool is_due) {
    const Player& player = workspace.document.player();
    Reading& reading = readings_[fmt::format("{} {}", finding.quantity, finding.predicted < 0)];
    reading.is_stale = reading.is_stale || is_due;
    if (reading.is_stale && ImGui::IsRectVisible({1, px(36)})) {
        reading.value = finding.measure(player.traces());
        reading.has_failed = !reading.value && (reading.has_failed || has_ended_);
        reading.is_stale = false;
    }
    Finding shown = finding;
    if (reading.has_failed) shown.measure.settled = 0;  // it will be no different when the run is played again
    std::array<std::string, 3> cells = cells_of(shown, reading.value, player);
    if (hides_answer(workspace)) cells = {"?", cells[1], ""};
    draw_figures(finding.quantity, cells, colour::text);
}

}  // namespace wt
