// Guessing how the values of an array are laid out, from the values themselves.
#include <algorithm>
#include <numeric>

#include "engine/files/samples.hpp"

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

}  // namespace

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
