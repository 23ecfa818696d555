// What the brush and the shape tools lay down.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

class Paint {
public:
    // Starts as a wall or as air where the physics has them, or else as a slow medium.
    explicit Paint(const Workspace& workspace);

    double width() const { return sample_.value_or(key::shape::width, 0.0); }
    // These lack only their place.
    Record shape(std::string_view kind) const;
    Record eraser() const;

    void draw_controls(Workspace& workspace);

private:
    Record with(const Swatch& preset) const;

    Record sample_;  // a stroke with no points
    std::vector<Swatch> presets_;
};

// A tick box and a control for each property that a shape can paint.
void property_controls(Workspace& workspace, const Record& shape,
                       const std::function<void(const ParamInfo&, std::optional<Value>)>& change);

}  // namespace wt
