// Snapping to other items, to the model's edges and middle, to multiples of 15 degrees and to round numbers.
#pragma once

#include "app/state/workspace.hpp"
#include "app/view/camera.hpp"

namespace wt {

// The places of an item that others line up with, and that a box must hold to select it.
Points landmarks_of(const Record& item, const Grid& grid);

// The round length that places snap to at this zoom.
double snapping_step(const Camera& camera);

// It leaves places alone unless the view is flat and in metres, or while Alt is held. It draws what it has snapped to.
class Snapper {
public:
    // `is_moving_selection` keeps the selected items from snapping to themselves.
    Snapper(const Workspace& workspace, const Camera& camera, bool is_moving_selection);

    // `pivot` is the other end of a line, or what a handle turns about.
    Point snapped(Point place, std::optional<Point> pivot = {}) const;
    // Only where the place is near something.
    Point aligned(Point place) const { return is_on_ ? lined_up(place, place) : place; }
    // Only its direction.
    Point turned(Point place, Point pivot) const;

private:
    Points landmarks() const;
    Point lined_up(Point place, Point otherwise) const;

    const Workspace& workspace_;
    const Camera& camera_;
    bool is_on_, is_moving_selection_;
};

}  // namespace wt
