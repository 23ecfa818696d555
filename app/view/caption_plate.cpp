#include "app/view/caption_plate.hpp"

#include <algorithm>
#include <sstream>

#include "app/ui/theme.hpp"
#include "app/ui/widget_report.hpp"
#include "engine/scene/film_keys.hpp"

namespace wt {
namespace {

// In as few lines as fit the width, and those of about one length.
std::string balanced(const std::string& text, float width) {
    std::string best = ui::wrapped(text, Font::title, width);
    const auto breaks = std::ranges::count(best, '\n');
    for (int round = 0; round < 12 && breaks > 0 && breaks < 6; ++round) {
        std::string narrower = ui::wrapped(text, Font::title, ui::text_size(best, Font::title).x - 1);
        if (narrower == best || std::ranges::count(narrower, '\n') > breaks) break;
        best = std::move(narrower);
    }
    return best;
}

ImVec2 plate_padding() { return ImVec2(0.5F, 0.24F) * ui::text_size("", Font::title).y; }

// The magnification at which the words fit, from the one that is wanted down.
float fitting_type(const std::string& text, float wanted, ImVec2 room) {
    for (int round = 0; round < 12; ++round, wanted *= 0.8F) {
        const ui::Magnified type(wanted);
        const ImVec2 inner = room - plate_padding() * 2,
                     size = ui::text_size(ui::wrapped(text, Font::title, inner.x), Font::title);
        if (size.x <= inner.x && size.y <= inner.y) break;
    }
    return wanted;
}

}  // namespace

ImRect safe_area(const ImRect& frame) {
    const bool is_upright = stands_upright(frame);
    return {frame.Min + frame.GetSize() * (is_upright ? ImVec2(0.08F, 0.12F) : ImVec2(0.05F, 0.05F)),
            frame.Max - frame.GetSize() * (is_upright ? ImVec2(0.08F, 0.18F) : ImVec2(0.05F, 0.06F))};
}

float caption_height(const Record& film, ImVec2 frame) {
    return static_cast<float>(film[key::film::caption_size]) / 100 * std::min(frame.x, frame.y);
}

ImRect draw_caption(const std::string& text, const Record& film, const ImRect& frame, const ImRect& picture,
                    ImDrawList& list) {
    const ImRect safe = safe_area(frame);
    const float wanted = caption_height(film, frame.GetSize()) / ui::text_size("", Font::title).y;
    const ui::Magnified type(fitting_type(text, wanted, safe.GetSize()));
    const std::string lines = balanced(text, safe.GetWidth() - 2 * plate_padding().x);
    const ImVec2 size = ui::text_size(lines, Font::title) + plate_padding() * 2;
    const float line = ui::text_size("", Font::title).y;

    const float share = 1 - static_cast<float>(film[key::film::caption_place]) / 2,
                top = ImLerp(picture.Min.y + line / 2, picture.Max.y - line / 2 - size.y, share);
    const ImVec2 corner =
        ImFloor(ImVec2(safe.GetCenter().x - size.x / 2, std::max(std::min(top, safe.Max.y - size.y), safe.Min.y + 1)));
    const ImRect plate{corner, corner + size};
    list.AddRectFilled(plate.Min, plate.Max, colour::faded(colour::shadow, 205), 0.3F * line);
    ImVec2 at{plate.GetCenter().x, corner.y + plate_padding().y};
    std::istringstream in(lines);
    for (std::string own; std::getline(in, own); at.y += line)
        ui::draw_text(list, at, {0.5F, 0}, colour::text, own, Font::title);
    ui::note_area("caption", plate, text);
    return plate;
}

void fade_since(ImDrawList& list, int vertices, double opacity) {
    for (int i = vertices; i < list.VtxBuffer.Size && opacity < 1; ++i) {
        ImU32& tint = list.VtxBuffer[i].col;
        tint = colour::faded(tint, static_cast<unsigned>(opacity * (tint >> IM_COL32_A_SHIFT)));
    }
}

}  // namespace wt
