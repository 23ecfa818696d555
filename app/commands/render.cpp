#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/shell/offscreen_renderer.hpp"
#include "app/video/ffmpeg.hpp"
#include "app/video/frame_queue.hpp"
#include "engine/base/file.hpp"
#include "engine/base/signals.hpp"
#include "engine/model/named_files.hpp"

namespace wt {
namespace {

constexpr int largest_video = 4096;
constexpr double most_frames = 1'000'000;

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

int frames_of(const Scene& scene, const std::string& option, double rate) {
    const Origin origin = option.empty() ? scene.top().origin(key::top::playback) : Origin{"--seconds " + option};
    const double seconds =
        option.empty() ? scene.duration() / playback_of(scene) : parse_quantity(option, Unit::second, origin);
    if (seconds <= 0) throw InputError(origin, "the video's length must be above 0");
    if (seconds * rate > most_frames)
        throw InputError(origin,
                         fmt::format("this would be {:.0f} frames; the limit is {}", seconds * rate, most_frames));
    return std::max(1, static_cast<int>(std::lround(seconds * rate)));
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
    OutputFile file(options.output);
    OffscreenRenderer renderer(job.scene, job.backend, job.frame, job.observer);
    renderer.advance_to(time, time);
    file.write(to_png(renderer.draw(0)));
    file.commit();
}

void render_frames(const Job& job, const RenderOptions& options, Format format) {
    if (!options.time.empty())
        throw InputError(Origin{"--time " + options.time}, "this is for a still; a video plays the whole duration");
    const double rate = rate_of(options.rate, format, job.observer), duration = job.scene.duration();
    const int frames = frames_of(job.scene, options.seconds, rate);
    if (format == Format::png) {
        for (int frame = 0; frame < frames; ++frame) job.inputs.check_output(frame_path(options.output, frame));
    } else {
        check_video_size(job.frame.size, format, job.observer);
        job.inputs.check_output(options.output);
    }
    FrameQueue queue(format == Format::png ? open_sequence(options.output)
                                           : open_video(options.output, {job.frame.size, rate}));
    if (format != Format::png && !ffmpeg::codec_for(format).drawback.empty())
        job.observer.warning(std::string(ffmpeg::codec_for(format).drawback));
    try {
        OffscreenRenderer renderer(job.scene, job.backend, job.frame, job.observer);
        for (int frame = 0; frame < frames && !queue.is_done(); ++frame) {
            renderer.advance_to(duration * frame / frames, duration);
            queue.push(renderer.draw(1 / rate, queue.spare()));
        }
    } catch (const std::exception&) {
        queue.close(false);
        if (const std::string left = queue.result(); !left.empty())
            job.observer.warning("the frames so far are in " + left);
        throw;
    }
    queue.close(true);
    queue.result();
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
    const PixelSize size = !options.size.empty()   ? parse_size(options.size)
                           : format == Format::gif ? PixelSize{960, 540}
                                                   : PixelSize{1920, 1080};
    const Scene scene = scene_for(common, console_observer());
    if (const int shots = scene.survey()[key::survey::shots]; options.shot > shots)
        throw InputError(Origin{fmt::format("--shot {}", options.shot)}, fmt::format("the last shot is {}", shots));
    ProtectedFiles inputs = inputs_of(scene);
    inputs.add(given_files(common));
    const Job job{scene,
                  choose_backend(common.backend),
                  {size, options.traces, options.shot - 1, !common.no_interop, options.bare},
                  observer_for(options),
                  inputs};
    ui::Theme::set_light(common.theme == "light");
    catch_signals();
    const bool is_still = format == Format::png && options.seconds.empty() && options.rate.empty() &&
                          (!options.time.empty() || !is_numbered(options.output));
    is_still ? render_still(job, options) : render_frames(job, options, *format);
}

}  // namespace wt
