// One frame of a film: the waves, the traces and the words, laid out for its shape. The window's guide and `render`
// both draw this.
#pragma once

#include "app/panels/drawer.hpp"
#include "app/ui/picture.hpp"
#include "app/view/wave_pane.hpp"
#include "engine/film/clip.hpp"

namespace wt {

// One whose shorter side is so many pixels.
PixelSize frame_size(FrameShape shape, int shorter_side);
// Of type and lines, which keep their proportion to the frame down to a size that can still be read.
float frame_scale(PixelSize size);

// As its [film] says, or else as suits the frame.
Framing framing_of(const Session& session, bool is_upright, ComparisonLayout layout);

class FilmFrame {
public:
    // `layout` and `wipe` are for a comparison, if the session has one.
    FilmFrame(Session& session, const Clip& clip, const ImRect& frame, ComparisonLayout layout, float wipe);

    Camera camera() const { return WavePane::camera_for(session_, wave_, style_); }
    const Framing& framing() const { return style_.view.framing; }

    // Inside the present window. Words that are `fading` come and go gently. Returns the plate of the caption.
    ImRect draw(WavePane& pane, Moment moment, double elapsed, bool are_fading) const;

private:
    void draw_findings(const ImRect& picture) const;
    void draw_timed_labels(const Camera& camera, double second, bool are_fading) const;

    Session& session_;
    const Clip& clip_;
    ImRect frame_, wave_;
    PaneStyle style_;
    const DrawerTab* tab_;
};

}  // namespace wt
