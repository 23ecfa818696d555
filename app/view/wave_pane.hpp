// The live view, alone or with its frozen copy: side by side, under a wipe, or as their difference.
#pragma once

#include "app/state/workspace.hpp"
#include "app/view/wave_view.hpp"

namespace wt {

class WavePane {
public:
    explicit WavePane(gl::Presenter& presenter) : presenter_(presenter), live_(presenter, true) {}

    // That of the live scene, which is the one that the tools work on.
    static Camera camera_for(const Workspace& workspace, const ImRect& area);
    void draw(const Workspace& workspace, const ImRect& area, double elapsed);
    // Before any other item that lies under it.
    void drag_wipe(const Workspace& workspace, const ImRect& area);
    double clip() const { return live_.clip(); }

private:
    void draw_wipe(const Workspace& workspace, const ImRect& area, double elapsed);

    gl::Presenter& presenter_;
    WaveView live_;
    std::optional<WaveView> frozen_;
    float wipe_ = 0.5F;  // as a share of the picture's width
};

}  // namespace wt
