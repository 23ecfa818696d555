#include "app/panels/repeat_sheet.hpp"

#include "app/panels/controls.hpp"
#include "app/tools/arranging.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace repetition {
namespace {

// clang-format off
const Param<int> columns({.key = "columns", .label = "Columns", .range = {1, 1000}, .slider = {1, 20}, .fallback = 4.0,
    .help = "How many there are across, with the original."});
const Param<int> rows({.key = "rows", .label = "Rows", .range = {1, 1000}, .slider = {1, 20}, .fallback = 1.0,
    .help = "How many there are down the picture."});
const Param<Point> step({.key = "step", .label = "Step", .range = {-1e9, 1e9},
    .help = "From one to the next, across and down. Those that would lie outside the model are left out."});
const Param<bool> staggers({.key = "staggers", .label = "Staggered", .fallback = false, .help = "Shifts every other row by half a step."});
// clang-format on

// As large again as the selection, so that the copies stand apart.
Point usual_step(const Workspace& workspace) {
    const Grid& grid = workspace.simulation().grid();
    double extent = grid.size.x / 40;
    for (const Record& item : selected_items(workspace)) {
        if (item.has(key::shape::size)) extent = std::max({extent, item[key::shape::size].x, item[key::shape::size].z});
    }
    return Point{1, 1} * rounded(2 * extent, 2);
}

}  // namespace
}  // namespace repetition

void RepeatSheet::accept(Workspace& workspace) const {
    namespace k = repetition;
    workspace.ui.sheet = Sheet::none;
    if (!answers_) return;
    const Record& answers = *answers_;
    workspace.messages.attempt([&] {
        repeat_selected(workspace, {answers[k::columns], answers[k::rows], answers[k::step], answers[k::staggers]});
    });
}

void RepeatSheet::draw(Workspace& workspace) {
    namespace k = repetition;
    if (workspace.ui.sheet != Sheet::repeat) return answers_.reset();
    if (!answers_) {
        section_ = {"repeat", false, {k::columns, k::rows, k::step, k::staggers}};
        section_.params[2].unit = workspace.simulation().grid().unit();
        section_.params[2].fallback = k::usual_step(workspace);
        answers_.emplace(section_);
    }
    const ui::Overlay overlay("repeat", {px(380), 0});
    ui::text("Repeat the selection", colour::text, Font::strong);
    Record& answers = *answers_;
    for (const ParamInfo& param : section_.params) {
        control(workspace, Record(answers), param, {}, [&](const std::optional<Value>& value) {
            workspace.messages.attempt([&] { answers.set_or_unset(param, value); });
        });
    }
    const float width = ui::share_of_row(2);
    if (ui::button("Repeat", "Enter", true, true, width)) accept(workspace);
    ImGui::SameLine(0, px(4));
    if (ui::button("Cancel", "Escape", false, true, width)) workspace.ui.sheet = Sheet::none;
}

}  // namespace wt
