#include "engine/files/samples.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <numeric>

#include "engine/files/format.hpp"
#include "engine/files/madagascar.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/picture.hpp"
#include "engine/files/segy.hpp"

namespace wt {
namespace {

constexpr std::size_t probes = 20'000;

// Spread evenly, and in step with no row length.
std::size_t probe(std::size_t index, std::size_t count) {
    return count <= probes ? index : static_cast<std::size_t>(index * 0x9E3779B97F4A7C15ULL >> 16) % count;
}

double roughness(std::span<const float> values, std::size_t stride, std::size_t lag) {
    const std::size_t pairs = values.size() / stride - lag, taken = std::min(pairs, probes);
    double sum = 0;
    for (std::size_t i = 0; i < taken; ++i) {
        const std::size_t at = probe(i, pairs) * stride;
        const double change = std::abs(double{values[at + lag * stride]} - values[at]);
        sum += std::isfinite(change) ? change : 0;
    }
    return sum / static_cast<double>(taken);
}

// From the end of each row to the start of the next.
double roughness_of_seams(std::span<const float> values, std::size_t stride, std::size_t length) {
    const std::size_t seams = values.size() / stride / length - 1, taken = std::min(seams, probes);
    double sum = 0;
    for (std::size_t i = 0; i < taken; ++i) {
        const std::size_t at = (probe(i, seams) + 1) * length * stride;
        const double change = std::abs(double{values[at]} - values[at - stride]);
        sum += std::isfinite(change) ? change : 0;
    }
    return sum / static_cast<double>(taken);
}

// In level layers that are stored row by row, every change is at the start of a row.
std::size_t length_of_level_rows(std::span<const float> values, std::size_t stride) {
    std::size_t length = values.size() / stride;
    for (std::size_t i = 1; i < values.size() / stride && length > 1; ++i) {
        if (values[i * stride] != values[(i - 1) * stride]) length = std::gcd(length, i);
    }
    return length;
}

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

Samples read_samples(const Input& file, std::optional<Point> shape) {
    FileFormat format = format_of(file);
    // Without a signature, a file of just that size is what the user says it is.
    const bool is_unsigned =
        format == FileFormat::mesh || format == FileFormat::moments || format >= FileFormat::faults;
    if (shape && is_unsigned && shape->x * shape->z * sizeof(float) == static_cast<double>(file.size()))
        format = FileFormat::raw;
    switch (format) {
        case FileFormat::raw: return read_raw(file);
        case FileFormat::npy: return read_npy(file);
        case FileFormat::segy: return read_segy(file);
        case FileFormat::madagascar: return read_madagascar(file);
        case FileFormat::picture: return grey_levels(read_picture(file));
        default: file.fail(fmt::format("is {}, and not a model in two dimensions", describe(format)));
    }
}

std::vector<int> likely_lengths(std::span<const float> values, std::size_t stride) {
    const std::size_t count = values.size() / stride, level = length_of_level_rows(values, stride);
    const double usual = count > 1 ? roughness(values, stride, 1) : 0;
    std::vector<std::tuple<double, double, int>> ranked;
    const auto rank = [&](std::size_t length) {
        if (static_cast<double>(std::max(length, count / length)) > most_file_side) return;
        const std::size_t shift = std::max<std::size_t>(length / 4, 1);
        const double astray = roughness(values, stride, length - shift) + roughness(values, stride, length + shift);
        const double own = roughness(values, stride, length), seams = roughness_of_seams(values, stride, length);
        const double score =
            level > 1 ? (length == level ? 0 : 1) : own / astray * std::sqrt(own * usual) / (usual + seams);
        // Level layers that are stored by columns fit every multiple of their length; no pattern at all, any length.
        const double oblong = std::abs(std::log(static_cast<double>(length * length) / static_cast<double>(count)));
        ranked.emplace_back(level > 1 || (astray > 0 && usual > 0) ? score : INFINITY,
                            score == 0 ? static_cast<double>(length) : oblong, length);
    };
    for (std::size_t length = 2; length * length <= count; ++length) {
        if (count % length != 0) continue;
        rank(length);
        if (length * length < count) rank(count / length);
    }
    std::ranges::sort(ranked);
    std::vector<int> lengths(ranked.size());
    std::ranges::transform(ranked, lengths.begin(), [](const auto& entry) { return std::get<int>(entry); });
    return lengths;
}

std::optional<bool> seems_z_fastest(const Samples& samples) {
    const std::size_t count = samples.values.size(), taken = std::min(count, probes);
    double sum = 0, squares = 0, along_fast = 0, along_slow = 0;
    const auto centred = [](std::size_t index, int length) {
        return (static_cast<double>(index) + 0.5) / length - 0.5;
    };
    for (std::size_t i = 0; i < taken; ++i) sum += samples.values[probe(i, count)];
    for (std::size_t i = 0; i < taken; ++i) {
        const std::size_t at = probe(i, count);
        const double value = samples.values[at] - sum / static_cast<double>(taken);
        squares += value * value;
        along_fast += value * centred(at % samples.fast.count, samples.fast.count);
        along_slow += value * centred(at / samples.fast.count % samples.slow.count, samples.slow.count);
    }
    const double scale = std::sqrt(squares * static_cast<double>(taken) / 12);  // makes them correlations
    const double fast = std::abs(along_fast) / scale, slow = std::abs(along_slow) / scale;
    const bool is_clear = std::max(fast, slow) > std::max(0.25, 2 * std::min(fast, slow));
    return is_clear ? std::optional(fast > slow) : std::nullopt;
}

}  // namespace wt
