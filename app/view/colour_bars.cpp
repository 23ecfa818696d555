#include "app/view/colour_bars.hpp"

#include <fmt/format.h>

#include "app/ui/axes.hpp"
#include "app/view/colouring.hpp"

namespace wt {
namespace {

std::string wave_label(const Simulation& simulation, const ColourScale& scale, double level) {
    const Show show = simulation.now().view()[key::view::show];
    if (show == Show::arrival)
        return format_quantity((1 - level) * scale.limit, scale_for(scale.limit, Unit::second), 3);
    const Wording wording = wording_of(simulation.now());
    const double value = scale.value_at(level);
    if (show == Show::intensity && wording.zero_decibels > 0)
        return value > 0 ? fmt::format("{:.0f} dB", in_decibels(std::sqrt(value) / wording.zero_decibels)) : "Silence";
    if (scale.decibels > 0 && std::abs(level) < 1)
        return format_quantity((std::abs(level) - 1) * scale.decibels / (show == Show::intensity ? 2 : 1),
                               Unit::decibel, 3);
    if (show != Show::intensity) return ui::format_amplitude(value, shown_unit(simulation.now()), 2);
    std::string number = format_number(value, 2);
    if (wording.unit.empty()) return number;
    return fmt::format(fmt::runtime(wording.unit.find('/') == std::string_view::npos ? "{} {}²" : "{} ({})²"), number,
                       wording.unit);
}

// Under `above`, with its titles over its ends.
void draw_level_bar(const ColourBar& own, ImDrawList& list, const ImRect& above) {
    const float half = std::clamp(above.GetWidth() / 2 - px(44), px(24), px(170));
    const ImRect bar{ImFloor(ImVec2(above.GetCenter().x - half, above.Max.y + px(23))),
                     ImFloor(ImVec2(above.GetCenter().x + half, above.Max.y + px(32)))};
    const ui::AxisMap levels{own.palette.diverging ? -1.0 : 0.0, 1, bar.Min.x, bar.Max.x};
    for (int column = 0; column < static_cast<int>(bar.GetWidth()); ++column) {
        const float x = bar.Min.x + static_cast<float>(column);
        list.AddRectFilled({x, bar.Min.y}, {x + 1, bar.Max.y},
                           own.palette.at(own.reach * static_cast<float>(levels.value(x + 0.5F))));
    }
    list.AddRect(bar.Min, bar.Max, colour::line);
    const float side = own.second_title.empty() ? 0.5F : 1;
    ui::draw_text(list, {ImLerp(bar.Min.x, bar.Max.x, side), bar.Min.y - px(3)}, {side, 1}, colour::dim, own.title,
                  Font::small);
    ui::draw_text(list, bar.Min - ImVec2(0, px(3)), {0, 1}, colour::dim, own.second_title, Font::small);
    for (const double share : {0.0, 0.5, 1.0}) {
        const double level = std::lerp(levels.from, levels.to, share);
        ui::draw_text(list, {levels.pixel(level), bar.Max.y + px(3)}, {0.5F, 0}, colour::dim, own.label(level),
                      Font::small);
    }
}

ColourBar bar_of_model(const Simulation& simulation, const Property& property) {
    const auto reading_at = [&, range = coloured_range(simulation, property)](double level) {
        return simulation.physics().setup().reading_of(simulation.now(), property.param,
                                                       std::lerp(range.low, range.high, level));
    };
    return {model_palette(), reading_at(0).param->label, {}, [=](double level) {
                const PropertyReading reading = reading_at(level);
                return format_quantity(reading.value, reading.param->unit, 3);
            }};
}

}  // namespace

void draw_colour_bar(const ColourBar& own, ImDrawList& list, const ImRect& beside) {
    const float half = std::clamp(beside.GetHeight() / 2 - px(30), px(24), px(130)),
                shift = own.second_title.empty() ? px(10) : 0;
    const ImRect bar{ImFloor(ImVec2(beside.Max.x + px(14), beside.GetCenter().y - half + shift)),
                     ImFloor(ImVec2(beside.Max.x + px(24), beside.GetCenter().y + half + shift))};
    const ui::AxisMap levels{own.palette.diverging ? -1.0 : 0.0, 1, bar.Max.y, bar.Min.y};
    for (int row = 0; row < static_cast<int>(bar.GetHeight()); ++row) {
        const float y = bar.Min.y + static_cast<float>(row);
        list.AddRectFilled({bar.Min.x, y}, {bar.Max.x, y + 1},
                           own.palette.at(own.reach * static_cast<float>(levels.value(y + 0.5F))));
    }
    list.AddRect(bar.Min, bar.Max, colour::line);
    ui::draw_text(list, bar.Min - ImVec2(0, px(12)), {0, 1}, colour::dim, own.title, Font::small);
    ui::draw_text(list, bar.GetBL() + ImVec2(0, px(12)), {}, colour::dim, own.second_title, Font::small);
    const int pieces = half > px(60) ? 4 : 2;
    for (int i = 0; i <= pieces; ++i) {
        const double level = std::lerp(levels.from, levels.to, static_cast<double>(i) / pieces);
        ui::draw_text(list, {bar.Max.x + px(6), levels.pixel(level)}, {0, 0.5F}, colour::dim, own.label(level),
                      Font::small);
    }
}

void draw_colour_bars(const Simulation& simulation, const ColourScale& scale, ImDrawList& list, const ImRect& picture,
                      bool are_level) {
    const Display display = shown_display(simulation);
    const ColourBar waves{
        palette_of(simulation.model(), display.is_signed || display.second), display.label, display.second_label,
        [&](double level) { return wave_label(simulation, scale, display.second ? std::abs(level) : level); },
        display.second ? 0.8F : 1};  // as in common.glsl
    const Property* property = coloured_property(simulation);
    const auto draw = are_level ? draw_level_bar : draw_colour_bar;
    if (property == nullptr) return draw(waves, list, picture);
    const ImVec2 middle = picture.GetCenter();
    draw(waves, list, {picture.Min, are_level ? ImVec2(middle.x, picture.Max.y) : ImVec2(picture.Max.x, middle.y)});
    draw(bar_of_model(simulation, *property), list,
         {are_level ? ImVec2(middle.x, picture.Min.y) : ImVec2(picture.Min.x, middle.y), picture.Max});
}

}  // namespace wt
