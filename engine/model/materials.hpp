// Materials by name: those of assets/materials.toml, and a scene's own [[material]] tables.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

std::span<const Record> built_in_materials();

// The scene's own come first, and stand in for built-in ones of the same name.
std::vector<const Record*> materials_of(const Scene& scene);

// What a medium, shape or flaw names as its `material`, in the same case or else in any; or null. Throws an InputError
// if there is no such material.
const Record* material_of(const Scene& scene, const Record& record);

// A property as the record gives it, by itself or else through its material; null if it does neither.
const Value* given_property(const Scene& scene, const Record& record, const ParamInfo& property);

// The same, or else the default. It will do for any setting.
const Value* value_in_force(const Scene& scene, const Record& record, const ParamInfo& param);

// Lets the medium and the shapes name a material, and scenes define their own in this section.
void add_materials(Schema& schema, Section section);

}  // namespace wt
