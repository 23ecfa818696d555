// The drawer of traces under the wave view.
#pragma once

#include "app/physics/elastic/ascan_plot.hpp"
#include "app/physics/elastic/scan_plot.hpp"
#include "app/tools/gather_plot.hpp"

namespace wt {

class DrawerPanel {
public:
    // Of `space`, which it shares with the wave view: what the user has dragged it to, or what the model leaves over.
    float height(const Workspace& workspace, const ImRect& space) const;
    void draw(Workspace& workspace, const Camera& camera, const ImRect& area, const ImRect& space);
    // Only the plot, for a film. It has one even where the window's drawer would be closed.
    void draw_bare(Workspace& workspace, const Camera& camera, const ImRect& area);

private:
    void draw_plot(Workspace& workspace, const Camera& camera, Drawer shown, const ImRect& area);
    void draw_header(Workspace& workspace, Drawer shown, const ImRect& area);
    void draw_shot_chooser(const Workspace& workspace);

    GatherPlot gather_;
    AscanPlot ascan_;
    ScanPlot scan_;
    float dragged_share_ = 0;
    int pinned_shot_ = -1;  // or follow the one that is running
};

}  // namespace wt
