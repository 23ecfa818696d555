#include "engine/model/rock.hpp"

namespace wt {

double Rock::phase_speed(double angle, double sign) const {
    const double c33 = vp * vp, c11 = c33 * (1 + 2 * epsilon), c55 = vs * vs, s = std::pow(std::sin(angle), 2),
                 c = 1 - s;
    const double coupling = std::pow(c33 - c55, 2) + 2 * delta * c33 * (c33 - c55);
    const double split =
        std::sqrt(std::max(0.0, std::pow((c11 - c55) * s - (c33 - c55) * c, 2) + 4 * coupling * s * c));
    return std::sqrt(std::max(0.0, ((c11 + c55) * s + (c33 + c55) * c + sign * split) / 2));
}

Point Rock::group_velocity(double angle, double sign) const {
    constexpr double step = 1e-4;
    const double slope = (phase_speed(angle + step, sign) - phase_speed(angle - step, sign)) / (2 * step);
    return Point{slope, phase_speed(angle, sign)}.turned(-angle - tilt);
}

double Rock::group_speed(Point toward, double sign) const {
    if (is_isotropic()) return sign > 0 ? vp : vs;
    const Point wanted = toward.turned(tilt);
    double low = 0, high = radians(90);
    for (int halving = 0; halving < 24; ++halving) {
        const Point own = group_velocity((low + high) / 2, sign).turned(tilt);
        (own.x * std::abs(wanted.z) < own.z * std::abs(wanted.x) ? low : high) = (low + high) / 2;
    }
    return group_velocity(low, sign).length();
}

double Rock::horizontal_speed() const { return tilt == 0 ? vp * std::sqrt(1 + 2 * epsilon) : group_speed({1, 0}, 1); }

Rock rock_of(const Physics& physics, const Material& material) {
    const auto value = [&](std::string_view key) {
        const Property* property = physics.property(key);
        return property != nullptr ? material[property->index] : 0.0;
    };
    const double vp = material[physics.properties().front().index];
    if (value("vs") == 0 && physics.property("vs") != nullptr) return {.vp = vp, .density = value("density")};
    Rock rock{vp, value("vs"), value("epsilon"), value("delta"), 0, value("density")};
    if (!rock.is_isotropic()) rock.tilt = radians(value("tilt"));
    return rock;
}

Rock rock_at(const Model& model, Point place) {
    const Material material = model.material(place, Role::part);
    return model.is_masked(material) ? Rock{} : rock_of(model.physics(), material);
}

}  // namespace wt
