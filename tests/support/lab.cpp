#include "tests/support/lab.hpp"

#include <numeric>
#include <random>

#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "kernels/processors.hpp"

namespace wt::test {
namespace {

void report(const std::string& what, const std::string& figure) {
    fmt::print("[ measured ] {}: {}\n", what, figure);
    std::string key = what;
    std::replace_if(
        key.begin(), key.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    testing::Test::RecordProperty("measured_" + key, figure);
}

}  // namespace

std::string with(std::string_view path, Point value) { return fmt::format("{}=[{}, {}]", path, value.x, value.z); }

Scene scene_of(std::string_view text, const Settings& settings, const std::filesystem::path& folder) {
    return parse_scene(text, "test.toml", folder, settings);
}

std::string speed_key(std::string_view physics) {
    return std::string(physics_named(physics).properties().front().param.key);
}

std::string in_physics(std::string_view physics, std::string_view text) {
    return fmt::format("physics = '{}'\nmedium.{} = 1000\n{}", physics, speed_key(physics), text);
}

Edit adding(const Scene& scene, std::string_view section, std::string_view keys) {
    const Scene holder =
        scene_of(fmt::format("physics = '{}'\ngrid.size = [1e6, 1e6{}]\nevent.add.{} = {{ {} }}",
                             scene.physics().traits().name, grid_of(scene).is_3d() ? ", 1e6" : "", section, keys));
    Add add = std::get<Add>(holder.events.begin()->edits.front());
    if (keys.find("name") == std::string_view::npos) add.item.unset(key::name);
    return add;
}

double number_at(const Scene& scene, std::string_view path) {
    const Address address = address_of_value(scene.schema(), path);
    const Value* value = record_at(scene, address).value(*address.param);
    return value != nullptr ? std::get<double>(*value) : NAN;
}

void record(Simulation& simulation, double until, Recording& recording) {
    const double interval = simulation.time_step();
    const bool has_one_field = simulation.physics().traits().fields.size() == 1;
    simulation.advance(step_at(until, interval) - simulation.step(), [&](std::int64_t step, auto row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string& name = simulation.channels()[i].name;
            Trace& trace = recording[has_one_field ? name.substr(0, name.rfind('.')) : name];
            trace.interval = interval;
            trace.values.resize(step);
            trace.values.push_back(row[i]);
        }
    });
}

Recording record(Simulation& simulation) {
    Recording recording;
    record(simulation, simulation.start().duration(), recording);
    return recording;
}

std::vector<double> values_of(const Simulation& simulation, Observable observable) {
    const std::vector<float> values = simulation.read(observable);
    return {values.begin(), values.end()};
}

double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double mismatch(std::span<const float> actual, std::span<const float> expected) {
    if (actual.size() != expected.size()) return INFINITY;
    double worst = 0, peak = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (!std::isfinite(actual[i] - expected[i])) return INFINITY;
        worst = std::max<double>(worst, std::abs(actual[i] - expected[i]));
        peak = std::max<double>(peak, std::abs(expected[i]));
    }
    return worst == 0 ? 0 : worst / peak;
}

std::vector<float> sampled(const Grid& grid, const std::function<double(Point)>& value) {
    std::vector<float> values;
    for (int z = 0; z < grid.nz(); ++z) {
        for (int x = 0; x < grid.nx(); ++x) values.push_back(static_cast<float>(value(grid.centre_of(x, z))));
    }
    return values;
}

std::vector<float> noise(const Grid& grid) {
    std::mt19937 random(1);
    return sampled(grid, [&](Point) { return static_cast<double>(random()) / 0x1p31 - 1; });
}

void expect_below(const std::string& what, double measured, double bound) {
    report(what, fmt::format("{:.3g} (below {:.3g})", measured, bound));
    EXPECT_LT(measured, bound) << what;
}

void expect_close(const std::string& what, double measured, double expected, double tolerance) {
    report(what, fmt::format("{:.8g} ({:.8g} +- {:.2g})", measured, expected, tolerance));
    EXPECT_NEAR(measured, expected, tolerance) << what;
}

std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::string refusal_of(std::string_view text, const Settings& settings) {
    return refusal([&] { const Simulation simulation(scene_of(text, settings), Backend::cpu); });
}

testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
        if (text.find(part) == std::string_view::npos)
            return testing::AssertionFailure() << fmt::format("`{}` is missing from `{}`", part, text);
    }
    return testing::AssertionSuccess();
}

void OnEachBackend::SetUp() {
    if (GetParam() == Backend::cuda && !cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
}

Simulation OnEachBackend::start(std::string_view text, const Settings& settings) {
    return {scene_of(text, settings), GetParam()};
}

Recording OnEachBackend::run(std::string_view text, const Settings& settings) {
    Simulation simulation = start(text, settings);
    return record(simulation);
}

std::string backend_name(const testing::TestParamInfo<Backend>& info) { return std::string(name_of(info.param)); }

}  // namespace wt::test
