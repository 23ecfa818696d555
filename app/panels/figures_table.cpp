#include "app/panels/figures_table.hpp"

#include <fmt/format.h>

#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

std::string difference_text(const Finding& finding, double measured) {
    const auto shown = [](double value, double unit) { return std::round(value / unit) * unit + 0.0; };  // never -0
    const double error = measured - finding.predicted;
    if (finding.unit == Unit::degree) return fmt::format("{:+.2f}°", shown(error, 0.01));
    return finding.predicted == 0 ? ""
                                  : fmt::format("{:+.1f} %", shown(100 * error / std::abs(finding.predicted), 0.1));
}

}  // namespace

void draw_figures(std::string_view name, const std::array<std::string, 3>& cells, ImU32 tint, FigureColumns columns) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x - columns.inset, line = px(18);
    const std::array ends{width - px(columns.last + 82), width - px(columns.last), width};
    const float drop =
        ui::text_size(name, Font::small).x + ui::text_size(cells[0], Font::small).x + px(6) > ends[0] ? line : 0;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ui::draw_text(list, corner, {}, colour::dim, name, Font::small);
    for (std::size_t i = 0; i < cells.size(); ++i)
        ui::draw_text(list, corner + ImVec2(ends[i], drop), {1, 0}, tint, cells[i], Font::small);
    ui::note_area(name, {corner, corner + ImVec2(width, drop + line)}, cells[1]);
    ImGui::Dummy({width, drop + line - px(4)});
}

bool has_reached_end(const Player& player) {
    return player.simulation().step() >= step_at(player.end_time(), player.simulation().time_step());
}

std::array<std::string, 3> cells_of(const Finding& finding, std::optional<double> measured, const Player& player) {
    const Scale scale = scale_for(finding.predicted, finding.unit);
    if (!measured) {
        const double end = player.end_time(), time = has_reached_end(player) ? end : player.simulation().time();
        return {format_quantity(finding.predicted, scale), std::string(finding.measure.excuse(time, end)), ""};
    }
    return {format_quantity(finding.predicted, scale), format_quantity(*measured, scale),
            difference_text(finding, *measured)};
}

}  // namespace wt
