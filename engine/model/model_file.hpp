// Properties of the medium that come from raw float32 files.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/scene/scene.hpp"
#include "kernels/painting.hpp"

namespace wt {

// A file's values as stored, with the first sample at the top left. Each sample is the centre of a cell.
struct ModelFile {
    std::filesystem::path path;
    bool z_fastest = true;
    std::shared_ptr<const Raster> raster;
    std::size_t lowest = 0, highest = 0;  // where the extreme values are
};

// The table that describes the file of a property, such as [medium.vp].
const Record& file_record(const Scene& scene, const ParamInfo& property);

// From stored values to SI, with the user's scale.
double file_factor(const Scene& scene, const ParamInfo& property);

// Distance between samples across and down, if the scene gives it.
std::optional<Point> file_spacing(const Record& file);

// Fills Scene::files, reading only what is new, and checks every value against its property's range.
void load_model_files(Scene& scene);

}  // namespace wt
