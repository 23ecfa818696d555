#include "app/shell/offscreen_renderer.hpp"

#include <fmt/format.h>

#include "app/panels/film_frame.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/caption_plate.hpp"
#include "engine/model/complete.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/output/trace_writer.hpp"

namespace wt {
namespace {

constexpr double seconds_between_reports = 0.05;
constexpr HistoryBudget only_traces{.checkpoints = 0, .traces = 64'000'000};

void warn_of_missing_traces(const Session& session, const RunObserver& observer) {
    if (!session.scene().film()[key::film::traces]) return;
    const DrawerTab* tab = filmed_tab(session);
    const Record& view = session.scene().view();
    const std::string asked = std::get<std::string>(*view.value(key::view::drawer));
    if (tab == nullptr) {
        observer.warning("the scene has no receiver, so there are no traces to draw");
    } else if (view.has(key::view::drawer) && asked != "closed" && asked != tab->key) {
        observer.warning(fmt::format(R"(the drawer has no "{}" to show, so it shows "{}")", asked, tab->key));
    }
}

}  // namespace

OffscreenRenderer::OffscreenRenderer(Backend backend, FrameOptions options, RunObserver observer)
    : backend_(backend),
      options_(std::move(options)),
      observer_(std::move(observer)),
      presenter_(backend, options_.try_interop),
      theme_(frame_scale(options_.size)),
      target_({options_.size.width, options_.size.height}),
      capture_(options_.size) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(options_.size.width), static_cast<float>(options_.size.height)};
}

void OffscreenRenderer::open(const Clip& clip, int run) {
    const bool is_new = std::exchange(clip_, &clip) != &clip;
    session_.emplace(clip.scene(), backend_, only_traces,
                     FitGoal{{1.0 * options_.size.width, 1.0 * options_.size.height}});
    pane_.emplace(presenter_, false);
    Player& player = session_->document.player_to_drive();
    player.vary(clip.variation(run));
    if (options_.rate > 0) shorten_steps_for_slow_motion();
    if (options_.shot > 0) player.restart(std::min(options_.shot, clip.scene().survey()[key::survey::shots] - 1));
    if (options_.rate > 0) steps_until(player.simulation(), clip.cut().to());  // which refuses too many
    if (options_.frozen) start_comparison();
    const DrawerTab* tab = options_.bare ? nullptr : filmed_tab(*session_);
    side_run_ = tab != nullptr ? tab->side_run : nullptr;
    if (!is_new || options_.bare) return;
    warn_of_missing_traces(*session_, observer_);
    prepare_words();
}

// With less than a few steps to a frame, it would judder.
void OffscreenRenderer::shorten_steps_for_slow_motion() {
    constexpr double steps_a_frame = 2, most_parts = 8;
    const Cut& cut = clip_->cut();
    const Record top = session_->scene().top();
    const double step = session_->simulation().time_step(),
                 parts = std::min(std::ceil(steps_a_frame * step * options_.rate / cut.slowest_pace()), most_parts);
    if (cut.slowest_pace() < 0.99 * cut.pace() && parts > 1 && !top.has(key::top::time_step))
        session_->document.player_to_drive().edit({set_value(top, key::top::time_step, step / parts)});
}

void OffscreenRenderer::start_comparison() {
    Scene frozen = *options_.frozen;
    if (&frozen.physics() != &session_->scene().physics())
        throw InputError(Origin{"--compare"}, "the two scenes must be of the same physics");
    frozen.fit = session_->scene().fit;
    session_->runs.compare_with(complete(std::move(frozen)));
    const std::string_view obstacle = session_->runs.comparison()->obstacle_to_difference(session_->simulation());
    if (clip_->scene().film()[key::film::comparison] == ComparisonLayout::difference && !obstacle.empty())
        throw InputError(Origin{"--compare"}, std::string(obstacle));
}

void OffscreenRenderer::prepare_words() {
    const Scene& scene = clip_->scene();
    const auto check = [&](const Record& record, const Param<std::string>& text) {
        if (!ui::can_draw(record.value_or(text, {}), Font::title))
            observer_.warning(record.origin(text).prefix() +
                              "the typeface lacks some of these characters, which show as ?");
    };
    check(scene.top(), key::top::title);
    for (const Event& event : scene.events) check(event.timing, key::event::caption);
    for (const Record& cue : scene.cues()) check(cue, key::cue::text);

    std::string words;
    for (const Caption& caption : clip_->captions()) words += caption.text;
    if (!words.empty()) ui::Theme::set_large_type(words, caption_height(scene.film(), ImGui::GetIO().DisplaySize));
}

void OffscreenRenderer::reach(const Projection& aim, Range progress) {
    const Simulation& simulation = session_->simulation();
    const auto total = static_cast<double>(std::max<std::int64_t>(steps_until(simulation, aim.time), 1));
    const auto check_in = [&] {
        warner_.check(simulation);
        const double share =
            session_->runs.is_aside() ? session_->runs.side_progress() : static_cast<double>(simulation.step()) / total;
        observer_.progress(std::lerp(progress.low, progress.high, std::min(share, 1.0)));
    };
    while (!project(*session_, *clip_, aim, seconds_between_reports)) check_in();
    session_->runs.wait_for_comparison(check_in);
    check_in();
    moment_ = aim.moment;
}

void OffscreenRenderer::go_to(Moment moment, Range progress) {
    reach({moment, clip_->cut().time_at(moment.second), side_run_}, progress);
}

void OffscreenRenderer::go_to_still(double time) {
    if (side_run_ != nullptr) reach({{}, clip_->cut().to(), side_run_}, {0, 0.9});
    reach({{0, clip_->cut().second_at(time)}, time}, {side_run_ != nullptr ? 0.9 : 0, 1});
    check_finite(session_->simulation());
}

Picture OffscreenRenderer::draw(Picture room) {
    const ImRect whole{{}, ImGui::GetIO().DisplaySize};
    const Record& film = clip_->scene().film();
    const double elapsed = options_.rate > 0 ? 1 / options_.rate : 0;
    ui::Theme::begin_frame();
    clear_canvas(options_.is_transparent);
    {
        const ui::Pane pane("film", whole, {}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
        const FilmFrame frame(*session_, *clip_, whole, film[key::film::comparison],
                              static_cast<float>(film[key::film::wipe]));
        if (options_.bare) {
            pane_->draw_bare(*session_, whole, elapsed, frame.framing());
        } else {
            frame.draw(*pane_, moment_, elapsed, options_.rate > 0);
        }
    }
    ui::Theme::end_frame();
    capture_.grab({0, 0, options_.size.width, options_.size.height});
    Picture picture = capture_.take(std::move(room));
    picture.is_transparent = options_.is_transparent;
    return picture;
}

}  // namespace wt
