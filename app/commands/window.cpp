// The window's loop: input, edits, steps, drawing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <future>
#include <thread>

#include "app/commands/commands.hpp"
#include "app/shell/frame_stats.hpp"
#include "app/shell/idle_throttle.hpp"
#include "app/shell/screen.hpp"
#include "engine/base/paths.hpp"
#include "engine/base/signals.hpp"
#include "engine/base/system.hpp"
#include "engine/model/library.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

using Seconds = std::chrono::duration<double>;

// Holds the frame rate down where nothing waits for the display.
constexpr double shortest_frame = 1.0 / 250;

double now() { return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

const double started = now();
double driver_seconds = 0;  // to start CUDA, and to get a window with OpenGL

// The time that the next frame may spend on steps. It gives way until frames come at 60 Hz. Where drawing alone is too
// slow for that, the waves still get a share.
double next_budget(double budget, const FrameTimes& last) {
    const double least = std::clamp(0.5 * (last.seconds - last.stepping), 0.003, 0.030);
    return std::max(least, last.seconds > 0.0175 ? 0.9 * budget : std::min(1.01 * budget, 0.012));
}

// A GPU takes the steps of the next frame while this one goes to the screen. The workspace is theirs until they are
// done.
std::future<FrameTimes> start_steps(Workspace& workspace, double elapsed, double budget) {
    const bool on_gpu = workspace.simulation().backend() == Backend::cuda;
    return std::async(on_gpu ? std::launch::async : std::launch::deferred,
                      [=, &workspace, gpu = on_gpu ? current_gpu() : 0] {
                          if (on_gpu) use_gpu(gpu);
                          const double start = now();
                          const std::int64_t steps = workspace.play(elapsed, budget);
                          return FrameTimes{.stepping = now() - start, .steps = steps};
                      });
}

// As asked for, unless the window is too small for the controls at that size.
float scale_for(const Platform& platform, const WindowOptions& options, bool presenting) {
    const PixelSize size = platform.size();
    const float room = std::min(static_cast<float>(size.width) / 900, static_cast<float>(size.height) / 480);
    return std::min((options.scale > 0 ? options.scale : platform.interface_scale()) *
                        (presenting ? std::max(1.25F, room / 1.4F) : 1),
                    std::max(0.5F, std::floor(room * 10) / 10));
}

std::optional<HistoryBudget> budget_of(const WindowOptions& options) {
    return options.rewind_memory > 0 ? std::optional(HistoryBudget::of(options.rewind_memory)) : std::nullopt;
}

FitGoal goal_for(const Platform& platform) {
    return {{1.0 * platform.size().width, 1.0 * platform.size().height}, true};
}

std::string title_of(const Workspace& workspace) {
    return fmt::format("{}{} - wavetank", workspace.files.name(), workspace.files.has_unsaved_changes() ? " *" : "");
}

bool goes_on(const Screen& screen, const WindowOptions& options, int drawn) {
    return !screen.is_closed() && !is_asked_to_stop() && (options.frames == 0 || drawn < options.frames);
}

void fail_for_a_drill(Backend backend) {
    if (backend == Backend::cpu) throw DeviceError("The GPU has failed in a drill");
    spoil_gpu();
}

// In a drill, the GPU is made to fail at the first edit.
void play(Platform& platform, const gl::Presenter& presenter, Workspace& workspace, Screen& screen,
          const WindowOptions& options, bool drills) {
    ImGuiInput input(platform);
    IdleThrottle throttle;
    std::vector<FrameTimes> frames;
    FrameTimes last;
    std::future<FrameTimes> next;
    Rates rates;
    gl::Stopwatch stopwatch;
    stopwatch.is_on = screen.view_watch().is_on = options.stats;
    bool busy = true;
    double budget = 0.008, start = now();
    for (int drawn = 0; goes_on(screen, options, drawn);) {
        if (throttle.wait(busy, platform.is_minimised())) start = now();
        if (platform.is_minimised()) continue;

        FrameTimes frame = next.valid() ? next.get() : FrameTimes{};
        platform.set_full_screen(workspace.ui.is_presenting);
        ui::Theme::set_light(workspace.ui.is_light);
        ui::Theme::set_scale(scale_for(platform, options, workspace.ui.is_presenting));
        const Presses presses = platform.take_presses();
        input.begin_frame(presses);
        ui::Theme::begin_frame();
        if (!presses.keys.empty() || presses.click || ImLengthSqr(ImGui::GetIO().MouseDelta) > 0) throttle.stir();
        screen.draw(presses, rates, std::min(ImGui::GetIO().DeltaTime, 1.0F));  // a sleep does not age a new notice
        stopwatch.time(ui::Theme::end_frame);
        frame.drawing = stopwatch.seconds() + screen.view_watch().seconds();
        screen.after_frame();
        workspace.document.set_goal(goal_for(platform));
        workspace.commit();
        if (drills && workspace.files.has_unsaved_changes()) fail_for_a_drill(workspace.simulation().backend());
        platform.set_title(title_of(workspace));
        if (!workspace.messages.empty()) throttle.put_off_sleep();
        busy = screen.is_busy() || options.frames > 0;
        next = start_steps(workspace, std::min(last.seconds, 0.25), budget = next_budget(budget, last));
        platform.show_frame(!busy);

        std::this_thread::sleep_for(Seconds(shortest_frame - (now() - start)));
        frame.seconds = now() - start;
        start += frame.seconds;
        frame.ended = start - started;
        rates.add_frame(frame.seconds, frame.steps);
        if (options.stats) frames.push_back(frame);
        last = frame;
        ++drawn;
    }
    if (next.valid()) next.get();
    if (options.stats) print_stats(presenter, workspace.simulation(), std::move(frames), driver_seconds);
}

// What the window starts with.
struct Opening {
    Draft draft;
    std::optional<Import> preview;
    std::string words;    // to tell
    std::string failure;  // of the GPU, which it is to go on from
};

// Nothing at the first start, nor for a script, which counts on the default scene.
std::optional<Opening> return_to_last_scene(const CommonOptions& common, const WindowOptions& options) {
    if (options.names_scene || options.frames > 0 || !common.overrides.empty()) return std::nullopt;
    try {
        const std::string last = last_scene();
        if (last.empty()) return std::nullopt;
        return Opening{is_built_in(last) ? Draft{built_in_scene(last), last} : open_draft(last)};
    } catch (const InputError& error) {
        return Opening{
            open_draft(common.scene), {}, fmt::format("The last scene could not be opened: {}", error.what())};
    }
}

// A data file opens at once, under its preview if it leaves something to be asked. A script cannot be asked.
Opening opening_of(const CommonOptions& common, const WindowOptions& options) {
    if (!is_data_file(common.scene)) {
        refuse_answers(common);
        if (std::optional<Opening> last = return_to_last_scene(common, options)) return std::move(*last);
        return {open_draft(common.scene, common.overrides)};
    }
    const std::string name = std::filesystem::path(common.scene).stem();
    if (options.frames > 0 || !common.overrides.empty()) return {{scene_for(common, console_observer()), name}};
    Import import(common.scene);
    const Proposal proposal = import.propose(common.answers, nullptr);
    const bool asks = std::ranges::any_of(proposal.questions, [](const Question& question) {
        return question.is_guessed && (question.is_open || question.key == "fastest");
    });
    if (proposal.scene && !asks)
        return {{*proposal.scene, name}, {}, fmt::format("{}", fmt::join(proposal.notes, " "))};
    const std::string usual(default_scene);
    return {proposal.scene ? Draft{*proposal.scene, name} : Draft{built_in_scene(usual), usual}, std::move(import)};
}

// Until the window closes. If it throws, `opening` has the scene as it then was.
void run(Platform& platform, Backend backend, Opening& opening, Recovery& recovery, const CommonOptions& common,
         const WindowOptions& options) {
    gl::Presenter presenter(backend, !common.no_interop);
    Workspace workspace(opening.draft, backend, budget_of(options), goal_for(platform));
    const ui::Theme theme(scale_for(platform, options, false));
    workspace.ui.is_presenting = options.present;
    Screen screen(workspace, presenter, recovery,
                  !options.names_scene && opening.draft.name == default_scene && opening.failure.empty(), common.theme);
    if (opening.preview)
        screen.importer().show(workspace, *std::exchange(opening.preview, {}), common.answers,
                               opening.draft.name == default_scene);
    if (!opening.words.empty()) workspace.messages.tell(std::exchange(opening.words, {}), false);
    if (is_data_file(common.scene))
        workspace.files.used_files.push_back(tidy_path(std::filesystem::absolute(common.scene)));
    workspace.document.player_to_drive().set_playing(opening.failure.empty());
    screen.autosave().offer_cpu(opening.failure);
    const auto keep_or_forget = [&] {
        opening.draft = workspace.files.draft();
        const std::string place =
            workspace.files.source().empty() ? workspace.files.name() : workspace.files.source().path.string();
        if (options.frames == 0 && (!workspace.files.source().empty() || is_built_in(place)))
            workspace.messages.attempt([&] { remember_scene(place); });
        workspace.messages.attempt([&] {
            opening.draft.is_unsaved && !screen.is_closed() ? recovery.keep(opening.draft) : recovery.forget();
        });
    };
    try {
        play(platform, presenter, workspace, screen, options,
             opening.failure.empty() && environment_variable("WAVETANK_FAIL_GPU").has_value());
    } catch (const std::exception&) {
        keep_or_forget();
        workspace.messages.attempt([&] { screen.wind_up(); });
        throw;
    }
    keep_or_forget();
    screen.wind_up();
}

}  // namespace

void open_window(const CommonOptions& common, const WindowOptions& options) {
    Opening opening = opening_of(common, options);
    const PixelSize size = options.size.empty() ? PixelSize{} : parse_size(options.size);
    const double before = now();
    const Backend backend = choose_backend(common.backend);
    Platform platform(size, true);
    if (!options.monitor.empty()) platform.choose_monitor(options.monitor);
    driver_seconds = now() - before;
    Recovery recovery;
    catch_signals();
    try {
        return run(platform, backend, opening, recovery, common, options);
    } catch (const DeviceError& error) {
        opening.failure = error.what();
    }
    fmt::print(stderr, "{}\n", opening.failure);
    glDisable(GL_SCISSOR_TEST);
    run(platform, Backend::cpu, opening, recovery, common, options);
}

}  // namespace wt
