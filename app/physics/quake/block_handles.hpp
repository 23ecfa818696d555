// Picking, moving and reshaping in three dimensions.
#pragma once

#include "app/tools/handles.hpp"

namespace wt {

class QuakeHandles : public HandleFacet {
    // A fault, or else the topmost shape.
    const Record* body_at(const Simulation& simulation, const Camera& camera, ImVec2 point) const override;
    std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera,
                                   const Record& item) const override;
    // One for each slice of the cut-away block.
    std::vector<Handle> view_handles(const Simulation& simulation, const Camera& camera) const override;
    Drag drag_of(const Simulation& simulation, const Record& item) const override;
    // Level, or upright for a layer or with Shift.
    FacePlane grip_on(const Record& item, const Camera& camera, const FacePlane& clicked) const override;
    void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera, ImDrawList& list,
                        ImU32 colour) const override;
};

}  // namespace wt
