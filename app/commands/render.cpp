#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/panels/film_frame.hpp"
#include "app/services/soundtrack.hpp"
#include "app/shell/filming.hpp"
#include "app/shell/offscreen_renderer.hpp"
#include "app/video/ffmpeg.hpp"
#include "app/video/frame_queue.hpp"
#include "engine/base/file.hpp"
#include "engine/base/signals.hpp"
#include "engine/files/wav.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"

namespace wt {
namespace {

constexpr int largest_video = 4096;
constexpr double most_frames = 1'000'000, longest_sound = 3600;

struct Job {
    Scene scene;
    Backend backend;
    FrameOptions frame;
    RunObserver observer;
    ProtectedFiles inputs;
};

double time_of_still(const Scene& scene, const std::string& option) {
    if (option.empty()) return poster_time(scene);
    const Origin origin{"--time " + option};
    const double time = parse_quantity(option, Unit::second, origin);
    if (time < 0) throw InputError(origin, "the time cannot be negative");
    return time;
}

// A number, or a ratio such as 30000/1001.
double rate_of(const std::string& option, Format format, const RunObserver& observer) {
    if (option.empty()) return format == Format::gif ? 25 : 60;
    const Origin origin{"--fps " + option};
    const std::size_t bar = option.find('/');
    const double rate = parse_quantity(option.substr(0, bar), Unit::none, origin) /
                        (bar == std::string::npos ? 1 : parse_quantity(option.substr(bar + 1), Unit::none, origin));
    if (!(rate >= 0.01 && rate <= 1000)) throw InputError(origin, "the frame rate must be from 0.01 to 1000");
    if (format != Format::gif) return rate;
    constexpr std::array rates{1.0, 2.0, 4.0, 5.0, 10.0, 20.0, 25.0, 50.0};
    const double held = std::ranges::min(rates, {}, [&](double own) { return std::abs(own - rate); });
    if (held != rate)
        observer.warning(
            fmt::format("a GIF counts in hundredths of a second, so it gets {} frames a second, not {}", held, option));
    return held;
}

// The options that stand for keys of [film].
Scene with_film_options(const Scene& scene, const RenderOptions& options) {
    Edits edits;
    const auto set = [&](const ParamInfo& param, const Value& value, const Origin& origin) {
        edits.emplace_back(Set{address_of(scene.film(), param), value, origin});
    };
    for (const auto& [param, option] : {std::pair(&key::film::from, &options.from),
                                        {&key::film::to, &options.to},
                                        {&key::film::seconds, &options.seconds}}) {
        if (option->empty()) continue;
        const Origin origin{fmt::format("--{} {}", param->key, *option)};
        const double value = parse_quantity(*option, Unit::second, origin);
        if (param == &key::film::seconds && value <= 0) throw InputError(origin, "the video's length must be above 0");
        set(*param, param == &key::film::seconds ? std::max(value, param->range.low) : value, origin);
    }
    if (options.loop) set(key::film::loop, true, {});
    if (options.traces) set(key::film::traces, true, {});
    // Simulated times belong to one run.
    if (!options.from.empty() || !options.to.empty()) set(key::film::steps, false, {});
    return directed(scene, edits);
}

FilmPlan plan_of(const Job& job, const Storyboard& storyboard, Format format) {
    const Record& film = job.scene.film();
    if (const double frames = storyboard.seconds() * job.frame.rate; !(frames <= most_frames)) {
        throw InputError(
            film.has(key::film::seconds) ? film.origin(key::film::seconds) : job.scene.top().origin(key::top::playback),
            fmt::format("this would be {:.0f} frames; the limit is {}", frames, most_frames));
    }
    const bool may_sound = format == Format::mp4 || format == Format::webm;
    return {
        storyboard.shots(job.frame.rate), job.frame.size,        job.frame.rate,
        film[key::film::dissolve],        film[key::film::loop], may_sound && storyboard.seconds() <= longest_sound};
}

void check_video_size(PixelSize size, Format format, const RunObserver& observer) {
    if (std::max(size.width, size.height) > largest_video) {
        throw InputError(Origin{fmt::format("--size {}x{}", size.width, size.height)},
                         fmt::format("a video has at most {} pixels a side", largest_video));
    }
    const PixelSize even{size.width + size.width % 2, size.height + size.height % 2};
    if (format == Format::gif || even == size) return;
    observer.warning(fmt::format("{} x {} is padded to {} x {}, since players need even sides", size.width, size.height,
                                 even.width, even.height));
}

void render_still(const Job& job, const RenderOptions& options) {
    const double time = time_of_still(job.scene, options.time);
    job.inputs.check_output(options.output);
    if (!options.from.empty() || !options.to.empty() || options.loop || !options.srt.empty())
        throw InputError(Origin{"-o " + options.output},
                         "--from, --to, --loop and --srt are for a video; a still takes --time");
    OutputFile file(options.output);
    const Clip clip(job.scene, std::nullopt);
    OffscreenRenderer renderer(job.backend, job.frame, job.observer);
    renderer.open(clip, 0);
    renderer.go_to_still(time);
    file.write(to_png(renderer.draw()));
    file.commit();
}

void check_outputs(const Job& job, const RenderOptions& options, Format format, int frames) {
    if (format == Format::png) {
        for (int frame = 0; frame < frames; ++frame) job.inputs.check_output(frame_path(options.output, frame));
    } else {
        check_video_size(job.frame.size, format, job.observer);
        job.inputs.check_output(options.output);
    }
    if (options.srt.empty()) return;
    if (!is_same_in_any_case(std::filesystem::path(options.srt).extension().string(), ".srt"))
        throw InputError(Origin{"--srt " + options.srt}, "name a .srt file");
    job.inputs.check_output(options.srt);
}

void render_frames(const Job& job, const RenderOptions& options, Format format) {
    if (!options.time.empty())
        throw InputError(Origin{"--time " + options.time}, "this is for a still; a video takes --from and --to");
    const Storyboard storyboard(job.scene);
    const FilmPlan plan = plan_of(job, storyboard, format);
    check_outputs(job, options, format, plan.frames());
    std::optional<OutputFile> subtitles;
    if (!options.srt.empty()) {
        const std::vector<Caption> captions = captions_of(plan.shots, plan.rate);
        captions.empty() ? job.observer.warning("the film has no captions, so no subtitles are written")
                         : subtitles.emplace(options.srt).write(to_srt(captions));
    }

    const ScratchFile sound(options.output, "wav");
    FrameQueue queue(format == Format::png ? open_sequence(options.output)
                                           : open_video(options.output, {plan.size, plan.rate, false, sound.path()}));
    if (format != Format::png && !ffmpeg::codec_for(format).drawback.empty())
        job.observer.warning(std::string(ffmpeg::codec_for(format).drawback));
    try {
        OffscreenRenderer renderer(job.backend, job.frame, job.observer);
        Filming filming(plan, renderer, queue);
        filming.run();
        if (const std::vector<float> samples = filming.take_sound(); !samples.empty())
            write_wav(sound.path(), samples, Soundtrack::rate);
    } catch (const std::exception&) {
        queue.close(false);
        if (const std::string left = queue.result(); !left.empty())
            job.observer.warning("the frames so far are in " + left);
        throw;
    }
    queue.close(true);
    queue.result();
    if (subtitles) subtitles->commit();
    job.observer.progress(1);
}

RunObserver observer_for(const RenderOptions& options) {
    RunObserver observer = console_observer();
    observer.progress = [told = -1L, options, on_console = observer.progress](double share) mutable {
        if (is_asked_to_stop() && share < 1) throw Interrupted();
        if (!options.progress) return on_console(share);
        if (const long percent = std::lround(100 * share); std::exchange(told, percent) != percent) {
            fmt::print("{}\n", percent);
            std::fflush(stdout);
        }
    };
    return observer;
}

}  // namespace

void render(const CommonOptions& common, const RenderOptions& options) {
    const std::optional<Format> format = format_of(options.output);
    if (!format) throw InputError(Origin{"-o " + options.output}, "name a .mp4, .webm, .gif or .png file");
    if (options.ground == "transparent" && format != Format::png)
        throw InputError(Origin{"--ground transparent"}, "only a PNG can be transparent");
    if (options.ground == "white" && common.theme == "dark")
        throw InputError(Origin{"--ground white"}, "this needs the light theme");

    const Scene scene = with_film_options(scene_for(common, console_observer()), options);
    if (const int shots = scene.survey()[key::survey::shots]; options.shot > shots)
        throw InputError(Origin{fmt::format("--shot {}", options.shot)}, fmt::format("the last shot is {}", shots));
    const bool is_still = format == Format::png && options.seconds.empty() && options.rate.empty() &&
                          (!options.time.empty() || !is_numbered(options.output));
    Job job{
        scene,
        choose_backend(common.backend),
        {.size = options.size.empty() ? frame_size(scene.film()[key::film::frame], format == Format::gif ? 540 : 1080)
                                      : parse_size(options.size),
         .shot = options.shot - 1,
         .try_interop = !common.no_interop,
         .bare = options.bare,
         .is_transparent = options.ground == "transparent"},
        observer_for(options),
        inputs_of(scene)};
    if (!is_still) job.frame.rate = rate_of(options.rate, *format, job.observer);
    job.inputs.add(given_files(common));
    if (!options.compare.empty()) {
        job.inputs.add(inputs_of(job.frame.frozen.emplace(open_scene(options.compare))));
        job.inputs.add(options.compare);
    }
    ui::Theme::set_light(common.theme.empty() ? !options.ground.empty() : common.theme == "light");
    catch_signals();
    is_still ? render_still(job, options) : render_frames(job, options, *format);
}

}  // namespace wt
