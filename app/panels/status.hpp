// What the window has to say: the status bar, warnings about the run, and messages.
#pragma once

#include <optional>

#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"
#include "app/view/presenter.hpp"

namespace wt {

// Averaged over the last half second or so, to be readable.
class Rates {
public:
    void add_frame(double seconds, std::int64_t steps);

    double frames_per_second = 0, steps_per_second = 0;

private:
    double seconds_ = 0, frames_ = 0, steps_ = 0;
};

// `hovered` is the place under the pointer, for the read-out.
void draw_status_bar(const Workspace& workspace, const gl::Presenter& presenter, const Rates& rates,
                     std::optional<Point> hovered, const ImRect& area);

// At the foot of a column, clear of the picture. Warnings stay while they hold; messages go after a while. Returns
// where the rest of the column ends.
float draw_notices(Workspace& workspace, const ImRect& column, double elapsed);

}  // namespace wt
