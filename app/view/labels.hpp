// Texts, arrows, rulers and protractors over the waves.
#pragma once

#include "app/view/camera.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {

// In metres; on a sphere, along the great circle.
double length_between(Point a, Point b, const Grid& grid);

// In the order of place_keys_of.
Points places_of_label(const Record& label, const Grid& grid);
// Where the words of a text or an arrow stand; empty if it has none.
ImRect plate_of_label(const Record& label, const Grid& grid, const Camera& camera, Font font = Font::body);

void draw_arrow(const Points& ends, const Camera& camera, ImDrawList& list, ImU32 colour);

// Words on a plate, which stays inside the picture wherever the point is.
ImRect tag_area(ImVec2 at, std::string_view words, Font font, const Camera& camera);
void draw_tag(ImVec2 at, std::string_view words, Font font, const Camera& camera, ImDrawList& list);

// Small words without a plate, whose dark edge shows them on any colour.
void draw_haloed_text(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 ink, std::string_view words);

void draw_label(const Record& label, const Grid& grid, const Camera& camera, ImDrawList& list, Font font = Font::body);
// Those of the scene, and the ruler and protractor of its view.
void draw_labels(const Model& model, const Camera& camera, ImDrawList& list);

}  // namespace wt
