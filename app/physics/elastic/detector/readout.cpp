#include "app/physics/elastic/detector/readout.hpp"

#include <fmt/format.h>

#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

struct Readout {
    std::string_view label;
    std::string value;
};

std::string format_level(double level) { return fmt::format("{:+.1f} dB", std::round(10 * level) / 10 + 0.0); }

// Through-transmission hears the whole path at once.
bool can_place(const Probe& probe) { return trips_of(probe) == 2; }

// All in the unit of the screen, and to the same decimal, so that the figures hold still as they change.
std::string on_screen(const Detector& detector, double metres) {
    const double range = path_at(detector.probe(), detector.screen().to);
    const Scale scale = scale_for(std::max(range / 2, 1e-9), Unit::metre);
    return fmt::format("{:.{}f} {}", metres / scale.factor, range / scale.factor < 60 ? 2 : 1, scale.symbol);
}

std::vector<Readout> readouts_at(const Detector& detector, double time) {
    const Probe& probe = detector.probe();
    std::vector<Readout> row;
    if (const auto place = can_place(probe) ? locate(probe, time) : std::nullopt) {
        const bool is_slanted = place->depth != place->path;
        if (is_slanted) row.push_back({"Path", on_screen(detector, place->path)});
        if (is_slanted && !probe.is_pair) row.push_back({"Surface", on_screen(detector, place->surface)});
        row.push_back({"Depth", on_screen(detector, place->depth)});
        if (is_slanted && !probe.is_pair) row.push_back({"Leg", std::to_string(place->leg)});
    }
    row.push_back({"Time", format_quantity(time - probe.zero, Unit::second)});
    return row;
}

// Drawing may leave the drawer for as long as this lives.
class OverPicture {
public:
    explicit OverPicture(const Camera& camera) {
        ImRect reach = camera.picture();
        reach.Expand(px(16));
        ImGui::GetWindowDrawList()->PushClipRect(reach.Min, reach.Max);
    }
    OverPicture(const OverPicture&) = delete;
    OverPicture& operator=(const OverPicture&) = delete;
    ~OverPicture() { ImGui::GetWindowDrawList()->PopClipRect(); }
};

}  // namespace

float draw_readings(const Detector& detector, const Indication& echo, ImVec2 corner, float left, ImU32 tint) {
    std::vector<Readout> row{{"Height", fmt::format("{:.0f} %", 100 * echo.height)}};
    if (echo.over_reference) row.push_back({"Ref", format_level(*echo.over_reference)});
    if (echo.over_dac) row.push_back({"DAC", format_level(*echo.over_dac)});
    std::ranges::move(readouts_at(detector, echo.time), std::back_inserter(row));

    const auto width_of = [](const Readout& own) {
        return ui::text_size(own.label, Font::small).x + ui::text_size(own.value).x + px(20);
    };
    float total = 0;
    for (const Readout& own : row) total += width_of(own);
    for (; row.size() > 1 && corner.x - total < left; row.pop_back()) total -= width_of(row.back());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (float x = corner.x - total; const Readout& own : row) {
        const ImRect cell{x, corner.y - ImGui::GetFontSize(), x + width_of(own), corner.y};
        ui::draw_text(list, {x + px(15), corner.y - px(1)}, {0, 1}, colour::dim, own.label, Font::small);
        ui::draw_text(list, cell.Max, {1, 1}, tint, own.value);
        ui::note_area(fmt::format("{} reading", own.label), cell, own.value);
        x = cell.Max.x;
    }
    return corner.x - total;
}

std::string describe_time(const Detector& detector, double time) {
    std::string words;
    for (const auto& [label, value] : readouts_at(detector, time))
        words += fmt::format("{}{} {}", words.empty() ? "" : "     ", label, value);
    return words;
}

void mark_in_part(const Detector& detector, const Indication& echo, const Camera& camera) {
    if (!echo.location || !can_place(detector.probe())) return;
    const OverPicture over(camera);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 at = camera.to_screen(echo.location->at);
    list.AddCircle(at, px(8), colour::faded(colour::canvas, 170), 0, px(4));
    list.AddCircle(at, px(8), colour::warning, 0, 0.75F * px(2));
    ui::note_area("indication", {at - ImVec2(px(8), px(8)), at + ImVec2(px(8), px(8))});
}

void mark_in_part(const Sizing& sizing, const Camera& camera) {
    const OverPicture over(camera);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 first = camera.to_screen(sizing.ends[0].at), last = camera.to_screen(sizing.ends[1].at);
    const ImVec2 run = (last - first) * ImInvLength(last - first, 0), tick = ImVec2(-run.y, run.x) * px(5);
    for (const auto& [tint, width] :
         {std::pair(colour::faded(colour::canvas, 170), px(4)), {colour::text, 1.5F * px(1)}}) {
        list.AddLine(first, last, tint, width);
        for (const ImVec2 end : {first, last}) list.AddLine(end - tick, end + tick, tint, width);
    }
}

}  // namespace wt
