#include "app/physics/acoustic/inversion_plot.hpp"

#include <fmt/format.h>

#include "app/physics/acoustic/misfit_plot.hpp"
#include "app/ui/widget_report.hpp"
#include "app/view/colour_bars.hpp"

namespace wt {
namespace {

// Two by two at the top of `area`, each with its title over it and as large as the model's shape allows.
std::array<ImRect, 4> places_in(const ImRect& area, Point size) {
    const ImVec2 gap{px(34), px(28)};
    const auto aspect = static_cast<float>(size.x / size.z);
    const float width = std::min((area.GetWidth() - gap.x) / 2, aspect * (area.GetHeight() / 2 - gap.y));
    const ImVec2 each = ImMax(ImFloor(ImVec2(width, width / aspect)), {1, 1});
    const ImVec2 first{std::floor(area.GetCenter().x - each.x - gap.x / 2), area.Min.y + gap.y};
    std::array<ImRect, 4> places;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const ImVec2 corner = first + (each + gap) * ImVec2(i % 2 == 0 ? 0 : 1, i < 2 ? 0 : 1);
        places[i] = {corner, corner + each};
    }
    return places;
}

std::string words_of_standing(const Inversion& inversion) {
    return fmt::format("Iteration {}  ·  {}", inversion.iterations_done(),
                       format_quantity(inversion.band().frequency, Unit::hertz, 3));
}

}  // namespace

void InversionPlot::follow(const InversionRun& run, const Model& model) {
    const Inversion& inversion = run.inversion();
    const Grid& grid = inversion.simulation().grid();
    const Palette &palette = palette_of(model, false), &signs = palette_of(model, true);
    const std::tuple now(run.number(), inversion.history().size(), &palette);
    const auto before = std::exchange(painted_, now);
    if (before == now) return;
    const auto paint_speeds = [&](Part part, const std::vector<float>& speeds) {
        pictures_[part].paint(grid, [&](std::size_t cell) {
            return palette.at(static_cast<float>((speeds[cell] - speeds_.low) / (speeds_.high - speeds_.low)));
        });
    };
    if (std::get<0>(before) != run.number() || std::get<2>(before) != &palette) {
        // With room for speeds that have gone astray.
        const auto [low, high] = std::ranges::minmax(inversion.truth());
        const double step = ui::round_step(std::max(high - low, 0.1F * high) / 12);
        speeds_ = {step * std::floor(low / step - 1), step * std::ceil(high / step + 0.5)};
        paint_speeds(truth, inversion.truth());
        paint_speeds(start, inversion.start());
    }
    paint_speeds(current, inversion.speeds());
    const std::vector<float>& slopes = inversion.gradient();
    const float peak = usual_peak(slopes, 0.004);
    pictures_[gradient].paint(
        grid, [&](std::size_t cell) { return signs.at(slopes.empty() ? 0 : -0.85F * slopes[cell] / peak); });
}

void InversionPlot::draw_part(const Inversion& inversion, Part part, const ImRect& place, bool is_hidden) const {
    constexpr std::array<const char*, parts> titles{"True", "Start", "Current", "Gradient"};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Grid& grid = inversion.simulation().grid();
    const ui::AxisMap across{0, grid.size.x, place.Min.x, place.Max.x}, down{0, grid.size.z, place.Min.y, place.Max.y};

    ui::draw_text(list, place.Min - ImVec2(0, px(5)), {0, 1}, colour::text, titles[part], Font::strong);
    if (part == truth || part == current) ui::draw_left_axis(list, down, place.Min.x, Unit::metre);
    if (part >= current) ui::draw_bottom_axis(list, across, place.Max.y, Unit::metre);
    if (is_hidden) {
        list.AddRectFilled(place.Min, place.Max, colour::panel);
        return ui::draw_text(list, place.GetCenter(), {0.5F, 0.5F}, colour::dim, "Hidden", Font::title);
    }
    pictures_[part].draw(across, down);
    if (part == gradient) return;
    const std::vector<float>& speeds = part == truth   ? inversion.truth()
                                       : part == start ? inversion.start()
                                                       : inversion.speeds();
    if (const std::optional<float> speed = value_at_pointer(speeds, grid, across, down)) {
        const Point at{across.value(ImGui::GetMousePos().x), down.value(ImGui::GetMousePos().y)};
        ui::draw_label(list, place.Max - ImVec2(px(4), px(4)), {1, 1}, colour::text,
                       fmt::format("{} at {}", format_quantity(*speed, Unit::speed), format_place(at)), Font::small);
    }
}

void InversionPlot::draw(Session& session, const Camera& /*camera*/, const ImRect& area) {
    const auto* run = latest<InversionRun>(session);
    if (run == nullptr) return;
    const Model& model = session.simulation().model();
    const Inversion& inversion = run->inversion();
    follow(*run, model);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_hidden = hides_truth(session.scene());
    const float heading = px(26), axis = px(52);
    const ImRect models{area.Min.x, area.Min.y + heading, area.Max.x, area.Max.y - axis - 0.17F * area.GetHeight()};
    const std::array places = places_in(models, inversion.simulation().grid().size);
    for (const Part part : {truth, start, current, gradient})
        draw_part(inversion, part, places[part], part == truth && is_hidden);

    const float left = places[truth].Min.x, right = places[start].Max.x;
    const std::string standing = words_of_standing(inversion);
    ui::draw_text(list, {left, models.Min.y}, {0, 1}, colour::text, session.scene().top()[key::top::title],
                  Font::title);
    ui::draw_text(list, {right, models.Min.y}, {1, 1}, colour::text, standing, Font::title);
    ui::note_area("inversion", models, standing);
    const auto speed_at = [&](double level) {
        return format_quantity(std::lerp(speeds_.low, speeds_.high, level), Unit::speed, 3);
    };
    draw_colour_bar({palette_of(model, false), "Speed", {}, speed_at}, list, places[start]);
    draw_colour_bar({palette_of(model, true),
                     "Wanted",
                     {},
                     [](double level) { return level > 0.9    ? "faster"
                                               : level < -0.9 ? "slower"
                                                              : ""; },
                     0.85F},
                    list, places[gradient]);
    const float top = places[current].Max.y + axis;
    draw_misfit(inversion, {left, top, right, std::min(area.Max.y, top + px(260))}, !is_hidden);
}

}  // namespace wt
