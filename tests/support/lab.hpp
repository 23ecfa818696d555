// Setting up scenes, running them, and stating what was measured.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <array>
#include <map>

#include "engine/model/model_file.hpp"
#include "engine/model/registry.hpp"
#include "engine/session/player.hpp"
#include "tests/support/trace.hpp"

namespace wt::test {

using Settings = std::vector<std::string>;  // as given to --set

template <class T>
std::string with(std::string_view path, const T& value) {
    return fmt::format("{}={}", path, value);
}
std::string with(std::string_view path, Point value);

// Messages call it "test.toml".
Scene scene_of(std::string_view text, const Settings& settings = {}, const std::filesystem::path& folder = {});

constexpr std::array<std::string_view, 2> both_physics{"ripple", "acoustic"};
constexpr std::array<std::string_view, 3> every_physics{"ripple", "acoustic", "elastic"};
// The key of the wave speed.
std::string speed_key(std::string_view physics);
// `text` as a scene of any physics, in which waves travel at 1000 m/s.
std::string in_physics(std::string_view physics, std::string_view text);

// Edits by their paths, in the physics of a scene, a simulation or a player, or in one that is named.
inline const Schema& schema_of(const Scene& scene) { return scene.schema(); }
inline const Schema& schema_of(const Simulation& simulation) { return simulation.now().schema(); }
inline const Schema& schema_of(const Player& player) { return schema_of(player.simulation()); }
inline const Schema& schema_of(std::string_view physics) { return physics_named(physics).schema(); }
Set setting(const auto& in, std::string_view path, std::optional<Value> value) {
    return {address_of_value(schema_of(in), path), std::move(value)};
}
Remove removal(const auto& in, std::string_view path) { return {address_of_item(schema_of(in), path)}; }
// As the file of a property has them.
inline std::vector<float> stored_values(const Scene& scene, std::string_view property) {
    return model_file(scene, scene.physics().property(property)->param)->raster->values;
}

// An edit that adds one item, from its keys: adding(scene, "source", "at = [1, 2]").
Edit adding(const Scene& scene, std::string_view section, std::string_view keys);
double number_at(const Scene& scene, std::string_view path);

// The trace of each receiver, by its name; by that of the channel, such as "r.vx", if the physics has several fields.
using Recording = std::map<std::string, Trace>;
// Runs on to a time, adding to what has been recorded so far.
void record(Simulation& simulation, double until, Recording& recording);
Recording record(Simulation& simulation);

constexpr Observable wavefield{};
std::vector<double> values_of(const Simulation& simulation, Observable observable = wavefield);
double mean_of(const std::vector<double>& values);
// The largest difference, as a share of the largest expected magnitude. Infinite if either is not finite.
double mismatch(std::span<const float> actual, std::span<const float> expected);
// `value(place)` at the centre of each cell.
std::vector<float> sampled(const Grid& grid, const std::function<double(Point)>& value);
// The same every time, from -1 to 1.
std::vector<float> noise(const Grid& grid);

// These print the figure and keep it in the XML report. A tolerance is absolute.
void expect_below(const std::string& what, double measured, double bound);
void expect_close(const std::string& what, double measured, double expected, double tolerance);

// The message of the InputError that `action` throws; "accepted" if it throws none.
std::string refusal(const std::function<void()>& action);
std::string refusal_of(std::string_view text, const Settings& settings = {});
testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts);

// Runs each of its tests on the CPU, and on CUDA where there is a GPU.
class OnEachBackend : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override;
    static Simulation start(std::string_view text, const Settings& settings = {});
    static Recording run(std::string_view text, const Settings& settings = {});
};

std::string backend_name(const testing::TestParamInfo<Backend>& info);

}  // namespace wt::test

#define WT_SUITE_ON_EACH_BACKEND(Suite)                                           \
    using Suite = OnEachBackend; /* NOLINT(bugprone-macro-parentheses): a name */ \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Backend::cpu, Backend::cuda), backend_name)
