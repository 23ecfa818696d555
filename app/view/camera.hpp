// Between places in the scene and points on the screen, from above, in orbit, on a globe, or around a 3D block.
#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "app/ui/axes.hpp"
#include "app/view/block.hpp"
#include "app/view/relief.hpp"

namespace wt {

// How a film fits the model into its frame.
struct Framing {
    bool turns = false;  // by a quarter, so that x runs upward
    bool crops = false;
    std::optional<Point> subject;      // which a crop keeps in view, unless the view has a centre of its own
    std::optional<double> least_zoom;  // with it, a flat picture keeps the outline that it has at that zoom
};

class Camera {
public:
    // As the scene's [view] says. The model is fitted into `area`, less the `headroom` at its top.
    Camera(const Model& model, const ImRect& area, float headroom = 0, const Framing& framing = {});

    ImVec2 to_screen(Point place) const;
    // On the plane or the relief of the model, perhaps beyond its edges. Nothing for a point above the horizon, or off
    // the globe. In three dimensions it is on the face under the point. In orbit, a plane that is held comes first.
    std::optional<Point> to_scene(ImVec2 point) const;
    std::optional<FacePlane> face_at(ImVec2 point) const { return block_.hit(viewer(), ray_through(point)); }
    Camera holding(std::optional<FacePlane> plane) const;

    // Whether a place is on the near side of the globe, if there is one.
    bool faces(Point place) const { return !globe_ || on_globe(place).z > 0; }

    bool is_flat() const { return !orbiting_ && !globe_; }
    bool is_turned() const { return turned_; }
    bool is_globe() const { return globe_; }
    // Whether it shows a globe whose model meets itself at a seam.
    bool is_round_the_world() const { return globe_ && grid_.lattice.edges[X][low_side] == Edge::wrapped; }
    bool is_orbiting() const { return orbiting_; }
    bool has_relief() const { return relief_.has_value(); }
    const ImRect& area() const { return area_; }
    // Pixels above the area, for what stands on the model.
    float headroom() const { return headroom_; }
    // The part of the area that the picture covers, in whole pixels.
    const ImRect& picture() const { return picture_; }
    // Along the picture's edges, from above. In a turned one, x runs up the side.
    ui::AxisMap axis(Axis axis) const;
    // The top left and bottom right corners of what may be in view, as Grid::local gives them. Across a seam,
    // the left is negative.
    std::array<Point, 2> window() const;
    Point centre() const { return grid_.place_of(centre_); }
    // For each metre, or each degree of latitude.
    double pixels_per_metre() const { return scale_; }
    // A round number of degrees, or of metres on a block, that leaves room for labels.
    double graticule_step() const;

    // Its columns point east, north and out from the middle of the view.
    const glm::dmat3& globe_axes() const { return axes_; }
    double globe_radius() const { return degrees(scale_); }

    // In orbit the tank is centred on the origin with y up, and its longer side is 1.
    const glm::mat4& matrix() const { return matrix_; }
    glm::vec3 in_tank(Point place) const;
    glm::vec3 eye() const { return eye_; }
    glm::vec2 extent() const { return glm::dvec2(size_.x * squeeze_, size_.z) / longer_side(); }

    bool is_3d() const { return grid_.is_3d(); }
    const Block& block() const { return block_; }
    Point viewer() const { return from_tank(eye_); }
    // From shares of a block's sides, in the order of Axis, to the tank.
    glm::mat4 from_shares() const;
    glm::vec3 solid_extent() const { return glm::dvec3(size_.x, size_.z, size_.y) / longer_side(); }

private:
    double longer_side() const { return std::max({size_.x * squeeze_, size_.y, size_.z}); }
    // These two take and give offsets, as Grid::local does, and know nothing of the relief.
    glm::vec3 to_tank(Point offset) const;
    Point from_tank(glm::vec3 place) const;
    glm::vec3 far_end(ImVec2 point) const;
    Point ray_through(ImVec2 point) const { return from_tank(far_end(point)) - viewer(); }
    std::optional<Point> on_relief(ImVec2 point) const;

    void keep_in_view(Point subject, double zoom);
    void place_flat(double zoom, const Framing& framing);
    void place_in_orbit(const Record& view, bool crops);
    float half_height_in_orbit(float elevation, bool crops) const;
    void place_over_globe(const Record& view, bool crops);
    // From a step in the model to one on the screen, but for the scale.
    Point as_seen(Point step) const { return turned_ ? Point{step.z, -step.x} : Point{step.x * squeeze_, step.z}; }
    glm::dvec3 on_globe(Point place) const;
    ImVec2 from_local(Point offset) const;
    Point to_local(ImVec2 point) const;

    Grid grid_;
    float headroom_;
    ImRect area_, picture_;
    Point size_, centre_;
    double squeeze_;  // of a degree of longitude, against one of latitude
    double scale_ = 1;
    bool orbiting_, globe_, turned_;
    glm::dmat3 axes_{1};
    glm::mat4 matrix_{1};
    glm::vec3 eye_{};
    Block block_;
    std::optional<Relief> relief_;  // only in orbit
    std::optional<FacePlane> held_;
};

}  // namespace wt
