#include "app/physics/acoustic/misfit_plot.hpp"

#include <fmt/format.h>

#include "app/ui/axes.hpp"

namespace wt {
namespace {

using Standing = Inversion::Standing;

// A line for each band, since the misfit of one says nothing of the next.
template <class Height>
void draw_history(std::span<const Standing> history, const ui::AxisMap& across, ImU32 colour, Height height) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto place = [&](const Standing& own) { return ImVec2(across.pixel(own.iteration), height(own)); };
    for (std::size_t i = 1; i < history.size(); ++i) {
        if (history[i].iteration == history[i - 1].iteration)
            list.PathStroke(colour, 0, px(2));
        else if (list._Path.empty())
            list.PathLineTo(place(history[i - 1]));
        list.PathLineTo(place(history[i]));
    }
    list.PathStroke(colour, 0, px(2));
    list.AddCircleFilled(place(history.back()), px(4), colour);
}

// Returns the axis of iterations.
ui::AxisMap draw_bands(const Inversion& inversion, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ui::AxisMap across{0, 0, area.Min.x, area.Max.x};
    for (const Inversion::Band& band : inversion.bands()) across.to += band.iterations;
    for (int first = 0; const Inversion::Band& band : inversion.bands()) {
        const ImRect own{across.pixel(first), area.Min.y, across.pixel(first + band.iterations), area.Max.y};
        list.AddRect(own.Min, own.Max + ImVec2(1, 0), colour::line);
        ui::draw_text(list, {own.GetCenter().x, own.Min.y - px(3)}, {0.5F, 1},
                      &band == &inversion.band() ? colour::text : colour::faint,
                      format_quantity(band.frequency, Unit::hertz, 3), Font::small);
        first += band.iterations;
    }
    ui::draw_bottom_axis(list, across, area.Max.y, Unit::none);
    return across;
}

}  // namespace

void draw_misfit(const Inversion& inversion, const ImRect& area, bool shows_error) {
    if (area.GetHeight() < px(20)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ui::AxisMap across = draw_bands(inversion, area);
    const std::vector<Standing>& history = inversion.history();
    if (history.empty()) return;

    const auto decades = [](const Standing& own) { return std::log10(std::max(own.misfit, 1e-6)); };
    const int deepest =
        std::min(-2, static_cast<int>(std::floor(decades(std::ranges::min(history, {}, &Standing::misfit)))));
    const ui::AxisMap down{0, 1.0 * deepest, area.Min.y + px(5), area.Max.y - px(5)};
    for (int power = 0; power >= deepest; power -= area.GetHeight() < px(16) * static_cast<float>(1 - deepest) ? 2 : 1)
        ui::draw_text(list, {area.Min.x - px(8), down.pixel(power)}, {1, 0.5F}, colour::dim,
                      fmt::format("{:g} %", 100 * std::pow(10.0, power)), Font::small);
    const auto draw_key = [&](float y, ImU32 colour, std::string_view name, const std::string& value) {
        ui::draw_text(list, {area.Max.x + px(12), y}, {}, colour, fmt::format("{}\n{}", name, value), Font::small);
    };
    if (shows_error) {
        const double worst = std::max(std::ranges::max(history, {}, &Standing::model_error).model_error, 1e-9);

        draw_history(history, across, colour::warning, [&](const Standing& own) {
            return down.pixel(std::max<double>(std::log10(own.model_error / worst), deepest));
        });
        draw_key(area.Min.y + px(40), colour::warning, "Model error",
                 format_quantity(history.back().model_error, Unit::speed, 3));
    }
    draw_history(history, across, colour::accent, [&](const Standing& own) { return down.pixel(decades(own)); });
    draw_key(area.Min.y, colour::accent, "Misfit", format_number(100 * history.back().misfit, 2) + " %");
}

}  // namespace wt
