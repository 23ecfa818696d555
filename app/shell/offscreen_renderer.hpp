// A scene drawn frame by frame with no window, by the code that draws it in one.
#pragma once

#include "app/panels/drawer.hpp"
#include "app/state/session.hpp"
#include "app/ui/capture.hpp"
#include "app/ui/offscreen.hpp"
#include "app/view/wave_view.hpp"
#include "engine/studies/simulate.hpp"

namespace wt {

struct FrameOptions {
    PixelSize size;
    bool traces = false;
    int shot = 0;
    bool try_interop = true;
    bool bare = false;  // the waves alone
};

class OffscreenRenderer {
public:
    OffscreenRenderer(const Scene& scene, Backend backend, const FrameOptions& options, RunObserver observer);

    // Runs on to a simulated time. The observer hears of it as a share of `end`.
    void advance_to(double time, double end);
    // `elapsed` is the video's time since the last one.
    Picture draw(double elapsed, Picture room = {});

private:
    void warn_of_what_cannot_be_drawn(const Scene& scene) const;

    FrameOptions options_;
    RunObserver observer_;
    Warner warner_{observer_};
    gl::OffscreenContext context_;
    gl::Presenter presenter_;
    Session session_;
    ui::Theme theme_;
    gl::OffscreenTarget target_;
    gl::Capture capture_;
    WaveView view_;
    DrawerPanel drawer_;
};

}  // namespace wt
