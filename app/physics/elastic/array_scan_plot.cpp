#include "app/physics/elastic/array_scan_plot.hpp"

#include <fmt/format.h>

#include "app/ui/plot.hpp"
#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

std::string name_of_beam(const Scan& scan, const Scan::Shot& shot) {
    const ArrayLayout& array = *shot.probe.array;
    if (scan.kind() == ScanKind::sector) return "Beam at " + format_quantity(shot.angle, Unit::degree, 3);
    return fmt::format("Elements {} to {}", array.first + 1, array.first + array.active);
}

// The shot that is most like the probe as it now is, if that has been fired.
const Scan::Shot* live_shot(const Session& session, const Scan& scan) {
    const std::vector<Probe>& probes = probes_of(session.simulation());
    const auto live = std::ranges::find(probes, scan.probe_name(), &Probe::name);
    if (live == probes.end() || !live->array || scan.shots().empty()) return nullptr;
    if (session.runs.shows_side_run()) return &scan.shots().back();
    const double position =
        scan.kind() == ScanKind::sector
            ? (degrees(live->sender.angle) - scan.angle_of(0)) / (scan.angle_of(1) - scan.angle_of(0))
            : live->array->middle() - scan.shots().front().probe.array->middle();
    return position > -0.51 && position < static_cast<double>(scan.shots().size()) - 0.49
               ? &scan.shots()[std::min<std::size_t>(std::lround(std::max(position, 0.0)), scan.shots().size() - 1)]
               : nullptr;
}

// Against the sound path, and to the picture's full scale.
void draw_beam_trace(const Scan& scan, const Scan::Shot* shot, double full, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Probe& probe = shot != nullptr ? shot->probe : probes_of(scan.simulation()).front();
    const auto path_at = [&](double time) { return probe.speed * (time - probe.zero) / 2; };
    const PlotFrame frame =
        PlotFrame::of(area, {0, std::max(path_at(scan.simulation().start().duration()), 1e-9)}, {0, 100}).upside_down();
    draw_frame(frame, "beam trace", "", Unit::metre);
    for (const int percent : {0, 50, 100}) {
        const float y = std::round(frame.down.pixel(percent));
        list.AddLine({area.Min.x, y}, {area.Max.x, y}, colour::panel);
        ui::draw_text(list, {area.Min.x - px(8), y}, {1, 0.5F}, colour::dim, fmt::format("{} %", percent), Font::small);
    }
    if (shot == nullptr) return draw_notice(area, "Click a beam to see its A-scan.");
    const Clipped clipped(frame);
    const Ascan& trace = shot->envelope;
    ui::draw_curve(list, trace.samples, frame.across.pixel(path_at(trace.start)),
                   frame.across.pixel(path_at(trace.time_of(static_cast<double>(trace.samples.size()) - 1))),
                   {0, full, area.Max.y, area.Min.y}, colour::accent);
    list.AddRectFilled(area.Min, {frame.across.pixel(path_at(probe.zero + dead_time(probe))), area.Max.y},
                       colour::faded(colour::panel, 190));
    ui::note_area("beam", area, name_of_beam(scan, *shot));
    draw_heading(frame, name_of_beam(scan, *shot) + (area.GetWidth() > px(230) ? ", by sound path" : ""));
}

std::string describe_sample(const ScanImage::Reading& reading, double decibels) {
    const auto length = [](double metres) { return format_quantity(metres, Unit::metre, 3); };
    return fmt::format("{:.1f}°    path {}    depth {}    surface {}    leg {}    {:.1f} dB", reading.angle,
                       length(reading.path), length(reading.depth), length(reading.surface), reading.leg, decibels);
}

}  // namespace

void ArrayScanPlot::follow(const Scene& scene, const ScanRun& run) {
    const std::pair wanted(run.number(), chosen_legs(scene));
    if (std::exchange(made_for_, wanted) != wanted) {
        image_.emplace(run.scan(), wanted.second);
        skips_ = image_->skips(run.outline());
    }
    image_->catch_up();
}

void ArrayScanPlot::draw_part(const ScanRun& run, const PlotFrame& frame) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ScanImage::Skip& skip : skips_) draw_part_lines(frame, skip.outline, colour::faded(colour::text, 70));
    draw_part_lines(frame, run.outline(), colour::faded(colour::text, 190));
    const Clipped clipped(frame);
    // As on an instrument: B0 is the back wall, T1 the top after one skip, and so on.
    for (std::size_t i = 0; i < skips_.size(); ++i) {
        const ImVec2 from = frame.pixel(skips_[i].line[0]), to = frame.pixel(skips_[i].line[1]);
        const ImVec2 at = ImLineClosestPoint(from, to, frame.area.Min + ImVec2(px(4), px(4)));
        ui::draw_text(list, at - ImVec2(0, px(1)), {0, 1}, colour::dim,
                      fmt::format("{}{}", i % 2 == 0 ? 'B' : 'T', (i + 1) / 2), Font::small);
    }
}

void ArrayScanPlot::follow_pointer(Session& session, const Scan& scan, const PlotFrame& frame,
                                   const DecibelScale& scale, const PlotFrame& whole) const {
    ImGui::SetCursorScreenPos(frame.area.Min);
    ImGui::InvisibleButton("beams", frame.area.GetSize());
    const std::optional<Point> place = frame.pointed_at();
    const auto sample = place ? image_->at(*place) : std::nullopt;
    if (!sample) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    draw_readout(whole, describe_sample(image_->read(*sample), scale.decibels(sample->amplitude)));
    const Record* live = session.scene().find("source", scan.probe_name());
    if (!ImGui::IsItemActive() || live == nullptr || !live->uses(key::probe::first)) return;
    const Record aimed = scan.aimed(*live, static_cast<int>(std::lround(sample->shot)));
    if (aimed == *live) return;
    session.document.edit(edits_to_aim(*live, aimed));
    session.document.control([](Player& player) { player.set_playing(true); });
}

void ArrayScanPlot::draw(Session& session, const ScanRun& run, const ImRect& area) {
    const Scan& scan = run.scan();
    const Record& settings = session.scene().table("scan");
    follow(session.scene(), run);
    const DecibelScale scale{image_->highest() * from_decibels(-settings[key::scan::gain]), settings[key::scan::range]};
    const auto [low, high] = image_->bounds();
    const PartPicture picture{scan.kind() == ScanKind::sector ? "sector scan" : "linear scan",
                              {low.x, high.x},
                              {low.z, high.z},
                              scale.bar(session.simulation().model()),
                              [&](Point place) {
                                  const auto sample = image_->at(place);
                                  return sample ? std::optional(scale.level(sample->amplitude)) : std::nullopt;
                              },
                              {1.0 * run.number(), static_cast<double>(scan.shots().size()), scale.full, scale.range,
                               1.0 * static_cast<int>(image_->legs())}};

    // The picture takes what its shape needs, and the A-scan the rest if that is enough.
    const float gap = px(64), least = px(170);
    const float needed = static_cast<float>((high.x - low.x) / (high.z - low.z)) * area.GetHeight();
    const bool has_trace = area.GetWidth() > 3 * least;
    const float left = has_trace ? std::max(area.Max.x - needed, area.Min.x + least + gap) : area.Min.x;
    const PlotFrame frame = picture_.draw(picture, {{left, area.Min.y}, area.Max});
    const Scan::Shot* shot = live_shot(session, scan);
    if (has_trace) draw_beam_trace(scan, shot, scale.full, {area.Min, {left - gap, area.Max.y}});
    draw_part(run, frame);
    if (shot != nullptr)
        draw_part_lines(frame, std::array{image_->course_of(shot->probe)}, colour::faded(colour::accent, 170));
    follow_pointer(session, scan, frame, scale, {area});
}

}  // namespace wt
