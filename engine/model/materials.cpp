#include "engine/model/materials.hpp"

#include <fmt/format.h>

#include "engine/base/embedded.hpp"
#include "engine/model/library.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/registry.hpp"

namespace wt {

std::span<const EmbeddedFile> material_files();

namespace {

// They are read by the keys of the first physics that has materials.
const Scene& holder_of_built_ins() {
    static const Scene holder = [] {
        const Physics* user =
            *std::ranges::find_if(all_physics(), [](const Physics* own) { return own->schema().has("material"); });
        return parse_scene(fmt::format("physics = '{}'\n{}", user->traits().name, material_files().front().bytes),
                           "materials.toml");
    }();
    return holder;
}

}  // namespace

std::span<const Record> built_in_materials() { return holder_of_built_ins().records("material"); }

std::vector<const Record*> materials_of(const Scene& scene) {
    std::vector<const Record*> materials;
    for (const Record& own : scene.records("material")) materials.push_back(&own);
    for (const Record& built_in : built_in_materials()) {
        if (scene.find("material", built_in[key::name]) == nullptr) materials.push_back(&built_in);
    }
    return materials;
}

const Record* material_of(const Scene& scene, const Record& record) {
    if (!record.has(key::medium::material)) return nullptr;
    const std::string wanted = record[key::medium::material];
    for (const auto find : {&Scene::find, &Scene::find_in_any_case}) {
        if (const Record* own = (scene.*find)("material", wanted)) return own;
        if (const Record* built_in = (holder_of_built_ins().*find)("material", wanted)) return built_in;
    }
    std::vector<std::string_view> names;
    for (const Record* material : materials_of(scene))
        names.emplace_back(std::get<std::string>(*material->value(key::name)));
    throw InputError(record.origin(key::medium::material), unknown("material", wanted, names));
}

const Value* given_property(const Scene& scene, const Record& record, const ParamInfo& property) {
    if (record.has(property)) return record.value(property);
    const Record* material = scene.physics().property(property.key) != nullptr ? material_of(scene, record) : nullptr;
    return material != nullptr ? material->value(property) : nullptr;
}

const Value* value_in_force(const Scene& scene, const Record& record, const ParamInfo& param) {
    const Value* given = given_property(scene, record, param);
    return given != nullptr ? given : record.value(param);
}

void add_materials(Schema& schema, Section section) {
    schema.add_section(std::move(section), "medium");
    ParamInfo painted = key::medium::material;
    for (const Property& property : schema.physics().properties()) painted.replaces.push_back(property.param.key);
    std::vector<ParamInfo>& medium = schema.section_to_edit("medium").params;
    medium.insert(medium.begin(), painted);
    schema.add_params("colour", {painted}, key::picture::rgb);
    painted.applies = key::shape::paints;
    schema.add_params("shape", {painted}, key::shape::erase);
}

}  // namespace wt
