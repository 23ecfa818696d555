// A film drawn frame by frame with no window, by the code that draws it in one.
#pragma once

#include "app/state/projection.hpp"
#include "app/ui/capture.hpp"
#include "app/ui/offscreen.hpp"
#include "app/view/wave_pane.hpp"
#include "engine/studies/simulate.hpp"

namespace wt {

struct FrameOptions {
    PixelSize size;
    double rate = 0;  // frames a second; 0 for a still
    int shot = 0;     // of a survey
    bool try_interop = true;
    bool bare = false;  // the waves alone
    bool is_transparent = false;
    std::optional<Scene> frozen;  // to compare with
};

class OffscreenRenderer {
public:
    OffscreenRenderer(Backend backend, FrameOptions options, RunObserver observer);

    // Starts a run of a clip, which must outlive its frames.
    void open(const Clip& clip, int run);
    // Runs on to a moment of it. On the way, the observer hears of this span of the whole work.
    void go_to(Moment moment, Range progress);
    // The same for a still, at a simulated time. A scan is shown complete.
    void go_to_still(double time);
    Picture draw(Picture room = {});

    const Session& session() const { return *session_; }

private:
    void reach(const Projection& aim, Range progress);
    void prepare_words();
    void shorten_steps_for_slow_motion();
    void start_comparison();

    Backend backend_;
    FrameOptions options_;
    RunObserver observer_;
    Warner warner_{observer_};
    gl::OffscreenContext context_;
    gl::Presenter presenter_;
    ui::Theme theme_;
    gl::OffscreenTarget target_;
    gl::Capture capture_;
    std::optional<Session> session_;
    std::optional<WavePane> pane_;
    const Clip* clip_ = nullptr;
    SideRunMaker side_run_ = nullptr;
    Moment moment_;
};

}  // namespace wt
