// The column of live settings on the right.
#pragma once

#include "app/panels/source_panel.hpp"
#include "app/panels/teaching_panel.hpp"
#include "app/tools/paint.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

class Inspector {
public:
    // `clip` is the amplitude at which the wave view's colours now end.
    void draw(Workspace& workspace, Paint& paint, const ImRect& area, double clip);

private:
    struct Shown {
        int generation = 0, step = 0;
        Address item;
        bool is_writing = false;
    };

    void follow(Workspace& workspace);

    Shown shown_;
    TeachingPanel teaching_;
    SourcePanel sources_;
};

}  // namespace wt
