#include "engine/files/ocean_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/files/format.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/npz.hpp"

namespace wt {
namespace {

struct EvenSteps {
    int count = 0;
    double first = 0, step = 0;

    std::vector<float> values() const {
        std::vector<float> all(count);
        for (int i = 0; i < count; ++i) all[i] = static_cast<float>(first + i * step);
        return all;
    }
};

EvenSteps even_steps_of(const Input& file, const std::string& name, bool may_fall = false) {
    const std::vector<float> values = read_npz(file, name).values;
    if (values.size() < 2) file.fail(fmt::format("needs at least two values of {}", name));
    const auto count = static_cast<int>(values.size());
    const EvenSteps steps{count, values.front(), (1.0 * values.back() - values.front()) / (count - 1)};
    // A float32 places a node only to about a metre.
    const double slack = 0.01 * std::abs(steps.step) + 2e-7 * std::abs(steps.first);
    const auto is_near = [&](float value, float even) { return std::abs(value - even) <= slack; };
    if (steps.step == 0 || (steps.step < 0 && !may_fall) || !std::ranges::equal(values, steps.values(), is_near))
        file.fail(fmt::format("has a {} that does not rise in even steps; resample it", name));
    return steps;
}

// With the rows of each frame from north to south.
std::vector<float> frames_of(const Input& file, const std::string& name, const GeoGrid& nodes, int frames,
                             bool runs_north) {
    Samples samples = read_npz(file, name);
    if (samples.fast.count != nodes.nx || samples.slow.count != nodes.ny || samples.planes != frames ||
        samples.is_first_index_fastest.value_or(false))
        file.fail(fmt::format("must have its {} in C order with the shape ({}{}, {}), by {}latitude and longitude",
                              name, frames > 1 ? fmt::format("{}, ", frames) : "", nodes.ny, nodes.nx,
                              frames > 1 ? "time, " : ""));
    const auto row = [&](std::ptrdiff_t frame, int y) {
        return samples.values.begin() + (frame * nodes.ny + y) * nodes.nx;
    };
    for (int frame = 0; frame < frames && runs_north; ++frame) {
        for (int y = 0; y < nodes.ny / 2; ++y)
            std::swap_ranges(row(frame, y), row(frame, y + 1), row(frame, nodes.ny - 1 - y));
    }
    return std::move(samples.values);
}

// Other models leave NaN or a fill value on land.
void clear_land(std::vector<float>& values, const GeoGrid& depth, const Input& file, std::string_view name) {
    constexpr float beyond_any_wave = 1000;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (depth.values[i % depth.values.size()] == 0) values[i] = 0;
        if (!(std::abs(values[i]) < beyond_any_wave))
            file.fail(fmt::format("has {} in its {} at sea; give such a node a depth of 0", values[i], name));
    }
}

}  // namespace

bool is_ocean_record(const Input& file) {
    if (format_of(file) != FileFormat::npz) return false;
    const Texts arrays = npz_arrays(file);
    return std::ranges::count(arrays, "height") > 0 && std::ranges::count(arrays, "depth") > 0;
}

OceanRecord read_ocean_record(const Input& file) {
    if (!is_ocean_record(file))
        file.fail("is not a record of an ocean; `simulate` writes one as ocean.npz, for a scene with output.box");
    const EvenSteps across = even_steps_of(file, "longitude"), up = even_steps_of(file, "latitude", true),
                    time = even_steps_of(file, "time");
    const double north = std::max(up.first, up.first + (up.count - 1) * up.step);
    OceanRecord record{
        {across.count, up.count, across.first, north, across.step, std::abs(up.step)}, time.first, time.step};
    record.depth.values = frames_of(file, "depth", record.depth, 1, up.step > 0);
    for (float& depth : record.depth.values) depth = depth > 0 && std::isfinite(depth) ? depth : 0;
    if (std::ranges::max(record.depth.values) == 0) file.fail("has no sea; its depths must be above 0 there");
    for (const auto& [name, values] :
         {std::pair("height", &record.height), {"east", &record.east}, {"north", &record.north}}) {
        *values = frames_of(file, name, record.depth, time.count, up.step > 0);
        clear_land(*values, record.depth, file, name);
    }
    return record;
}

void write_ocean_record(const std::filesystem::path& path, const OceanRecord& record) {
    const GeoGrid& depth = record.depth;
    const int frames = record.frames();
    const std::vector<float> longitude = EvenSteps{depth.nx, depth.west, depth.across}.values(),
                             latitude = EvenSteps{depth.ny, depth.north, -depth.down}.values(),
                             time = EvenSteps{frames, record.start, record.interval}.values();
    const std::string moving = npy_header({frames, depth.ny, depth.nx});
    write_npz(path, {{"longitude", npy_header({depth.nx}), longitude},
                     {"latitude", npy_header({depth.ny}), latitude},
                     {"time", npy_header({frames}), time},
                     {"depth", npy_header({depth.ny, depth.nx}), depth.values},
                     {"height", moving, record.height},
                     {"east", moving, record.east},
                     {"north", moving, record.north}});
}

}  // namespace wt
