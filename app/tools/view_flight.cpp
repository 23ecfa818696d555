#include "app/tools/view_flight.hpp"

#include "app/view/view_facet.hpp"
#include "engine/scene/easing.hpp"

namespace wt {

ViewFlight::ViewFlight(const Document& document, Point to)
    : generation_(document.generation()),
      from_(document.scene().view().value_or(key::view::centre, document.simulation().grid().centre())),
      first_width_(1 / document.scene().view()[key::view::zoom]) {
    constexpr double cells_in_view = 60, across_globe = 115;  // degrees, at the scale of its middle
    const Grid& grid = document.simulation().grid();
    const bool is_globe = view_facet(document.scene()).map_style(document.scene()).is_globe;
    const double whole = is_globe ? across_globe : std::max(grid.size.x, grid.size.z);
    way_ = {is_globe ? std::remainder(to.x - from_.x, 360) : grid.local(to).x - grid.local(from_).x, to.z - from_.z};
    last_width_ =
        std::min(first_width_, std::max(cells_in_view * grid.spacing / whole, 1 / key::view::zoom.range.high));
    rise_ = std::max(0.0, std::min(way_.length() / whole, 1.0) - (first_width_ + last_width_) / 2);
}

bool ViewFlight::fly(Document& document, double elapsed) {
    constexpr double flying_time = 0.9;
    if (document.generation() != generation_) return false;
    seconds_ += elapsed;
    const double share = eased(seconds_ / flying_time, Ease::smooth);
    const double width = std::lerp(first_width_, last_width_, share) + 4 * share * (1 - share) * rise_;
    const Point centre = from_ + way_ * share;
    const Record& view = document.scene().view();
    document.edit(
        {set_value(view, key::view::zoom, rounded(1 / width, 4)),
         set_value(view, key::view::centre, Point{rounded(std::remainder(centre.x, 360), 7), rounded(centre.z, 7)})});
    return share < 1;
}

}  // namespace wt
