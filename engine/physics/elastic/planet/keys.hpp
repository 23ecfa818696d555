// The settings of a planet, and of what is placed or painted on one. keys.cpp describes them.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/schema.hpp"

namespace wt {

namespace key::planet {
extern const Param<std::string> model;
extern const Param<double> core_radius, q, q_frequency;
extern const Param<bool> liquid;
extern const Param<double> anomaly;         // of any other shape
extern const Param<double> depth, degrees;  // of a source or a receiver
}  // namespace key::planet

inline bool is_planet(const Record& item) {
    return item.section().name == "shape" && item[key::shape::kind] == ShapeKind::planet;
}

void add_planet_keys(Schema& schema);
// For a scene that has no planet: throws an InputError if the item gives this key.
void refuse_without_planet(const Record& item, const ParamInfo& param);

}  // namespace wt
