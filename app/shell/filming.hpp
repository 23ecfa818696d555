// Turns a storyboard into frames and sound.
#pragma once

#include <functional>

#include "app/shell/offscreen_renderer.hpp"
#include "app/video/cross_fade.hpp"
#include "app/video/frame_queue.hpp"
#include "engine/film/storyboard.hpp"

namespace wt {

struct FilmPlan {
    std::vector<Storyboard::Shot> shots;
    PixelSize size;
    double rate = 60, dissolve = 0;
    bool loops = false, has_sound = false;

    int frames() const { return shots.back().first_frame + shots.back().frames; }
};

class Filming {
public:
    Filming(const FilmPlan& plan, OffscreenRenderer& renderer, FrameQueue& queue)
        : plan_(plan), renderer_(renderer), queue_(queue) {}

    // Until it is whole, or the queue has failed.
    void run();
    // From -1 to 1, at Soundtrack::rate; empty if the film is silent.
    std::vector<float> take_sound();

private:
    using Shot = Storyboard::Shot;

    void film(const Shot& shot);
    Picture draw(const Shot& shot, int frame);
    CrossFade draw_beyond(const Shot& shot, int first, int count);
    int frames_of_fade(const Shot& a, const Shot& b) const;

    const FilmPlan& plan_;
    OffscreenRenderer& renderer_;
    FrameQueue& queue_;
    CrossFade lead_in_, run_out_;  // what comes before the first shot, and after the one before this
    std::vector<float> sound_;
};

}  // namespace wt
