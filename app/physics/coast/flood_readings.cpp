#include "app/physics/coast/flood_readings.hpp"

#include <fmt/format.h>

#include <chrono>

#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

class FloodMeter {
public:
    const Inundation& read(const Simulation& simulation, bool may_lag) {
        const Moment now{simulation.run(), simulation.step()};
        if (now == measured_) return flood_;
        // A run that has stopped gets its last figures in the end, since the window draws on for a while.
        if (may_lag && now.first == measured_.first && now.second > measured_.second && Clock::now() < due_)
            return flood_;
        const Clock::time_point start = Clock::now();
        flood_ = inundation_of(simulation);
        measured_ = now;
        due_ = start + std::clamp<Clock::duration>(40 * (Clock::now() - start), shortest_wait, longest_wait);
        return flood_;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Moment = std::pair<std::uint64_t, std::int64_t>;  // the run and its step

    static constexpr std::chrono::milliseconds shortest_wait{100}, longest_wait{1500};

    Inundation flood_;
    Moment measured_{0, -1};
    Clock::time_point due_;
};

// The nearest place above or below a point where a plate stays in the picture and covers no gauge or its name.
ImRect room_for_plate(ImVec2 foot, ImVec2 size, const Simulation& simulation, const Camera& camera) {
    const ImRect& picture = camera.picture();
    const float left = std::max(std::min(foot.x - size.x / 2, picture.Max.x - size.x), picture.Min.x);
    const auto plate_at = [&](float stalk) {
        const ImVec2 corner{left, stalk < 0 ? foot.y - px(-stalk) - size.y : foot.y + px(stalk)};
        return ImRect(corner, corner + size);
    };
    const auto cost = [&](float stalk) {
        const ImRect plate = plate_at(stalk);
        const auto is_covered = [&](const Channel& gauge) {
            if (gauge.in_line) return false;
            const ImVec2 at = camera.to_screen(gauge.at);
            return plate.Overlaps({at - ImVec2(px(8), px(14)), at + ImVec2(px(80), px(14))});
        };
        return std::pair(!picture.Contains(plate), std::ranges::any_of(simulation.channels(), is_covered));
    };
    return plate_at(std::ranges::min(std::array{-26.0F, 26.0F, -80.0F, 80.0F}, {}, cost));
}

}  // namespace

Inundation flood_so_far(const Simulation& simulation, bool may_lag) {
    return simulation.derived("flood meter", [] { return std::make_shared<FloodMeter>(); })->read(simulation, may_lag);
}

std::string describe_area(const Inundation& flood) {
    if (flood.area <= 0) return "none";
    return flood.area >= 1e4 ? format_number(flood.area / 1e6, 3) + " km²" : format_number(flood.area, 3) + " m²";
}

std::string describe_run_up(const Inundation& flood) {
    return flood.area > 0 && flood.run_up ? format_quantity(flood.run_up->height, Unit::metre, 3) : "none";
}

void mark_run_up(const Simulation& simulation, bool may_lag, const Camera& camera, ImDrawList& list) {
    const Inundation flood = flood_so_far(simulation, may_lag);
    if (flood.area <= 0 || !flood.run_up) return;
    const ImVec2 foot = camera.to_screen(flood.run_up->at);
    if (!camera.picture().Contains(foot)) return;
    const std::string words = fmt::format("Run-up {}\n{} flooded", describe_run_up(flood), describe_area(flood));
    const ImRect plate = room_for_plate(foot, ui::label_size(words, Font::small), simulation, camera);
    const ImVec2 top{foot.x, std::clamp(foot.y, plate.Min.y, plate.Max.y)};
    for (const auto& [tint, spread] : {std::pair(colour::faded(colour::canvas, 170), px(1)), {colour::text, 0.0F}}) {
        list.AddLine(foot, top, tint, px(1) + 2 * spread);
        list.AddCircleFilled(foot, px(3) + spread, tint);
    }
    ui::note_area("run-up", ui::draw_label(list, plate.Min, {}, colour::text, words, Font::small), words);
}

}  // namespace wt
