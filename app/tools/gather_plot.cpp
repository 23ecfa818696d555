#include "app/tools/gather_plot.hpp"

#include <fmt/format.h>

#include "app/tools/time_overlay.hpp"
#include "app/view/palette.hpp"
#include "app/view/wave_view.hpp"

namespace wt {
namespace {

// The one that the wave view shows, or else the last.
const RecordedField& field_to_show(const Scene& scene) {
    const std::vector<RecordedField>& fields = scene.physics().traits().fields;
    const auto shown = std::ranges::find(fields, scene.physics().display(scene.view()).name, &RecordedField::name);
    return shown != fields.end() ? *shown : fields.back();
}

// Samples, one for each pixel down the plot, gained so that 1 is full strength.
class Gather {
public:
    Gather(const Session& session, const MutedTraces& muted, const ui::AxisMap& time) : muted_(muted) {
        const Record& view = session.scene().view();
        const Traces& traces = muted.traces();
        const double gain = std::pow(10.0, view[key::view::trace_gain] / 20) / session.scales().field;
        // The latest stretch of a run that goes on has no spreading to make up for.
        const double power = time.from > 0 ? 0 : view[key::view::time_gain];
        for (int y = static_cast<int>(time.first_pixel); y < static_cast<int>(time.last_pixel); ++y) {
            const auto row = [&](int pixel) {
                return std::llround(time.value(static_cast<float>(pixel)) / traces.interval());
            };
            const std::int64_t first = std::max<std::int64_t>(row(y), traces.first_row()),
                               count = std::max<std::int64_t>(row(y + 1) - first, 1);
            if (first + count > traces.end_row()) break;
            const double lift = std::pow(4 * time.value(static_cast<float>(y)) / traces.span(), power);
            pixels_.push_back({first + count / 4, first + 3 * count / 4, static_cast<float>(gain * lift / 2)});
        }
    }

    int height() const { return static_cast<int>(pixels_.size()); }
    float level(std::size_t channel, int y) const {
        const Pixel& pixel = pixels_[y];
        return pixel.gain * (muted_.at(channel, pixel.early) + muted_.at(channel, pixel.late));
    }

private:
    struct Pixel {
        std::int64_t early, late;  // two rows, averaged
        float gain;
    };
    const MutedTraces& muted_;
    std::vector<Pixel> pixels_;
};

// Variable area: the positive lobes are filled.
void draw_wiggles(const Gather& gather, const std::vector<std::size_t>& channels, const ui::AxisMap& across,
                  const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float spacing = std::max(std::abs(across.pixel(1) - across.pixel(0)), 1e-3F);
    const auto stride = static_cast<std::size_t>(std::ceil(px(11) / spacing));
    const float swing = std::min(spacing * static_cast<float>(stride), px(40));
    std::vector<ImVec2> points;
    for (std::size_t i = 0; i < channels.size(); i += stride) {
        const float x = std::round(across.pixel(static_cast<double>(i)));
        if (x < area.Min.x - swing || x > area.Max.x + swing) continue;
        points.clear();
        for (int row = 0; row < gather.height(); ++row) {
            const float y = area.Min.y + static_cast<float>(row),
                        offset = swing * std::clamp(gather.level(channels[i], row), -1.2F, 1.2F);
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

// Stops short of the ends of the palette, where positive and negative look alike.
float soft_clip(float level) { return 0.9F * level / (0.6F + std::abs(level)); }

void draw_image(const Gather& gather, const std::vector<std::size_t>& channels, const ui::AxisMap& across,
                const ImRect& area, const Palette& palette, gl::Texture& image) {
    if (gather.height() == 0) return;
    const std::size_t width = std::min<std::size_t>(channels.size(), 2048);
    std::vector<ImU32> pixels;
    pixels.reserve(width * gather.height());
    for (int row = 0; row < gather.height(); ++row) {
        for (std::size_t i = 0; i < width; ++i)
            pixels.push_back(palette.at(soft_clip(gather.level(channels[i * channels.size() / width], row))));
    }
    image.upload({width, gather.height()}, pixels.data());
    const ImVec2 end{across.pixel(static_cast<double>(channels.size()) - 0.5),
                     area.Min.y + static_cast<float>(gather.height())};
    ImGui::GetWindowDrawList()->AddImage(ui::texture_id(image.id()), {across.pixel(-0.5), area.Min.y}, end);
}

void draw_moveouts(const std::vector<Arrival>& arrivals, const std::vector<Channel>& all,
                   const std::vector<std::size_t>& channels, const ui::AxisMap& across, const ui::AxisMap& time) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t number = 0; number < arrivals.size(); ++number) {
        std::vector<ImVec2> points;
        const std::size_t stride = channels.size() / 120 + 1;
        for (std::size_t i = 0; i < channels.size(); i += stride) {
            const std::optional<double> when = arrivals[number].time(all[channels[i]]);
            if (when && *when <= time.to) points.emplace_back(across.pixel(static_cast<double>(i)), time.pixel(*when));
        }
        // As dots, through which the wave can be seen.
        for (const ImVec2 point : points) list.AddCircleFilled(point, 0.75F * px(2), colour::text, 6);
        if (points.empty()) continue;
        const std::size_t tagged = points.size() * std::array<std::size_t, 4>{5, 2, 17, 5}[number % 4] / 20;
        ui::draw_label(list, points[tagged] + ImVec2(0, px(number % 2 == 0 ? -8 : 8)),
                       {number % 2 == 0 ? 0.0F : 0.5F, number % 2 == 0 ? 1.0F : 0.0F}, colour::text,
                       arrivals[number].label, Font::small);
    }
}

}  // namespace

std::vector<std::size_t> channels_of_line(const Session& session, const std::vector<Channel>& channels) {
    std::string line;
    for (const Channel& channel : channels) {
        if (channel.in_line && (line.empty() || session.selection.contains("receiver", channel.receiver)))
            line = channel.receiver;
    }
    const int field = field_to_show(session.scene()).index;
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (channels[i].field == field && (line.empty() || channels[i].receiver == line)) shown.push_back(i);
    }
    return shown;
}

void GatherPlot::draw(Session& session, const MutedTraces& traces, const Camera& camera, ImRect area, bool wiggles) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Grid& grid = session.simulation().grid();
    const std::vector<Channel>& all = traces.traces().channels();
    const std::vector<std::size_t> channels = channels_of_line(session, all);
    if (channels.empty()) return;
    const Channel &first = all[channels.front()], &last = all[channels.back()];
    const Point run = last.at - first.at;
    const auto count = static_cast<double>(channels.size());

    // Maps the number of a trace to its place.
    ui::AxisMap across{-0.5, count - 0.5, area.Min.x, area.Max.x};
    if (first.in_line && std::abs(run.x) > std::abs(run.z) && camera.is_flat() && !camera.is_turned()) {
        area = {camera.picture().Min.x, area.Min.y, camera.picture().Max.x, area.Max.y};
        across = {0, count - 1, camera.to_screen(first.at).x, camera.to_screen(last.at).x};
        draw_axis_across(grid, camera, list, area.Max.y);
    } else if (first.in_line) {
        ui::draw_bottom_axis(list, {0, run.length(), across.pixel(0), across.pixel(count - 1)}, area.Max.y,
                             grid.unit());
    }
    const ui::AxisMap time{traces.window().from, traces.window().to, area.Min.y, area.Max.y};
    ui::draw_left_axis(list, time, area.Min.x, Unit::second);
    list.AddRect(area.Min - ImVec2(1, 1), area.Max + ImVec2(1, 1), colour::line);
    if (session.scene().physics().traits().fields.size() > 1)
        ui::draw_text(list, area.GetTR() + ImVec2(px(14), 0), {}, colour::dim, field_to_show(session.scene()).label,
                      Font::small);

    const Gather gather(session, traces, time);
    list.PushClipRect(area.Min, area.Max, true);
    wiggles ? draw_wiggles(gather, channels, across, area)
            : draw_image(gather, channels, across, area, palette_of(session.simulation().model(), true), image_);
    const float present = area.Min.y + static_cast<float>(gather.height());
    list.AddLine({area.Min.x, present}, {area.Max.x, present}, colour::faded(colour::text, 90));
    draw_moveouts(arrivals_of(session.simulation()), all, channels, across, time);
    drag_time(session.document, traces.traces(), area, time, Z);
    draw_times(session.document, area, time, Z);

    const ImVec2 pointer = ImGui::GetMousePos();
    const double trace = std::round(across.value(pointer.x));
    if (ImGui::IsWindowHovered() && area.Contains(pointer) && trace >= 0 && trace < count) {
        const Channel& channel = all[channels[static_cast<std::size_t>(trace)]];
        ui::draw_label(list, area.Max - ImVec2(px(6), px(6)), {1, 1}, colour::text,
                       fmt::format("{} at {}   {}", channel.name, grid.format(channel.at),
                                   format_quantity(time.value(pointer.y), Unit::second)),
                       Font::small);
    }
    list.PopClipRect();
}

}  // namespace wt
