#include "engine/model/file_set.hpp"

#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "kernels/equations/elastic.hpp"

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
        const ModelFile* file = scene.file_of(property.param);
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
    for (auto& [key, file] : scene.files) {
        const Samples& own = file->header;
        if (own.has_axes || !own.is_first_index_fastest) continue;
        if (own.z_fastest_like(leader).value_or(own.is_z_fastest != file->is_turned) != own.is_z_fastest)
            file = std::make_shared<const ModelFile>(turned(*file));
    }
}

// Nothing moves in empty space, so any speed will do; the slowest of the rest changes no estimate.
void fill_vacuum(Scene& scene) {
    const Property *speed = scene.physics().property("vp"), *density = scene.physics().property("density");
    if (scene.physics().traits().mask != Mask::empty || speed == nullptr || density == nullptr) return;
    const ModelFile *speeds = scene.file_of(speed->param), *densities = scene.file_of(density->param);
    if (speeds == nullptr || densities == nullptr || speeds->raster->values[speeds->lowest] != 0) return;
    Raster raster = *speeds->raster;
    if (raster.nx != densities->raster->nx || raster.nz != densities->raster->nz) return;
    const double factor = file_factor(scene, density->param);
    float slowest = raster.values[speeds->highest];
    for (const float value : raster.values) slowest = value > 0 ? std::min(slowest, value) : slowest;
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        if (raster.values[i] == 0 && densities->raster->values[i] * factor < Elastic::lightest)
            raster.values[i] = slowest;
    }
    ModelFile filled = *speeds;
    filled.raster = std::make_shared<const Raster>(std::move(raster));
    filled.find_extremes();
    scene.files["vp"] = std::make_shared<const ModelFile>(std::move(filled));
}

}  // namespace wt
