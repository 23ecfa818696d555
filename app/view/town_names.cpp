#include "app/view/town_names.hpp"

#include "app/view/labels.hpp"
#include "engine/base/sphere.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {
namespace {

// A town is named once it stands so many pixels from any larger one. A village needs twice the room of a capital.
bool stands_clear(const Town& town, double pixels_per_metre, float least_room) {
    const double room = town.isolation * pixels_per_metre / least_room;
    return room >= 1 && room >= 1 + 0.3 * std::log10(1e7 / town.population);
}

// With those just outside the picture, whose names may crowd out ones inside it. The sought come first.
std::vector<TownName> towns_with_room(const Model& model, const Camera& camera) {
    const Grid& grid = model.grid();
    const std::string sought = plainly_spelt(model.scene().view().value_or(key::view::town, {}));
    const float least_room = px(48), margin = px(400);
    ImRect around = camera.picture();
    around.Expand(margin);
    const double reach = margin / camera.pixels_per_metre(), north = grid.place_of(camera.window()[0]).z + reach,
                 south = grid.place_of(camera.window()[1]).z - reach;
    std::vector<TownName> names;
    for (const Town& town : all_towns()) {
        if (town.at.z > north || town.at.z < south) continue;
        const bool is_sought = town.spelling == sought;
        if (!is_sought && !stands_clear(town, camera.pixels_per_metre() / metres_per_degree, least_room)) continue;
        if (!grid.contains(town.at) || !camera.faces(town.at)) continue;
        if (const ImVec2 dot = camera.to_screen(town.at); around.Contains(dot))
            names.push_back({&town, dot, {}, is_sought});
    }
    std::stable_partition(names.begin(), names.end(), std::mem_fn(&TownName::is_sought));
    return names;
}

ImRect with_dot(const TownName& name) {
    ImRect whole = name.words;
    whole.Add(name.dot);
    whole.Expand(px(3));
    return whole;
}

bool overlaps_any(const ImRect& own, std::span<const ImRect> others) {
    return std::ranges::any_of(others, [&](const ImRect& other) { return own.Overlaps(other); });
}

// On the side of the higher ground, which keeps it off the wave, unless the model ends or something is in the way.
ImRect room_for_name(const TownName& name, const Model& model, const Camera& camera, std::span<const ImRect> taken) {
    const ImVec2 half = ui::text_size(name.town->name, Font::small) / 2;
    const auto on_side = [&](float side) {
        const ImVec2 middle = name.dot + ImVec2(side * (half.x + px(6)), 0);
        return ImRect(middle - half, middle + half);
    };
    const Grid& grid = model.grid();
    const int elevation = model.physics().property(key::sea::elevation.key)->index;
    const double width = (2 * half.x + px(9)) / camera.pixels_per_metre() / std::cos(radians(name.town->at.z));
    const auto cost = [&](float side) {
        const Point end = name.town->at + Point{side * width, 0};
        return std::tuple(overlaps_any(on_side(side), taken), !grid.contains(end),
                          -model.material(grid.nearest_inside(between(name.town->at, end, 0.3)))[elevation]);
    };
    return on_side(std::ranges::min(std::array{1.0F, -1.0F}, {}, cost));
}

}  // namespace

std::vector<TownName> lay_out_towns(const Model& model, const Camera& camera, std::span<const ImRect> taken) {
    if (!has_towns(model.scene(), model.grid()) || !model.scene().view()[key::view::towns]) return {};
    std::vector<TownName> shown;
    // A name keeps its room even where it is left out, or each that left the picture would bring others in and out.
    std::vector<ImRect> larger;
    for (TownName& name : towns_with_room(model, camera)) {
        name.words = room_for_name(name, model, camera, taken);
        const ImRect whole = with_dot(name);
        if (camera.picture().Contains(whole) && !overlaps_any(name.words, taken) && !overlaps_any(whole, larger))
            shown.push_back(name);
        larger.push_back(whole);
    }
    return shown;
}

void draw_town(const TownName& name, ImDrawList& list) {
    const ImU32 ink = name.is_sought ? colour::warning : colour::faded(colour::text, 220);
    list.AddCircleFilled(name.dot, 1.6F * px(2), colour::faded(colour::canvas, 150));
    list.AddCircleFilled(name.dot, px(2), ink);
    draw_haloed_text(list, name.words.Min, {}, ink, name.town->name);
}

}  // namespace wt
