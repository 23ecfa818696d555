#include "app/tools/section_plot.hpp"

#include <deque>
#include <numeric>

#include "app/ui/gl.hpp"
#include "app/ui/widget_report.hpp"
#include "engine/scene/processing_keys.hpp"

namespace wt {
namespace {

// ImGui draws at the end of a frame, so each picture of that frame needs a texture of its own.
class PlotPictures {
public:
    void draw(glm::ivec2 size, const std::vector<ImU32>& pixels, ImVec2 first, ImVec2 last) {
        if (std::exchange(frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) used_ = 0;
        if (used_ == textures_.size()) textures_.emplace_back(gl::Texture::Format::colour);
        gl::Texture& texture = textures_[used_++];
        texture.upload(size, pixels.data());
        ImGui::GetWindowDrawList()->AddImage(ui::texture_id(texture.id()), first, last);
    }

private:
    std::deque<gl::Texture> textures_;
    std::size_t used_ = 0;
    int frame_ = -1;
};

// The time and the gain of each row of pixels.
std::vector<std::pair<double, float>> pixel_rows(const PlotFrame& frame, double until, const Gain& gain) {
    std::vector<std::pair<double, float>> rows;
    for (int y = 0; y < static_cast<int>(frame.area.GetHeight()); ++y) {
        const double time = frame.down.value(frame.area.Min.y + static_cast<float>(y) + 0.5F);
        if (time <= until) rows.emplace_back(time, static_cast<float>(gain(time)));
    }
    return rows;
}

// Between evenly spaced places; for one alone, any.
double mean_gap(std::span<const double> places) {
    return places.back() > places.front() ? (places.back() - places.front()) / static_cast<double>(places.size() - 1)
                                          : 1;
}

// Stops short of the ends of the palette, where positive and negative look alike.
float soft_clip(float level) { return 0.9F * level / (0.6F + std::abs(level)); }

Range within(Range whole, double from, double length) {
    length = std::clamp(length, (whole.high - whole.low) / 200, whole.high - whole.low);
    from = std::max(std::min(from, whole.high - length), whole.low);
    return {from, from + length};
}

}  // namespace

std::optional<Point> PlotFrame::pointed_at() const {
    const bool is_over =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && area.Contains(ImGui::GetMousePos());
    return is_over ? std::optional(value(ImGui::GetMousePos())) : std::nullopt;
}

std::vector<ImRect> columns_of(const ImRect& area, std::initializer_list<float> shares,
                               std::initializer_list<float> gaps) {
    const float room = area.GetWidth() - std::accumulate(gaps.begin(), gaps.end(), 0.0F);
    std::vector<ImRect> columns;
    for (const float share : shares) {
        const float left = columns.empty() ? area.Min.x : columns.back().Max.x + gaps.begin()[columns.size() - 1];
        columns.emplace_back(left, area.Min.y, left + std::max(std::round(share * room), 1.0F), area.Max.y);
    }
    return columns;
}

void draw_frame(const PlotFrame& frame, std::string_view name, std::string_view title, std::optional<Unit> unit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect& area = frame.area;
    list.AddRect(area.Min - ImVec2(1, 1), area.Max + ImVec2(1, 1), colour::line);
    // A narrow frame has neighbours, so its labels keep in from its ends.
    const float inset = area.GetWidth() < px(480) ? std::min(px(18), area.GetWidth() / 4) : 0;
    const float left = area.Min.x + inset, right = area.Max.x - inset;
    if (unit)
        ui::draw_bottom_axis(list, {frame.across.value(left), frame.across.value(right), left, right}, area.Max.y,
                             *unit);
    ui::draw_text(list, {area.GetCenter().x, area.Max.y + px(23)}, {0.5F, 0}, colour::dim, title, Font::small);
    ui::note_area(name, area, title);
}

void draw_heading(const PlotFrame& frame, std::string_view words) {
    ui::draw_label(*ImGui::GetWindowDrawList(), frame.area.Min + ImVec2(px(4), px(4)), {}, colour::text, words,
                   Font::small);
}

void draw_readout(const PlotFrame& frame, std::string_view words) {
    ui::note_area("read-out",
                  ui::draw_label(*ImGui::GetWindowDrawList(), frame.area.Max - ImVec2(px(6), px(6)), {1, 1},
                                 colour::text, words, Font::small),
                  words);
}

void draw_notice(const ImRect& area, std::string_view words) {
    ui::draw_text(*ImGui::GetWindowDrawList(), area.GetCenter(), {0.5F, 0.5F}, colour::dim, words);
}

void draw_marked_line(std::span<const ImVec2> points, ImU32 tint) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddPolyline(points.data(), static_cast<int>(points.size()), colour::faded(colour::canvas, 170), 0, px(4));
    list.AddPolyline(points.data(), static_cast<int>(points.size()), tint, 0, 0.8F * px(2));
}

Range zoomed_times(Document& document, const ImRect& area, Range whole) {
    const Record& view = document.scene().view();
    const Point asked = view.value_or(key::view::times, {whole.low, whole.high});
    const Range shown = within(whole, std::min(asked.x, asked.z), std::abs(asked.z - asked.x));
    const PlotFrame frame = PlotFrame::of(area, {0, 1}, shown);
    const std::optional<Point> pointer = frame.pointed_at();
    const ImGuiIO& io = ImGui::GetIO();
    const bool pans = ImGui::IsMouseDragging(ImGuiMouseButton_Right) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle);
    if (!pointer || (io.MouseWheel == 0 && !(pans && io.MouseDelta.y != 0))) return shown;

    const double length = shown.high - shown.low;
    const Range resized = within(whole, 0, length * std::pow(0.8, io.MouseWheel));
    const double held = frame.down.value(io.MousePos.y - (pans ? io.MouseDelta.y : 0)),
                 wanted = resized.high - resized.low;
    const Range next = within(whole, held - (pointer->z - shown.low) * wanted / length, wanted);
    const bool is_whole = wanted > 0.999 * (whole.high - whole.low);
    document.set(view, key::view::times,
                 is_whole ? std::nullopt : std::optional<Value>(Point{rounded(next.low, 5), rounded(next.high, 5)}));
    return shown;
}

Gain gain_of(const Session& session, double zero, double span, bool makes_up_for_spreading) {
    if (processing_of(session.scene()).has(key::processing::agc)) return [](double /*time*/) { return 0.4; };
    const Record& view = session.scene().view();
    const double gain = key::view::trace_factor(view) / session.scales().field;
    const double power = makes_up_for_spreading ? view[key::view::time_gain] : 0;
    return [=](double time) { return gain * std::pow(4 * std::max(time + zero, 0.0) / span, power); };
}

Range PlacedTraces::extent() const {
    const double room = mean_gap(places) * (places.size() > 100 ? 0.5 : 1);
    return {places.front() - room, places.back() + room};
}

std::size_t PlacedTraces::nearest(double place) const {
    return std::ranges::min_element(places, {}, [&](double own) { return std::abs(own - place); }) - places.begin();
}

// Variable area: the positive lobes are filled.
void draw_wiggles(const PlotFrame& frame, const PlacedTraces& placed, const Gain& gain) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto rows = pixel_rows(frame, placed.until, gain);
    const float spacing = std::max(frame.across.pixel(mean_gap(placed.places)) - frame.across.pixel(0), 1e-3F);
    const auto stride = static_cast<std::size_t>(std::ceil(px(placed.places.size() > 48 ? 11 : 5) / spacing));
    const float swing = std::min(spacing * static_cast<float>(stride), px(40));
    std::vector<ImVec2> points;
    for (std::size_t i = 0; i < placed.places.size(); i += stride) {
        const float x = std::round(frame.across.pixel(placed.places[i]));
        if (x < frame.area.Min.x - swing || x > frame.area.Max.x + swing) continue;
        points.clear();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const float y = frame.area.Min.y + static_cast<float>(row),
                        offset =
                            swing * std::clamp(rows[row].second * placed.traces.at(i, rows[row].first), -1.2F, 1.2F);
            if (offset > 0.5F) list.AddRectFilled({x, y}, {x + offset, y + 1}, colour::text);
            // Quiet stretches need no vertex at every pixel.
            const bool straight = points.size() > 1 && std::abs(offset) < 0.1F && points.back().x == x &&
                                  points[points.size() - 2].x == x;
            if (straight) points.pop_back();
            points.emplace_back(std::abs(offset) < 0.1F ? x : x + offset, y + 0.5F);
        }
        list.AddPolyline(points.data(), static_cast<int>(points.size()), colour::dim, 0, 1.0F);
    }
}

void draw_image(Session& session, const PlotFrame& frame, const PlacedTraces& placed, const Gain& gain) {
    const auto rows = pixel_rows(frame, placed.until, gain);
    if (rows.empty()) return;
    const Palette& palette = palette_of(session.simulation().model(), true);
    const std::span<const double> places = placed.places;
    const std::size_t width = std::min<std::size_t>(places.size(), 2048);
    const Sampling columns = width > 1 && places.back() > places.front()
                                 ? Sampling::over({places.front(), places.back()}, width)
                                 : Sampling{places.front(), 1, width};
    std::vector<ImU32> pixels(width * rows.size());
    for (std::size_t column = 0, i = 0; column < width; ++column) {
        while (i + 1 < places.size() && columns[column] > (places[i] + places[i + 1]) / 2) ++i;
        for (std::size_t row = 0; row < rows.size(); ++row)
            pixels[row * width + column] =
                palette.at(soft_clip(rows[row].second * placed.traces.at(i, rows[row].first)));
    }
    session.locals.get<PlotPictures>().draw({width, rows.size()}, pixels,
                                            {frame.across.pixel(columns.at(-0.5)), frame.area.Min.y},
                                            {frame.across.pixel(columns.last() + columns.interval / 2),
                                             frame.area.Min.y + static_cast<float>(rows.size())});
}

void draw_heatmap(Session& session, const PlotFrame& frame, const Heatmap& map, float (*level)(float)) {
    const Palette& palette = palette_of(session.simulation().model(), false);
    const std::size_t stride = map.down.count / 4096 + 1, height = map.down.count / stride;
    std::vector<ImU32> pixels;
    pixels.reserve(map.across.count * height);
    for (std::size_t row = 0; row < height; ++row) {
        for (const float value : map.row(row * stride)) pixels.push_back(palette.at(level(value)));
    }
    session.locals.get<PlotPictures>().draw({map.across.count, height}, pixels,
                                            frame.pixel({map.across.at(-0.5), map.down.at(-0.5)}),
                                            frame.pixel({map.across.last() + map.across.interval / 2,
                                                         map.down.at(static_cast<double>(height * stride) - 0.5)}));
}

}  // namespace wt
