// The captions of a film, as they stand in its frame.
#pragma once

#include <string>

#include "app/ui/imgui.hpp"
#include "engine/scene/record.hpp"

namespace wt {

inline bool stands_upright(const ImRect& frame) { return frame.GetHeight() > 1.2F * frame.GetWidth(); }
// The part of a frame that no screen cuts off, and no phone covers with its buttons.
ImRect safe_area(const ImRect& frame);
// Of one line, as a [film] asks for it.
float caption_height(const Record& film, ImVec2 frame);

// Over the picture, if that leaves it inside the safe area. Words that would not fit there get smaller type. Returns
// the plate.
ImRect draw_caption(const std::string& text, const Record& film, const ImRect& frame, const ImRect& picture,
                    ImDrawList& list);

// Scales the alpha of all that has been added to a list since it had so many vertices.
void fade_since(ImDrawList& list, int vertices, double opacity);

}  // namespace wt
