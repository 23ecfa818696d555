#include "app/view/markers.hpp"

#include "app/view/block_frame.hpp"
#include "app/view/crowd.hpp"
#include "app/view/view_facet.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

ImU32 halo() { return colour::faded(colour::canvas, 170); }

void draw_source(ImVec2 at, ImDrawList& list) {
    list.AddCircle(at, px(6), halo(), 0, px(4));
    list.AddCircle(at, px(6), colour::text, 0, 0.75F * px(2));
}

void draw_receiver(ImVec2 at, float size, ImU32 fill, ImDrawList& list) {
    const std::array corners{at + ImVec2(-size, -0.8F * size), at + ImVec2(size, -0.8F * size), at + ImVec2(0, size)};
    list.AddTriangle(corners[0], corners[1], corners[2], halo(), px(3));
    list.AddTriangleFilled(corners[0], corners[1], corners[2], fill);
}

// Over a relief, a straight line rises and falls with the ground.
std::vector<ImVec2> draped(const Points& line, const Camera& camera) {
    constexpr std::size_t most_points = 400;
    const std::size_t pieces =
        camera.has_relief() ? std::clamp<std::size_t>(most_points / (line.size() + 1), 1, 48) : 1;
    std::vector<ImVec2> points;
    for (std::size_t i = 0; i < line.size(); ++i) {
        for (std::size_t piece = 1; i > 0 && piece < pieces; ++piece)
            points.push_back(camera.to_screen(
                between(line[i - 1], line[i], static_cast<double>(piece) / static_cast<double>(pieces))));
        points.push_back(camera.to_screen(line[i]));
    }
    return points;
}

// Only as many as have room.
void draw_receiver_line(const Points& places, const Camera& camera, Crowd& crowd, ImDrawList& list) {
    // By way of its middle, since a ring ends where it began.
    const auto half_to = [&](Point end) {
        return std::sqrt(ImLengthSqr(camera.to_screen(end) - camera.to_screen(places[places.size() / 2])));
    };
    const float length = half_to(places.front()) + half_to(places.back());
    const auto stride =
        static_cast<std::size_t>(std::ceil(px(14) * static_cast<float>(places.size() - 1) / std::max(length, 1.0F)));
    for (std::size_t i = 0; i < places.size(); i += stride) {
        if (const ImVec2 at = camera.to_screen(places[i]); crowd.admits(at))
            draw_receiver(at, px(3), colour::dim, list);
    }
}

// The centre of a label on the first side of a marker where it covers nothing and stays in the picture.
ImVec2 room_beside(ImVec2 marker, ImVec2 size, const ImRect& picture, const std::vector<ImRect>& taken) {
    const ImVec2 half = size * 0.5F, away = half + ImVec2(px(14), px(10));
    const std::array centres{marker + ImVec2(away.x, 0), marker - ImVec2(away.x, 0), marker + ImVec2(0, away.y),
                             marker - ImVec2(0, away.y)};
    const auto cost = [&](ImVec2 centre) {
        const ImRect label{centre - half, centre + half};
        const bool is_cut = label.Min.x < picture.Min.x || label.Max.x > picture.Max.x;
        return std::pair(is_cut,
                         std::ranges::count_if(taken, [&](const ImRect& other) { return label.Overlaps(other); }));
    };
    return std::ranges::min(centres, {}, cost);
}

// Names are left off a crowd.
std::vector<ImRect> draw_receivers(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    constexpr std::size_t most_named = 16;
    Crowd crowd(simulation.now().receivers().size(), camera.picture());
    for (const Record& receiver : simulation.model().scene().receivers()) {
        if (forms_line(receiver)) draw_receiver_line(present_places(simulation, receiver), camera, crowd, list);
    }
    std::vector<const Channel*> singles;
    for (const Channel& channel : simulation.channels()) {
        if (!channel.in_line && channel.field == simulation.physics().traits().fields.front().index)
            singles.push_back(&channel);
    }
    std::vector<ImRect> taken;
    crowd = Crowd(singles.size(), camera.picture());
    for (std::size_t i = 0; i < singles.size(); ++i) {
        const ImVec2 at = camera.to_screen(singles[i]->at), half{px(6), px(6)};
        if (!camera.faces(singles[i]->at) || !crowd.admits(at)) continue;
        if (camera.is_3d()) draw_stalk(singles[i]->at, camera, list);
        draw_receiver(at, px(singles.size() > most_named ? 4 : 6), colour::series(i), list);
        taken.emplace_back(at - half, at + half);
    }
    for (std::size_t i = 0; i < singles.size() && singles.size() <= most_named; ++i) {
        if (!camera.faces(singles[i]->at)) continue;
        const std::string_view name = std::string_view(singles[i]->name).substr(0, singles[i]->name.rfind('.'));
        const ImVec2 centre =
            room_beside(camera.to_screen(singles[i]->at), ui::label_size(name, Font::small), camera.picture(), taken);
        taken.push_back(ui::draw_label(list, centre, {0.5F, 0.5F}, colour::series(i), name, Font::small));
    }
    return taken;
}

}  // namespace

Points present_places(const Simulation& simulation, const Record& item) {
    const Record* placed = simulation.model().scene().find(item.section().name, item[key::name]);
    if (placed == nullptr) return {};
    Points places = places_of(*placed, simulation.grid());
    if (item.section().name == "source") {
        if (const auto own = view_facet(simulation.now()).source_place(*placed, simulation.grid())) return {*own};
    }
    if (!places.empty()) places.front() = places.front() + simulation.travel(*placed);
    return places;
}

void draw_outline(const Points& line, const Camera& camera, ImDrawList& list, ImU32 colour) {
    // ImGui builds a line on the stack, and numbers its vertices in 16 bits.
    constexpr std::size_t longest = 2000;
    const std::vector<ImVec2> points = draped(line, camera);
    for (const auto& [tint, width] : {std::pair(halo(), px(5)), {colour, px(2)}}) {
        for (std::size_t first = 0; first + 1 < points.size(); first += longest - 1)
            list.AddPolyline(&points[first], static_cast<int>(std::min(longest, points.size() - first)), tint, 0,
                             width);
    }
}

std::vector<ImRect> draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const ImVec2 margin{px(8), px(8)};
    list.PushClipRect(camera.picture().Min - margin, camera.picture().Max + margin, true);
    const ViewFacet& facet = view_facet(simulation.now());
    facet.draw_markers(simulation, camera, list);
    std::vector<ImRect> taken = draw_receivers(simulation, camera, list);
    Crowd crowd(simulation.now().sources().size(), camera.picture());
    for (const Record& source : simulation.now().sources()) {
        if (is_off(source) || is_hidden_source(source) || facet.mark_source(simulation.now(), source, camera, list))
            continue;
        const Points places = present_places(simulation, source);
        if (places.size() > 1) draw_outline(places, camera, list, colour::faded(colour::text, 170));
        if (places.size() != 1 || !camera.faces(places.front())) continue;
        if (const ImVec2 at = camera.to_screen(places.front()); crowd.admits(at)) draw_source(at, list);
    }
    list.PopClipRect();
    return taken;
}

}  // namespace wt
