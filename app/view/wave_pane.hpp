// The live view, alone or with its frozen copy: side by side, under a wipe, or as their difference.
#pragma once

#include "app/state/workspace.hpp"
#include "app/view/wave_view.hpp"

namespace wt {

struct PaneStyle {
    ViewStyle view;
    ComparisonLayout layout = ComparisonLayout::beside;
    float wipe = 0.5F;  // as a share of the picture's width
};

class WavePane {
public:
    // `is_live` is as for a WaveView.
    WavePane(gl::Presenter& presenter, bool is_live)
        : presenter_(presenter), is_live_(is_live), live_(presenter, is_live) {}

    // That of the live scene, which is the one that the tools work on.
    static Camera camera_for(const Session& session, const ImRect& area, const PaneStyle& style);
    void draw(const Session& session, const ImRect& area, double elapsed, const PaneStyle& style);
    // The waves alone, over all of the area.
    void draw_bare(const Session& session, const ImRect& area, double elapsed, const Framing& framing);
    // Before any other item that lies under it.
    static void drag_wipe(Workspace& workspace, const ImRect& picture);
    double clip() const { return live_.clip(); }

private:
    void draw_wipe(const Session& session, const ImRect& area, double elapsed, const PaneStyle& style);

    gl::Presenter& presenter_;
    bool is_live_;
    WaveView live_;
    std::optional<WaveView> frozen_;
};

}  // namespace wt
