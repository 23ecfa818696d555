#include "engine/model/file_set.hpp"

#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

ModelFile turned(ModelFile model) {
    const Raster& old = *model.raster;
    model.raster =
        std::make_shared<const Raster>(Samples{.values = old.values, .fast = {old.nx}, .slow = {old.nz}}.raster());
    model.header.is_z_fastest = !model.header.is_z_fastest;
    model.is_turned = !model.is_turned;
    model.find_extremes();
    return model;
}

// The file whose axes are surest: one that states them or was told, or else the first whose values show them.
const ModelFile* surest_of(const Scene& scene) {
    const ModelFile* surest = nullptr;
    const auto rank = [](const Samples& own) {
        return std::tuple(own.has_axes && own.is_first_index_fastest, own.has_axes && own.fast.count != own.slow.count,
                          own.has_trend);
    };
    for (const Property& property : scene.physics().properties()) {
        const ModelFile* file = model_file(scene, property.param);
        if (file != nullptr && (surest == nullptr || rank(file->header) > rank(surest->header))) surest = file;
    }
    return surest;
}

}  // namespace

void share_axes(Scene& scene) {
    const ModelFile* surest = surest_of(scene);
    if (surest == nullptr) return;
    Samples leader = surest->header;
    leader.is_z_fastest = leader.is_z_fastest != surest->is_turned;
    for (const Property& property : scene.physics().properties()) {
        const ModelFile* file = model_file(scene, property.param);
        if (file == nullptr) continue;
        const Samples& own = file->header;
        if (own.has_axes || !own.is_first_index_fastest) continue;
        if (own.z_fastest_like(leader).value_or(own.is_z_fastest != file->is_turned) != own.is_z_fastest)
            keep_model_file(scene, property.param, turned(*file));
    }
}

}  // namespace wt
