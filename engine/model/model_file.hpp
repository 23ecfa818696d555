// Properties of the medium that come from files.
#pragma once

#include <optional>

#include "engine/files/samples.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// A file's values as stored, with the first sample at the top left. Each sample is the centre of a cell.
struct ModelFile {
    std::string manner;  // its path, and how it was read
    Samples header;      // without the values
    std::shared_ptr<const Raster> raster;
    std::size_t lowest = 0, highest = 0;  // where the extreme values are
    bool is_turned = false;               // against its own guess of its axes, to agree with another file

    void find_extremes();
};

// The file that gives this property of the medium, or null.
const ModelFile* model_file(const Scene& scene, const ParamInfo& property);
void keep_model_file(Scene& scene, const ParamInfo& property, ModelFile file);
// The table that describes the file of a property, such as [medium.vp].
const Record& file_record(const Scene& scene, const ParamInfo& property);

// From stored values to SI, with the user's scale.
double file_factor(const Scene& scene, const ParamInfo& property);

// Distance between samples across and down, if the scene or the file gives it.
std::optional<Point> file_spacing(const Scene& scene, const ParamInfo& property);
// A header's, in metres. If it names no unit, that follows from the size of the step and from the unit of speed.
std::optional<Point> spacing_in(const Samples& header, std::string_view speed_unit, const Input& file);

// What values up to `highest` seem to be in; empty for SI.
std::string_view likely_unit(const ParamInfo& property, double highest);

// The unit of its values that a file states, or that follows from its lengths being in feet. Empty for SI.
std::string unit_in(const Samples& header, const ParamInfo& property, double highest);

// Throws an InputError for recorded traces.
void check_is_model(const Samples& samples, const Input& file);

// Reads those that are new, lets a physics mend them, and checks every value against its property's range.
void load_model_files(Scene& scene, void (*mend)(Scene&) = nullptr);
// What had to be guessed.
std::vector<std::string> warnings_about_files(const Scene& scene);

}  // namespace wt
