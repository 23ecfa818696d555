// The keys of the ripple tank, which carries water, sound or light.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

enum class TankKind : int { water, sound, light };

namespace key::tank {

extern const Param<TankKind> kind;
extern const Param<double> speed, index, level, brightness, radius, rate;
extern const Param<bool> wall;
extern const Param<int> seed;

inline bool is_rain(const Record& source) { return source[source::kind] == "rain"; }
inline bool is_drops(const Record& source) { return source[source::kind] != "pressure"; }

void adapt(Schema& schema);

}  // namespace key::tank

inline TankKind kind_of_tank(const Scene& scene) { return scene.medium()[key::tank::kind]; }

}  // namespace wt
