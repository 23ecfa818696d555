#include "app/view/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "app/view/view_facet.hpp"

namespace wt {
namespace {

glm::dvec3 direction_of(Point place) {
    const double cosine = std::cos(radians(place.z));
    return {cosine * std::cos(radians(place.x)), cosine * std::sin(radians(place.x)), std::sin(radians(place.z))};
}

}  // namespace

Camera::Camera(const Model& model, const ImRect& area, float headroom, const Framing& framing)
    : grid_(model.grid()),
      headroom_(headroom),
      area_(area.Min + ImVec2(0, headroom), area.Max),
      picture_(area_),
      size_(is_3d() ? grid_.size : Point{grid_.nx() * grid_.cell().x, grid_.nz() * grid_.cell().z}),
      centre_(model.scene().view().has(key::view::centre)
                  ? grid_.local(grid_.nearest_inside(model.scene().view()[key::view::centre]))
                  : size_ * 0.5),
      squeeze_(grid_.is_geographic() ? std::max(std::cos(radians(grid_.centre().z)), 0.4) : 1),

      orbiting_(is_3d() || model.scene().view()[key::view::surface]),
      globe_(view_facet(model.scene()).map_style(model.scene()).is_globe),
      turned_(framing.turns && !grid_.is_geographic() && !is_3d()) {
    const Record& view = model.scene().view();
    if (framing.crops && framing.subject && is_flat() && !view.has(key::view::centre))
        keep_in_view(*framing.subject, view[key::view::zoom]);
    if (is_flat()) place_flat(view[key::view::zoom], framing);
    if (globe_) place_over_globe(view, framing.crops);
    const ViewFacet& facet = view_facet(model.scene());
    if (orbiting_) relief_ = facet.relief(model);
    if (orbiting_) place_in_orbit(view, framing.crops);
    if (is_3d()) block_ = Block(size_, viewer(), facet.look(model.scene()), facet.cut(model));
}

// It moves no further from the middle of the model than it must.
void Camera::keep_in_view(Point subject, double zoom) {
    const Point room =
        turned_ ? Point{area_.GetHeight(), area_.GetWidth()} : Point{area_.GetWidth() / squeeze_, area_.GetHeight()};
    const Point reach = room * (0.27 / zoom / std::max(room.x / size_.x, room.z / size_.z)), at = grid_.local(subject);
    centre_ = {std::clamp(centre_.x, at.x - reach.x, at.x + reach.x),
               std::clamp(centre_.z, at.z - reach.z, at.z + reach.z)};
}

void Camera::place_flat(double zoom, const Framing& framing) {
    const auto rounded_corners = [](ImVec2 a, ImVec2 b) {
        return ImRect(ImFloor(ImMin(a, b) + ImVec2(0.5F, 0.5F)), ImFloor(ImMax(a, b) + ImVec2(0.5F, 0.5F)));
    };
    const Point seen{as_seen(size_).x, std::abs(as_seen(size_).z)};
    const auto [whole, filling] = std::minmax({area_.GetWidth() / seen.x, area_.GetHeight() / seen.z});
    const double fit = framing.crops ? filling : whole;
    scale_ = zoom * fit;
    if (framing.least_zoom) {
        const Point least = seen * (fit * *framing.least_zoom / 2);
        const ImVec2 half =
            ImClamp(ImVec2(static_cast<float>(least.x), static_cast<float>(least.z)), {1, 1}, area_.GetSize() / 2);
        area_ = rounded_corners(area_.GetCenter() - half, area_.GetCenter() + half);
    }

    // A film stays on the model. The window stays within what it shows without zoom, so a zoom about any point of it
    // never has to be held back.
    const auto held = [&](double centre, double size, double pixels) {
        const double slack =
            std::max(framing.least_zoom ? size - pixels / scale_ : (zoom - 1) * pixels / scale_, 0.0) / 2;
        return std::clamp(centre, size / 2 - slack, size / 2 + slack);
    };
    centre_ = {held(centre_.x, size_.x, turned_ ? area_.GetHeight() : area_.GetWidth() / squeeze_),
               held(centre_.z, size_.z, turned_ ? area_.GetWidth() : area_.GetHeight())};
    picture_ =
        zoom >= framing.least_zoom.value_or(INFINITY) ? area_ : rounded_corners(from_local({}), from_local(size_));
    picture_.ClipWithFull(area_);
    picture_.Max = ImMax(picture_.Max, picture_.Min + ImVec2(1, 1));
}

void Camera::place_over_globe(const Record& view, bool crops) {
    const Point middle = view.value_or(key::view::centre, grid_.centre());
    centre_ = grid_.local({middle.x, std::clamp(middle.z, -90.0, 90.0)});
    const auto [shorter, longer] = std::minmax({area_.GetWidth(), area_.GetHeight()});
    scale_ = radians(view[key::view::zoom] * (crops ? std::max(0.92F * longer, shorter) : shorter) / 2.04);
    const glm::dvec3 out = direction_of(centre()), east = direction_of({middle.x + 90, 0});
    axes_ = {east, glm::cross(out, east), out};
}

glm::dvec3 Camera::on_globe(Point place) const { return direction_of(place) * axes_; }

ImVec2 Camera::from_local(Point offset) const {
    offset = as_seen(offset - centre_) * scale_;
    return area_.GetCenter() + ImVec2(static_cast<float>(offset.x), static_cast<float>(offset.z));
}

Point Camera::to_local(ImVec2 point) const {
    const ImVec2 offset = point - area_.GetCenter();
    return centre_ + (turned_ ? Point{-offset.y, offset.x} : Point{offset.x / squeeze_, offset.y}) * (1 / scale_);
}

// It does not depend on the azimuth, so that turning does not zoom.
float Camera::half_height_in_orbit(float elevation, bool crops) const {
    const float aspect = area_.GetWidth() / area_.GetHeight(),
                radius =
                    static_cast<float>(std::hypot(size_.x * squeeze_, is_3d() ? size_.y : size_.z) / longer_side()) / 2;
    const float rise = is_3d() ? 0.5F * solid_extent().y * std::cos(elevation) + 0.06F : 0.2F * radius;
    const float upright = rise + (is_3d()   ? 1
                                  : relief_ ? 0.8F
                                            : 0.88F) *
                                     radius * std::sin(elevation),
                across = 1.1F * radius / aspect;
    if (!crops) return std::max(across, upright);
    if (is_3d()) return std::min(across, upright);
    const glm::vec2 seen = turned_ ? glm::vec2(extent().y, extent().x) : extent();
    return 0.5F * std::min(seen.x / aspect, seen.y * std::sin(elevation));
}

void Camera::place_in_orbit(const Record& view, bool crops) {
    constexpr float field_of_view = glm::radians(24.0F);
    const auto azimuth = static_cast<float>(radians(view[key::view::azimuth] - (turned_ ? 90 : 0))),
               elevation = static_cast<float>(radians(view[key::view::elevation]));
    const float aspect = area_.GetWidth() / area_.GetHeight(), half_height = half_height_in_orbit(elevation, crops);
    const float distance =
        std::max(half_height / std::tan(field_of_view / 2) / static_cast<float>(view[key::view::zoom]),
                 0.08F);  // above the crests
    const glm::vec3 target = to_tank(centre_) - glm::vec3(0,
                                                          (is_3d() ? 0.08F
                                                           : crops ? 0
                                                                   : 0.05F) /
                                                              view[key::view::zoom],
                                                          0);
    eye_ = target + distance * glm::vec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                                         std::cos(azimuth) * std::cos(elevation));
    matrix_ =
        glm::perspective(field_of_view, aspect, distance / 20, distance + 2) * glm::lookAt(eye_, target, {0, 1, 0});
    scale_ = area_.GetHeight() / (2 * distance * std::tan(field_of_view / 2)) / longer_side();
}

glm::vec3 Camera::to_tank(Point offset) const {
    offset = (offset - size_ * 0.5) * (1 / longer_side());
    return is_3d() ? glm::dvec3(offset.x, -offset.z, -offset.y) : glm::dvec3(offset.x * squeeze_, 0, offset.z);
}

glm::vec3 Camera::in_tank(Point place) const {
    const Point offset = grid_.local(place);
    return to_tank(offset) + glm::vec3(0, relief_ ? relief_->height_at(offset) : 0, 0);
}

Point Camera::from_tank(glm::vec3 place) const {
    return size_ * 0.5 +
           (is_3d() ? Point{place.x, -place.y, -place.z} : Point{place.x / squeeze_, place.z, place.y}) * longer_side();
}

glm::mat4 Camera::from_shares() const {
    return glm::scale(glm::translate(glm::mat4(1), in_tank({})), solid_extent() * glm::vec3(1, -1, -1));
}

glm::vec3 Camera::far_end(ImVec2 point) const {
    const ImVec2 offset = (point - area_.GetCenter()) * 2 / area_.GetSize();
    const glm::vec4 far = glm::inverse(matrix_) * glm::vec4(offset.x, -offset.y, 1, 1);
    return glm::vec3(far) / far.w;
}

std::optional<Point> Camera::on_relief(ImVec2 point) const {
    const glm::vec3 ray = far_end(point) - eye_;
    if (ray.y >= 0) return std::nullopt;
    const Point offset = from_tank(
        landing_of(eye_, ray, relief_->heights, [&](glm::vec3 spot) { return relief_->height_at(from_tank(spot)); }));
    return grid_.place_of({offset.x, offset.z});
}

Camera Camera::holding(std::optional<FacePlane> plane) const {
    Camera camera = *this;
    camera.held_ = plane;
    return camera;
}

ImVec2 Camera::to_screen(Point place) const {
    if (is_flat()) return from_local(grid_.local(place));
    if (globe_) {
        // What is round the back is held at the limb.
        const glm::dvec3 seen = on_globe(place);
        const glm::vec2 offset =
            glm::dvec2(seen) * globe_radius() / (seen.z > 0 ? 1 : std::max(std::hypot(seen.x, seen.y), 1e-9));
        return area_.GetCenter() + ImVec2(offset.x, -offset.y);
    }
    const glm::vec4 clip = matrix_ * glm::vec4(in_tank(place), 1);
    return area_.GetCenter() + ImVec2(clip.x, -clip.y) * area_.GetSize() / (2 * std::max(clip.w, 1e-4F));
}

std::optional<Point> Camera::to_scene(ImVec2 point) const {
    const ImVec2 offset = point - area_.GetCenter();
    if (is_flat()) return grid_.place_of(to_local(point));
    if (globe_) {
        const glm::dvec2 seen = glm::dvec2(offset.x, -offset.y) / globe_radius();
        if (glm::dot(seen, seen) > 1) return std::nullopt;
        const glm::dvec3 out = axes_ * glm::dvec3(seen, std::sqrt(1 - glm::dot(seen, seen)));
        return Point{centre().x + std::remainder(degrees(std::atan2(out.y, out.x)) - centre().x, 360),
                     degrees(std::asin(std::clamp(out.z, -1.0, 1.0)))};
    }
    if (is_3d() && !held_) return face_at(point) ? std::optional(face_at(point)->at) : std::nullopt;
    if (relief_ && !held_) return on_relief(point);
    // The height of a flat model's camera is its y.
    const std::optional<Point> met = held_.value_or(FacePlane{.normal = Y}).meet(viewer(), ray_through(point));
    return met ? std::optional(grid_.place_of(*met)) : std::nullopt;
}

std::array<Point, 2> Camera::window() const {
    if (orbiting_) return {Point{}, size_};
    if (globe_) {
        const double reach =
            degrees(std::asin(std::min(std::sqrt(ImLengthSqr(area_.GetSize())) / 2 / globe_radius(), 1.0)));
        const double furthest = std::abs(centre().z) + reach,
                     across = furthest < 89 ? reach / std::cos(radians(furthest)) : 360;
        if (is_round_the_world() && across < 180) {
            const double middle = centre_.x - 360 * std::floor((centre_.x + across) / 360);
            return {Point{middle - across, centre_.z - reach}, Point{middle + across, centre_.z + reach}};
        }
        const bool on_seam = centre_.x - across < size_.x - 360 || centre_.x + across > 360;
        return {Point{on_seam ? 0 : centre_.x - across, centre_.z - reach},
                Point{on_seam ? size_.x : centre_.x + across, centre_.z + reach}};
    }
    const auto snapped = [&](double value, double edge) {
        return std::abs(value - edge) * scale_ * squeeze_ < 1 ? edge : value;
    };
    const Point from = to_local(turned_ ? picture_.GetBL() : picture_.Min),
                to = to_local(turned_ ? picture_.GetTR() : picture_.Max);
    return {Point{snapped(from.x, 0), snapped(from.z, 0)}, Point{snapped(to.x, size_.x), snapped(to.z, size_.z)}};
}

ui::AxisMap Camera::axis(Axis axis) const {
    const Point from = grid_.place_of(window()[0]), to = grid_.place_of(window()[1]);
    if (turned_)
        return axis == X ? ui::AxisMap{from.x, to.x, picture_.Max.y, picture_.Min.y}
                         : ui::AxisMap{from.z, to.z, picture_.Min.x, picture_.Max.x};
    return axis == X ? ui::AxisMap{from.x, to.x, picture_.Min.x, picture_.Max.x}
                     : ui::AxisMap{from.z, to.z, picture_.Min.y, picture_.Max.y};
}

double Camera::graticule_step() const {
    if (is_3d()) return ui::round_step(longer_side() / 16);
    const double least = px(64) / (scale_ * squeeze_);
    return least > 30 ? 60 : least > 15 ? 30 : least > 10 ? 15 : ui::round_step(least);
}

}  // namespace wt
