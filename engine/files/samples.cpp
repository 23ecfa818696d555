#include "engine/files/samples.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/format.hpp"
#include "engine/files/gdal/formats.hpp"
#include "engine/files/madagascar.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/npz.hpp"
#include "engine/files/picture.hpp"
#include "engine/files/segy.hpp"
#include "engine/files/strangers.hpp"

namespace wt {
namespace {

Samples read_raw(const Input& file) {
    if (file.size() % sizeof(float) != 0)
        file.fail(
            fmt::format("is in no known format, and its {} bytes are no whole number of float32 values", file.size()));
    const std::size_t whole = file.size() / sizeof(float), count = file.count({static_cast<double>(whole)});
    Samples samples{"raw float32", file.values(0, count), {static_cast<int>(count)}};
    samples.has_shape = samples.has_axes = false;
    if (const std::vector<int> lengths = likely_lengths(samples.values); !lengths.empty()) {
        samples.fast.count = lengths.front();
        samples.slow.count = static_cast<int>(count) / lengths.front();
    }
    samples.is_z_fastest = seems_z_fastest(samples).value_or(true);
    return samples;
}

std::string choose_array(const Input& file, const std::string& variable, std::string_view property) {
    const Texts names = arrays_in(file);
    std::string wanted = variable.substr(variable.starts_with('/') ? 1 : 0);
    if (format_of(file) == FileFormat::hdf5) std::ranges::replace(wanted, ' ', '_');  // as GDAL spells it
    if (!wanted.empty() && names.size() > 1 && std::ranges::count(names, wanted) == 0)
        file.fail(fmt::format("has no array named \"{}\"; it has {}", variable, fmt::join(names, ", ")));
    if (!wanted.empty() || names.empty()) return wanted;
    if (names.size() == 1) return names.front();
    if (const auto named = array_for(property, names)) return *named;
    file.fail(fmt::format("holds several arrays; choose a variable among {}", fmt::join(names, ", ")));
}

}  // namespace

void Samples::arrange(std::optional<Point> shape, std::optional<bool> z_fastest, const Input& file) {
    if (planes > 1)
        file.fail(
            fmt::format("has three axes, of {} x {} x {}; cut a section out of it", fast.count, slow.count, planes));
    is_z_fastest = z_fastest.value_or(is_z_fastest);
    if (!shape) return;
    const auto fits = [&](bool z_first) {
        return *shape ==
               (z_first ? Point{1.0 * slow.count, 1.0 * fast.count} : Point{1.0 * fast.count, 1.0 * slow.count});
    };
    if (!z_fastest && !fits(is_z_fastest) && fits(!is_z_fastest)) is_z_fastest = !is_z_fastest;
    if (fits(is_z_fastest)) return;
    if (has_shape)
        file.fail(fmt::format("holds {} x {} values, not {} x {}", across().count, down().count, shape->x, shape->z));
    if (const std::size_t count = file.count({shape->x, shape->z}); count != values.size()) {
        file.fail(fmt::format("has {} bytes, but {} x {} float32 values take {}{}", sizeof(float) * values.size(),
                              shape->x, shape->z, sizeof(float) * count,
                              values.size() == 2 * count ? "; is it float64?" : ""));
    }
    is_z_fastest = z_fastest.value_or(true);
    fast.count = static_cast<int>(is_z_fastest ? shape->z : shape->x);
    slow.count = static_cast<int>(is_z_fastest ? shape->x : shape->z);
}

void Samples::guess_axes(bool first_index_fastest) {
    const std::optional<bool> seen = seems_z_fastest(*this);
    has_axes = false;
    has_trend = seen.has_value();
    is_first_index_fastest = first_index_fastest;
    is_z_fastest = planes == 1 && seen.value_or(first_index_fastest);
}

std::optional<bool> Samples::z_fastest_like(const Samples& other) const {
    const std::pair shape(other.across().count, other.down().count);
    const bool fits_by_columns = shape == std::pair(slow.count, fast.count),
               fits_by_rows = shape == std::pair(fast.count, slow.count);
    if (fits_by_columns != fits_by_rows) return fits_by_columns;
    if (!is_first_index_fastest || !other.is_first_index_fastest) return std::nullopt;
    return other.is_z_fastest == (is_first_index_fastest == other.is_first_index_fastest);
}

Raster Samples::raster() const {
    Raster raster{across().count, down().count, values};
    if (!is_z_fastest) return raster;
    // In strips, so that both sides stay in the cache.
    constexpr int strip = 16;
    for (int left = 0; left < raster.nx; left += strip) {
        for (int z = 0; z < raster.nz; ++z) {
            for (int x = left; x < std::min(left + strip, raster.nx); ++x)
                raster.values[static_cast<std::size_t>(z) * raster.nx + x] = at(x, z);
        }
    }
    return raster;
}

Samples read_samples(const Input& file, std::optional<Point> shape, const std::string& variable,
                     std::string_view property) {
    const bool has_stated_size = shape && shape->x * shape->z * sizeof(float) == static_cast<double>(file.size());
    FileFormat format = has_stated_size && stranger_by_habit(file, "") ? FileFormat::raw : format_of(file);
    // Without a signature, a file of just that size is what the user says it is.
    const bool is_unsigned =
        format == FileFormat::mesh || format == FileFormat::moments || format >= FileFormat::faults;
    if (has_stated_size && is_unsigned) format = FileFormat::raw;
    if (!variable.empty() && format != FileFormat::npz && format != FileFormat::hdf5)
        file.fail(fmt::format("is {}, which has no variables to choose from", describe(format)));
    switch (format) {
        case FileFormat::raw: return read_raw(file);
        case FileFormat::npy: return read_npy(file, file.stream());
        case FileFormat::npz: return read_npz(file, choose_array(file, variable, property));
        case FileFormat::hdf5: return gdal::read_hdf5(file, choose_array(file, variable, property));
        case FileFormat::seismic_unix: return read_seismic_unix(file);
        case FileFormat::segy: return read_segy(file);
        case FileFormat::madagascar: return read_madagascar(file);
        case FileFormat::picture: return grey_levels(read_picture(file));
        default:
            file.fail(fmt::format("is {}, and not a model in two dimensions; save a model as .npy or HDF5",
                                  describe(format)));
    }
}

Texts arrays_in(const Input& file) {
    const FileFormat format = format_of(file);
    return format == FileFormat::npz    ? npz_arrays(file)
           : format == FileFormat::hdf5 ? gdal::hdf5_arrays(file)
                                        : Texts{};
}

std::optional<std::string> name_among(const Texts& names, std::initializer_list<std::string_view> usual) {
    for (const std::string_view wanted : usual) {
        const auto is_it = [&](const std::string& name) {
            return lower_case(name.substr(name.rfind('/') + 1)) == wanted;
        };
        if (std::ranges::count_if(names, is_it) == 1) return *std::ranges::find_if(names, is_it);
    }
    return std::nullopt;
}

std::optional<std::string> array_for(std::string_view property, const Texts& names) {
    return name_among(names, {property, property == "density" ? "rho" : property});
}

}  // namespace wt
