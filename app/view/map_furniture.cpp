#include "app/view/map_furniture.hpp"

#include "app/ui/widget_report.hpp"
#include "app/view/labels.hpp"
#include "app/view/town_names.hpp"
#include "engine/base/sphere.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {
namespace {

// A flat map keeps one width for a degree of longitude, so its scale changes from north to south.
std::string where_it_holds(const Camera& camera, Point middle) {
    if (camera.is_globe()) return " at the centre";
    const auto width_at = [&](float y) {
        return std::cos(radians(camera.to_scene({camera.picture().Min.x, y}).value_or(middle).z));
    };
    const auto [least, most] =
        std::minmax({width_at(camera.picture().Min.y), std::cos(radians(middle.z)), width_at(camera.picture().Max.y)});
    if (most < 1.02 * least) return "";
    return std::abs(middle.z) < 0.5 ? " at the equator" : " at " + format_latitude(std::round(middle.z));
}

ImRect area_of_bar(const ScaleBar& bar, ImVec2 corner) {
    const ImVec2 words = ui::text_size(bar.words, Font::small);
    return {corner - ImVec2(std::max(bar.pixels, words.x), words.y + px(7)), corner};
}

void draw_scale_bar(const ScaleBar& bar, ImVec2 corner, ImDrawList& list) {
    const ImVec2 left = corner - ImVec2(bar.pixels, 0), tick{0, px(5)};
    const std::array line{left - tick, left, corner, corner - tick};
    list.AddPolyline(line.data(), line.size(), colour::faded(colour::canvas, 150), 0, px(3));
    list.AddPolyline(line.data(), line.size(), colour::text, 0, px(1));
    draw_haloed_text(list, corner - ImVec2(0, px(7)), {1, 1}, colour::text, bar.words);
    ui::note_area("scale bar", {left - tick, corner}, bar.words);
}

// In the lower right corner, and above the small print if that reaches so far.
ImVec2 free_corner(const ImRect& picture, const std::vector<ImRect>& taken) {
    const ImVec2 corner = picture.Max - ImVec2(px(12), px(12));
    const ImRect wanted{corner - ImVec2(px(170), px(2)), corner};
    const bool is_taken = std::ranges::any_of(
        taken, [&](const ImRect& other) { return other.Overlaps(wanted) && other.Min.x < picture.Min.x + px(8); });
    return corner - ImVec2(0, is_taken ? px(32) : 0);
}

void draw_towns(const Model& model, const Camera& camera, std::vector<ImRect> taken, ImDrawList& list) {
    constexpr std::string_view credit = "Towns: GeoNames, CC BY 4.0";
    const ImVec2 corner = camera.picture().Min + ImVec2(px(8), px(6));
    taken.emplace_back(corner, corner + ui::text_size(credit, Font::small));
    for (const Record& label : model.scene().records("label"))
        taken.push_back(plate_of_label(label, model.grid(), camera));
    const std::vector<TownName> names = lay_out_towns(model, camera, taken);
    for (const TownName& name : names) draw_town(name, list);
    if (!names.empty()) draw_haloed_text(list, corner, {}, colour::faded(colour::text, 190), credit);
}

}  // namespace

std::optional<ScaleBar> scale_bar_for(const Camera& camera) {
    const ImVec2 middle = camera.picture().GetCenter();
    const auto west = camera.to_scene(middle - ImVec2(1, 0)), east = camera.to_scene(middle + ImVec2(1, 0));
    if (camera.is_orbiting() || !west || !east || camera.picture().GetWidth() < px(200)) return std::nullopt;
    const double per_pixel = distance_between(*west, *east) / 2, metres = ui::round_step(px(56) * per_pixel);
    return ScaleBar{metres, static_cast<float>(metres / per_pixel),
                    format_quantity(metres, Unit::metre) + where_it_holds(camera, *west)};
}

void draw_map_furniture(const Model& model, const Camera& camera, std::vector<ImRect> taken, ImDrawList& list,
                        bool may_scale, bool may_name) {
    if (!model.grid().is_geographic()) return;
    if (const auto bar = scale_bar_for(camera); bar && may_scale && model.scene().view()[key::view::scale_bar]) {
        const ImVec2 corner = free_corner(camera.picture(), taken);
        draw_scale_bar(*bar, corner, list);
        taken.push_back(area_of_bar(*bar, corner));
    }
    if (may_name) draw_towns(model, camera, std::move(taken), list);
}

}  // namespace wt
