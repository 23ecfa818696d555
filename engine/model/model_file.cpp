#include "engine/model/model_file.hpp"

#include <fmt/format.h>

#include <bit>

#include "engine/files/file.hpp"
#include "engine/physics/physics.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

static_assert(std::endian::native == std::endian::little, "raw files are read as they lie in memory");

namespace k = key::file;

std::string sample_name(const ModelFile& file, std::size_t index) {
    return fmt::format("{} at column {}, row {} (counted from 0)", file.path.filename().string(),
                       index % file.raster->nx, index / file.raster->nx);
}

void check_length(const Record& record, const std::filesystem::path& path, const Raster& raster) {
    const std::size_t size = size_of_file(path, record.origin(k::path));
    const std::size_t needed = sizeof(float) * raster.nx * raster.nz;
    if (size != needed) {
        throw InputError(record.origin(k::shape),
                         fmt::format("{} has {} bytes, but {} x {} float32 values take {}{}", path.filename().string(),
                                     size, raster.nx, raster.nz, needed, size == 2 * needed ? "; is it float64?" : ""));
    }
    if (2 * size > free_host_memory()) {
        throw InputError(record.origin(k::path),
                         fmt::format("{} is too large for the memory that is free", path.filename().string()));
    }
}

std::shared_ptr<const ModelFile> read_raw(const Record& record, ModelFile file, Raster raster) {
    check_length(record, file.path, raster);
    raster.values.resize(static_cast<std::size_t>(raster.nx) * raster.nz);
    read_bytes(file.path, std::as_writable_bytes(std::span(raster.values)), record.origin(k::path));
    if (file.z_fastest) {
        const std::vector<float> stored = raster.values;
        for (std::size_t i = 0; i < stored.size(); ++i)
            raster.values[i % raster.nz * raster.nx + i / raster.nz] = stored[i];
    }
    file.raster = std::make_shared<const Raster>(std::move(raster));

    const std::vector<float>& values = file.raster->values;
    const auto broken = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
    if (broken != values.end()) {
        throw InputError(record.origin(k::path),
                         fmt::format("{} is not a finite number; is the file little-endian float32?",
                                     sample_name(file, broken - values.begin())));
    }
    const auto [lowest, highest] = std::ranges::minmax_element(values);
    file.lowest = lowest - values.begin();
    file.highest = highest - values.begin();
    return std::make_shared<const ModelFile>(std::move(file));
}

void load(Scene& scene, const ParamInfo& property, const Record& record) {
    if (!record.has(k::path) || !record.has(k::shape)) {
        throw InputError(
            record.origin(k::path),
            fmt::format("{} from a file needs both file = \"...\" and shape = [across, down]", property.key));
    }
    const Point shape = record[k::shape];
    if (shape.x != std::floor(shape.x) || shape.z != std::floor(shape.z))
        throw InputError(record.origin(k::shape), "shape counts samples, so it must be whole numbers");
    const ModelFile wanted{(scene.folder / record[k::path]).lexically_normal(), record[k::fastest] == "z"};
    const Raster size{static_cast<int>(shape.x), static_cast<int>(shape.z)};
    const ModelFile* held = scene.file_of(property);
    if (held != nullptr && held->path == wanted.path && held->z_fastest == wanted.z_fastest &&
        held->raster->nx == size.nx && held->raster->nz == size.nz)
        return;
    scene.files[std::string(property.key)] = read_raw(record, wanted, size);
}

void check_range(const Scene& scene, const ParamInfo& property, const Record& record) {
    const ModelFile& file = *scene.file_of(property);
    const double factor = file_factor(scene, property);
    for (const std::size_t index : {file.lowest, file.highest}) {
        const double value = file.raster->values[index] * factor;
        if (value >= property.range.low && value <= property.range.high) continue;
        const bool in_kilometres = property.unit == Unit::speed && value > 0 &&
                                   file.raster->values[file.highest] * factor < property.range.low;
        throw InputError(
            record.origin(k::path),
            fmt::format("{} gives {} = {}, outside {} to {}{}", sample_name(file, index), property.key,
                        format_quantity(value, property.unit), format_quantity(property.range.low, property.unit),
                        format_quantity(property.range.high, property.unit),
                        in_kilometres ? "; if the file is in km/s, add unit = \"km/s\"" : ""));
    }
}

void check_has_size(const Scene& scene, const Record& record) {
    if (!record.has(k::spacing) && !scene.grid().has(key::grid::size)) {
        throw InputError(record.origin(k::path),
                         "a raw file does not say how large it is; give its spacing, or grid.size");
    }
}

}  // namespace

const Record& file_record(const Scene& scene, const ParamInfo& property) {
    return scene.table(fmt::format("medium.{}", property.key));
}

double file_factor(const Scene& scene, const ParamInfo& property) {
    const Record& record = file_record(scene, property);
    return record[k::scale] *
           (record.has(k::unit) ? unit_factor(record[k::unit], property.unit, record.origin(k::unit)) : 1);
}

std::optional<Point> file_spacing(const Record& file) {
    if (file.has(k::spacing)) return Point{file[k::spacing], file.value_or(k::spacing_z, file[k::spacing])};
    if (file.has(k::spacing_z)) throw InputError(file.origin(k::spacing_z), "spacing_z needs a spacing beside it");
    return std::nullopt;
}

void load_model_files(Scene& scene) {
    for (const Property& property : scene.physics().properties()) {
        if (property.param.type != Type::number) continue;
        const Record& record = file_record(scene, property.param);
        if (record.empty()) {
            scene.files.erase(std::string(property.param.key));
        } else {
            load(scene, property.param, record);
            check_range(scene, property.param, record);
            check_has_size(scene, record);
        }
    }
}

}  // namespace wt
