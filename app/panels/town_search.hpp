// Finding a town by its name, and flying the view there.
#pragma once

#include "app/panels/command.hpp"
#include "app/state/workspace.hpp"
#include "app/tools/view_flight.hpp"
#include "app/ui/imgui.hpp"
#include "engine/model/towns.hpp"

namespace wt {

class TownSearch {
public:
    // None for a scene without towns.
    Commands commands(const Workspace& workspace);
    // Once a frame. The box opens over the top of `wave`.
    void draw(Workspace& workspace, const ImRect& wave, double elapsed);
    bool is_busy() const { return flight_.has_value(); }

private:
    // Returns the one that is chosen, or null.
    const Town* draw_choices(const Grid& grid);

    bool is_wanted_ = false;
    std::string query_;
    std::vector<const Town*> found_;
    std::optional<ViewFlight> flight_;
};

}  // namespace wt
