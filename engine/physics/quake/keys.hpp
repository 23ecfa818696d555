// The settings of earthquakes in three dimensions.
#pragma once

#include "engine/model/physics.hpp"

namespace wt {

enum class QuakeKind : int { moment, explosion, force, fault, awp };
enum class Look : int { surface, block, fronts };
enum class Components : int { zne, zrt };
enum class Quantity : int { velocity, displacement };

namespace key {

namespace rock {
extern const Param<double> vp, vs, density, qp, qs;
extern const Param<double> reference;
extern const Param<Point> band;
std::vector<Property> properties();
Section attenuation_section();
}  // namespace rock

namespace mesh {
extern const Param<std::string> file;
extern const Param<Point> shape;
extern const Param<double> spacing;
extern const Param<bool> clamp;
Section section();
}  // namespace mesh

namespace body {
extern const Param<Body::Form> kind;
extern const Param<double> strike;
Section section(const std::vector<Property>& properties);
}  // namespace body

namespace quake {
extern const Param<QuakeKind> kind;
extern const Param<double> interval, spacing;
extern const Param<double> strike, dip, rake, magnitude, moment, length, width, rupture_speed, start_along, start_down;
extern const Param<Point> direction;
bool is_double_couple(const Record& source);
Section section();
}  // namespace quake

namespace view {
extern const Param<Look> look;
extern const Param<Point> cut;
extern const Param<Components> components;
extern const Param<Quantity> quantity;
}  // namespace view

// The same setting with three numbers, [x, y, z].
ParamInfo in_space(ParamInfo param);

}  // namespace key
}  // namespace wt
