#include "app/shell/frame_stats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace wt {

void print_stats(const gl::Presenter& presenter, const Simulation& simulation, std::vector<FrameTimes> frames,
                 double driver_seconds) {
    fmt::print("path: {}\n", presenter.path());
    if (!presenter.interop_problem().empty()) fmt::print("no interop: {}\n", presenter.interop_problem());
    fmt::print("renderer: {}\ngrid: {}\n", gl::describe_context(), simulation.grid().format_cells());
    fmt::print("detail: {:g}\nshorter waves: {:g}\nframes: {}\n", detail_of(simulation.start()),
               shortening_of(simulation.start()), frames.size());
    if (frames.empty()) return;
    fmt::print("first frame: {:.2f} s after the start, with {:.2f} s for the drivers\n", frames.front().ended,
               driver_seconds);
    if (frames.size() > 1) {
        const auto longest = std::ranges::max_element(frames.begin() + 1, frames.end(), {}, &FrameTimes::seconds);
        fmt::print("longest later frame: {:.1f} ms, in frame {}, with {:.1f} ms of steps\n", 1e3 * longest->seconds,
                   longest - frames.begin() + 1, 1e3 * longest->stepping);
    }
    std::ranges::sort(frames, {}, &FrameTimes::drawing);
    fmt::print("drawing: median {:.2f} ms on the GPU's clock\n", 1e3 * frames[frames.size() / 2].drawing);
    std::sort(frames.begin(), frames.end(),
              [](const FrameTimes& a, const FrameTimes& b) { return a.seconds < b.seconds; });
    const FrameTimes total =
        std::accumulate(frames.begin(), frames.end(), FrameTimes{}, [](const FrameTimes& a, const FrameTimes& b) {
            return FrameTimes{a.seconds + b.seconds, a.stepping + b.stepping, a.steps + b.steps};
        });
    const auto count = static_cast<double>(frames.size());
    const auto milliseconds = [&](double share) {
        return 1e3 * frames[static_cast<std::size_t>(share * (count - 1))].seconds;
    };
    fmt::print(
        "frames per second: {:.1f}\nframe time: median {:.1f} ms, 99th percentile {:.1f} ms, longest {:.1f} ms\n",
        count / total.seconds, milliseconds(0.5), milliseconds(0.99), milliseconds(1));
    fmt::print("steps per frame: {:.1f}\nstepping: {:.1f} ms a frame\n", static_cast<double>(total.steps) / count,
               1e3 * total.stepping / count);
}

}  // namespace wt
