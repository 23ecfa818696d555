#include "engine/model/model_file.hpp"

#include <fmt/format.h>

#include "engine/files/format.hpp"
#include "engine/model/file_set.hpp"
#include "engine/model/heights.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/attachments.hpp"
#include "engine/scene/toml.hpp"

namespace wt {
namespace {

std::string sample_name(const Record& record, const Raster& raster, std::size_t index) {
    return fmt::format("{} at column {}, row {} (counted from 0)", record[key::file::path], index % raster.nx,
                       index / raster.nx);
}

void apply_levels(const Record& record, const Input& file, Samples& samples) {
    if (record.has(key::file::levels) != (samples.white > 0))
        file.fail(samples.white > 0 ? "is a picture, so it needs levels = [black, white]"
                                    : "is no picture, so it takes no levels");
    if (samples.white == 0) return;
    const Point levels = record[key::file::levels];
    for (float& value : samples.values)
        value = static_cast<float>(std::lerp(levels.x, levels.z, value / samples.white));
}

// Seen from above, an array's first index is its row whatever its values suggest, and a grid may be in metres.
Samples read_map(const Record& record, const Input& file, std::optional<Point> shape, const ParamInfo& property) {
    if (!is_grid(format_of(file))) {
        Samples samples = read_samples(file, shape, record[key::file::variable], property.key);
        samples.is_z_fastest = samples.is_first_index_fastest.value_or(samples.is_z_fastest);
        samples.has_axes = samples.has_axes || samples.is_first_index_fastest.has_value();
        return samples;
    }
    GeoGrid grid = in_metres(read_geographic(file, record[key::file::variable]), file);
    float highest = -INFINITY;
    for (const float value : grid.values) highest = std::fmax(highest, value);
    std::ranges::replace_if(
        grid.values, [](float value) { return std::isnan(value); }, highest);
    return {.values = std::move(grid.values),
            .fast = {grid.nx, 0, grid.across, "m"},
            .slow = {grid.ny, 0, grid.down, "m"},
            .is_z_fastest = false};
}

ModelFile read(const Record& record, const Input& file, const ParamInfo& property, bool is_map) {
    const std::optional shape = record.has(key::file::shape) ? std::optional(record[key::file::shape]) : std::nullopt;
    if (shape && (shape->x != std::floor(shape->x) || shape->z != std::floor(shape->z)))
        throw InputError(record.origin(key::file::shape), "shape counts samples, so it must be whole numbers");
    Samples samples = is_map ? read_map(record, file, shape, property)
                             : read_samples(file, shape, record[key::file::variable], property.key);
    check_is_model(samples, file);
    const bool is_told = record.has(key::file::fastest) || !samples.has_shape;
    if (!samples.has_shape && !shape) {
        file.fail(
            fmt::format("does not say how it is laid out, so it needs shape = [across, down]; [{}, {}] with fastest = "
                        "\"{}\" looks likely",
                        samples.across().count, samples.down().count, samples.is_z_fastest ? 'z' : 'x'));
    }
    samples.arrange(shape, is_told ? std::optional(record[key::file::fastest] == "z") : std::nullopt,
                    {file.path, record.origin(key::file::shape)});
    samples.has_axes = samples.has_axes || is_told || (shape && shape->x != shape->z);
    apply_levels(record, file, samples);

    ModelFile model{.raster = std::make_shared<const Raster>(samples.raster())};
    samples.values = std::vector<float>();
    model.header = std::move(samples);
    const std::vector<float>& values = model.raster->values;
    const auto broken = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
    if (broken != values.end()) {
        throw InputError(
            file.origin,
            fmt::format("{} is not a finite number{}", sample_name(record, *model.raster, broken - values.begin()),
                        model.header.has_shape ? "" : "; is the file little-endian float32?"));
    }
    model.find_extremes();
    return model;
}

void load(Scene& scene, const ParamInfo& property, const Record& record) {
    if (!record.has(key::file::path))
        throw InputError(record.origin(), fmt::format("{} from a file needs file = \"...\"", property.key));
    const Input file = input_of(scene, record, key::file::path);
    std::string manner = file.path;
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::file::variable, &key::file::shape,
                                                                          &key::file::fastest, &key::file::levels})
        manner += '\n' + (record.has(*param) ? value_to_toml(*param, *record.value(*param)) : "");
    if (const ModelFile* held = model_file(scene, property); held != nullptr && held->manner == manner) return;
    const Companions companions(file.path);
    ModelFile model = read(record, file, property, scene.physics().traits().mask == Mask::land);
    model.manner = manner;
    keep_model_file(scene, property, std::move(model));
}

// A scale that is a unit's may stand for it; one from the slider does not.
bool has_unit_scale(const Record& record) { return std::abs(std::log(record[key::file::scale])) > 1; }

std::string unit_of(const Scene& scene, const ParamInfo& property) {
    const ModelFile* file = model_file(scene, property);
    if (file == nullptr) return {};
    const Record& record = file_record(scene, property);
    if (record.has(key::file::unit) || property.unit == Unit::none) return record.value_or(key::file::unit, {});
    return has_unit_scale(record) ? file->header.unit
                                  : unit_in(file->header, property, file->raster->values[file->highest]);
}

void check_unit(const Scene& scene, const ParamInfo& property, const Record& record) {
    const ModelFile& file = *model_file(scene, property);
    const double low = file.raster->values[file.lowest], high = file.raster->values[file.highest];
    const std::string_view likely = likely_unit(property, high);
    const bool is_said = !unit_of(scene, property).empty() || has_unit_scale(record);
    if (likely.empty() || is_said || low < 0 || record.has(key::file::levels)) return;
    throw InputError(
        record.origin(key::file::path),
        fmt::format(R"({} has {} from {} to {}, which looks like {}; add unit = "{}", or "{}" if it is not)",
                    record[key::file::path], property.key, format_number(low), format_number(high), likely, likely,
                    symbol(property.unit)));
}

void check_range(const Scene& scene, const ParamInfo& property, const Record& record) {
    const ModelFile& file = *model_file(scene, property);
    const double factor = file_factor(scene, property);
    for (const std::size_t index : {file.lowest, file.highest}) {
        const double value = file.raster->values[index] * factor;
        if (value >= property.range.low && value <= property.range.high) continue;
        throw InputError(
            record.origin(key::file::path),
            fmt::format("{} gives {} = {}, outside {} to {}{}", sample_name(record, *file.raster, index), property.key,
                        format_quantity(value, property.unit), format_quantity(property.range.low, property.unit),
                        format_quantity(property.range.high, property.unit),
                        value < 0 && property.range.low >= 0 ? "; does it hold traces, and not a model?" : ""));
    }
}

double metres_of(const Samples::Side& side, std::string_view speed_unit, const Input& file) {
    if (!side.is_even)
        file.fail(
            "has traces that are not evenly spaced along one line, as in a cube; cut a line out of it, or give its "
            "spacing");
    if (side.unit == "s" || side.unit == "ms")
        file.fail("has an axis of time, and a model must be in depth; convert it, or give its spacing");
    if (!side.unit.empty()) return side.step * unit_factor(side.unit, Unit::metre, file.origin);
    const bool is_thousands = side.step >= 0.001 && side.step < 0.2;
    return side.step * (is_thousands ? 1000 : 1) * (speed_unit.ends_with("ft/s") ? unit_factor("ft", Unit::metre) : 1);
}

}  // namespace

void ModelFile::find_extremes() {
    const auto [least, most] = std::ranges::minmax_element(raster->values);
    lowest = least - raster->values.begin();
    highest = most - raster->values.begin();
}

const ModelFile* model_file(const Scene& scene, const ParamInfo& property) {
    return scene.contents.find<ModelFile>(std::string(property.key)).get();
}

void keep_model_file(Scene& scene, const ParamInfo& property, ModelFile file) {
    scene.contents.keep(std::string(property.key), std::move(file));
}

const Record& file_record(const Scene& scene, const ParamInfo& property) {
    return scene.table(fmt::format("medium.{}", property.key));
}

double file_factor(const Scene& scene, const ParamInfo& property) {
    const Record& record = file_record(scene, property);
    const std::string unit = unit_of(scene, property);
    return record[key::file::scale] *
           (unit.empty() ? 1
                         : unit_factor(unit, property.unit,
                                       record.origin(record.has(key::file::unit) ? key::file::unit : key::file::path)));
}

std::optional<Point> file_spacing(const Scene& scene, const ParamInfo& property) {
    const Record& record = file_record(scene, property);
    if (record.has(key::file::spacing))
        return Point{record[key::file::spacing], record.value_or(key::file::spacing_z, record[key::file::spacing])};
    if (record.has(key::file::spacing_z))
        throw InputError(record.origin(key::file::spacing_z), "spacing_z needs a spacing beside it");
    return spacing_in(model_file(scene, property)->header, unit_of(scene, scene.physics().properties().front().param),
                      input_of(scene, record, key::file::path));
}

std::optional<Point> spacing_in(const Samples& header, std::string_view speed_unit, const Input& file) {
    const Point given{metres_of(header.across(), speed_unit, file), metres_of(header.down(), speed_unit, file)};
    if (given == Point{}) return std::nullopt;
    const Point spacing{rounded(given.x > 0 ? given.x : given.z, 7), rounded(given.z > 0 ? given.z : given.x, 7)};
    if (std::min(spacing.x, spacing.z) < key::file::spacing.range.low ||
        !(std::max(spacing.x, spacing.z) <= key::file::spacing.range.high))
        file.fail(fmt::format("claims a spacing of {} by {} m; give the right one", spacing.x, spacing.z));
    return spacing;
}

std::string_view likely_unit(const ParamInfo& property, double highest) {
    if (highest <= 0) return "";
    if (property.unit == Unit::density) return highest < 25 ? "g/cm3" : "";
    if (property.key != "vp" && property.key != "vs") return "";
    return highest < 20 ? "km/s" : highest > (property.key == "vp" ? 9000 : 5500) ? "ft/s" : "";
}

std::string unit_in(const Samples& header, const ParamInfo& property, double highest) {
    const bool is_in_feet = property.unit == Unit::speed && header.down().unit == "ft" && highest >= 20;
    return header.unit.empty() && is_in_feet ? "ft/s" : header.unit;
}

void check_is_model(const Samples& samples, const Input& file) {
    if (samples.is_gather) file.fail("holds recorded traces, as a shot gather does, and not a model of the earth");
}

void load_model_files(Scene& scene, void (*mend)(Scene&)) {
    for (const Property& property : scene.physics().properties()) {
        if (property.param.type != Type::number) continue;
        const Record& record = file_record(scene, property.param);
        record.empty() ? scene.contents.forget(std::string(property.param.key)) : load(scene, property.param, record);
    }
    share_axes(scene);
    if (mend != nullptr) mend(scene);
    for (const Property& property : scene.physics().properties()) {
        if (model_file(scene, property.param) == nullptr) continue;
        const Record& record = file_record(scene, property.param);
        check_unit(scene, property.param, record);
        check_range(scene, property.param, record);
        if (!file_spacing(scene, property.param) && !scene.grid().has(key::grid::size))
            input_of(scene, record, key::file::path)
                .fail("does not say how large it is; give its spacing, or grid.size");
    }
}

std::vector<std::string> warnings_about_files(const Scene& scene) {
    std::vector<std::string> warnings;
    for (const Property& property : scene.physics().properties()) {
        const ModelFile* file = model_file(scene, property.param);
        if (file == nullptr) continue;
        const Record& record = file_record(scene, property.param);
        const Samples& header = file->header;
        if (!header.has_axes) {
            warnings.push_back(fmt::format(
                "{} is taken as {} across and {} down; say so with fastest = \"{}\", or swap it",
                record[key::file::path], header.across().count, header.down().count, header.is_z_fastest ? 'z' : 'x'));
        }
        if (!record.has(key::file::unit) && unit_of(scene, property.param) != header.unit &&
            property.param.unit == Unit::speed) {
            const double factor = file_factor(scene, property.param);
            warnings.push_back(fmt::format(
                "{} is measured in feet, so its speeds are taken as ft/s, which makes them {} to {}; say so with unit "
                "= \"ft/s\", or give another",
                record[key::file::path], format_quantity(file->raster->values[file->lowest] * factor, Unit::speed),
                format_quantity(file->raster->values[file->highest] * factor, Unit::speed)));
        }
        const auto spacing = file_spacing(scene, property.param);
        if (!spacing || record.has(key::file::spacing) || !header.down().unit.empty()) continue;
        warnings.push_back(
            fmt::format("{} names no unit of length, and is taken to have samples of {} by {}; give its spacing",
                        record[key::file::path], format_quantity(spacing->x, Unit::metre),
                        format_quantity(spacing->z, Unit::metre)));
    }
    return warnings;
}

}  // namespace wt
