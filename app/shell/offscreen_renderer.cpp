#include "app/shell/offscreen_renderer.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/output/trace_writer.hpp"

namespace wt {
namespace {

constexpr std::int64_t steps_between_reports = 64;
constexpr HistoryBudget only_traces{.checkpoints = 0, .traces = 64'000'000};

// Type and lines keep their proportion to the picture, down to a size that can still be read.
float scale_for(PixelSize size) {
    return std::max(0.65F, std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 640));
}

}  // namespace

OffscreenRenderer::OffscreenRenderer(const Scene& scene, Backend backend, const FrameOptions& options,
                                     RunObserver observer)
    : options_(options),
      observer_(std::move(observer)),
      presenter_(backend, options.try_interop),
      session_(scene, backend, only_traces, FitGoal{{1.0 * options.size.width, 1.0 * options.size.height}}),
      theme_(scale_for(options.size)),
      target_({options.size.width, options.size.height}),
      capture_(options.size),
      view_(presenter_, false) {
    if (options.shot > 0) session_.document.player_to_drive().restart(options.shot);
    ImGui::GetIO().DisplaySize = {static_cast<float>(options.size.width), static_cast<float>(options.size.height)};
    options_.traces = options.traces && (scene.view().has(key::view::profile) || !all_channel_names(scene).empty());
    if (options_.traces != options.traces)
        observer_.warning("the scene has no receiver, so there are no traces to draw");
    warn_of_what_cannot_be_drawn(scene);
}

void OffscreenRenderer::warn_of_what_cannot_be_drawn(const Scene& scene) const {
    const auto check = [&](const Record& record, const Param<std::string>& text) {
        if (!ui::can_draw(record.value_or(text, {}), Font::title))
            observer_.warning(record.origin(text).prefix() +
                              "the typeface lacks some of these characters, which show as ?");
    };
    check(scene.top(), key::top::title);
    for (const Event& event : scene.events) check(event.timing, key::event::caption);
}

void OffscreenRenderer::advance_to(double time, double end) {
    Player& player = session_.document.player_to_drive();
    const Simulation& simulation = player.simulation();
    const auto total = static_cast<double>(std::max<std::int64_t>(steps_until(simulation, end), 1));
    const std::int64_t last = step_at(time, simulation.time_step());
    do {
        player.advance(std::min(steps_between_reports, last - simulation.step()));
        warner_.check(simulation);
        observer_.progress(static_cast<double>(simulation.step()) / total);
    } while (simulation.step() < last);
    if (time >= end) check_finite(simulation);
    player.glide(time);
}

Picture OffscreenRenderer::draw(double elapsed, Picture room) {
    const ImRect whole{{0, px(4)}, ImGui::GetIO().DisplaySize - ImVec2(0, px(4))};
    ImRect wave = whole;
    if (options_.traces) wave.Max.y -= std::round(0.3F * whole.GetHeight());

    ui::Theme::begin_frame();
    clear_canvas();
    const Simulation& simulation = session_.simulation();
    if (options_.bare)
        view_.draw_field(simulation, session_.scales(), {simulation.model(), {{}, ImGui::GetIO().DisplaySize}},
                         elapsed);
    if (!options_.bare) view_.draw(simulation, session_.scales(), wave, *ImGui::GetBackgroundDrawList(), elapsed);
    if (options_.traces) drawer_.draw_bare(session_, WaveView::camera_for(simulation, wave), {wave.GetBL(), whole.Max});
    ui::Theme::end_frame();
    capture_.grab({0, 0, options_.size.width, options_.size.height});
    return capture_.take(std::move(room));
}

}  // namespace wt
