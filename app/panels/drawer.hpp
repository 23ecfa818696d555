// The drawer of traces under the wave view.
#pragma once

#include "app/panels/drawer_tabs.hpp"
#include "app/state/workspace.hpp"

namespace wt {

class DrawerPanel {
public:
    // Of `space`, which it shares with the wave view: what the user has dragged it to, or what the model leaves over.
    float height(const Workspace& workspace, const ImRect& space) const;
    void draw(Workspace& workspace, const Camera& camera, const ImRect& area, const ImRect& space);
    // Only the plot of a tab, inside the present window.
    void draw_plot(Session& session, const Camera& camera, const DrawerTab& tab, const ImRect& area) const;

private:
    void draw_header(Workspace& workspace, const DrawerTab* shown, const ImRect& area);
    void drag_edge(const ImRect& area, const ImRect& space);
    void draw_shot_chooser(const Workspace& workspace);

    float dragged_share_ = 0;
    int pinned_shot_ = -1;  // or follow the one that is running
};

// The one that a film shows under the waves, even where the window's drawer would be closed. Null if it shows none.
const DrawerTab* filmed_tab(const Session& session);

}  // namespace wt
