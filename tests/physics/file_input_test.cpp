// What comes from a file gives the waves of the same thing written in the scene.
#include <numbers>

#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::file_input_test {
namespace {

using std::numbers::pi;

class FileInput : public OnEachBackend {
protected:
    // The largest difference in any trace, over the largest value.
    double difference(const std::string& common, const std::string& plain, const std::string& filed) const {
        std::array<std::vector<float>, 2> values;
        for (const int i : {0, 1}) {
            Simulation simulation(scene_of(common + (i == 0 ? plain : filed), {}, folder.path()), GetParam());
            for (const auto& [name, trace] : record(simulation))
                values[i].insert(values[i].end(), trace.values.begin(), trace.values.end());
        }
        return mismatch(values[1], values[0]);
    }

    TempFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, FileInput, testing::Values(Backend::cpu, Backend::cuda), backend_name);

const std::string rock = R"(
    physics = "quake"
    duration = 1.6
    time_step = 0.005
    grid = { size = [2400, 2000, 1600], spacing = 100 }
    receiver = [{ at = [2000, 1700, 0] }, { at = [300, 1200, 1300] }]
)";

TEST_P(FileInput, a_table_of_a_ricker_pulse_is_that_pulse_at_any_frequency) {
    std::string table = "Time (ms);Pressure\n";
    for (int i = 0; i <= 600; ++i) {
        const double a = pi * 8 * (i * 0.5e-3 - 0.15);
        table += fmt::format("{};{}\n", i * 0.5, 3 * (1 - 2 * a * a) * std::exp(-a * a));
    }
    write_text(folder / "w.csv", table);
    for (const std::string_view physics : every_physics) {
        const std::string scene = in_physics(
            physics,
            "duration = 0.6\ntime_step = 1e-3\ngrid = { size = [400, 300], spacing = 5 }\nreceiver.at = [320, 240]\n");
        expect_below(std::string(physics),
                     difference(scene, "source = { frequency = 8, amplitude = 3 }", "source.file = 'w.csv'"), 0.001);
    }
    const Scene scene = scene_of("physics = 'ripple'\nsource.file = 'w.csv'", {}, folder.path());
    const double own = scene.sources()[0][key::source::frequency];
    EXPECT_NEAR(own, 8, 0.2);
    expect_below(
        "stretched",
        difference(
            in_physics("acoustic",
                       "duration = 0.8\ntime_step = 1e-3\ngrid.size = [400, 300]\ngrid.spacing = 5\nreceiver = {}\n"),
            "source = { frequency = 4, amplitude = 1 }",
            fmt::format("source = {{ file = 'w.csv', amplitude = 1, frequency = {} }}", own / 2)),
        0.001);
}

// Aki and Richards' tensor, with x east, y north and z up.
TEST_P(FileInput, an_awp_source_is_the_double_couple_that_it_lists) {
    const double strike = radians(30), dip = radians(55), rake = radians(70);
    const std::array normal{std::sin(dip) * std::cos(strike), -std::sin(dip) * std::sin(strike), std::cos(dip)},
        slip{std::cos(rake) * std::sin(strike) - std::sin(rake) * std::cos(dip) * std::cos(strike),
             std::cos(rake) * std::cos(strike) + std::sin(rake) * std::cos(dip) * std::sin(strike),
             std::sin(rake) * std::sin(dip)};
    std::vector<float> rates;
    for (int i = 0; i <= 600; ++i) {
        const double rate = 1e15 * 2 * std::sqrt(pi) * std::exp(-std::pow(pi * 2 * (i * 0.002 - 0.6), 2));
        for (const auto& [a, b] : {std::pair(0, 0), {1, 1}, {2, 2}, {0, 2}, {1, 2}, {0, 1}})
            rates.push_back(static_cast<float>(rate * (normal[a] * slip[b] + slip[a] * normal[b])));
    }
    write_text(folder / "source", awp_source_file({11, 9, 8}, rates));
    expect_below(
        "difference",
        difference(rock,
                   "source = { at = [1050, 850, 750], strike = 30, dip = 55, rake = 70, moment = 1e15, frequency = 2 }",
                   "source = { kind = 'awp', file = 'source', interval = 0.002 }"),
        0.001);
}

TEST_P(FileInput, a_mesh_is_the_rock_that_it_lists) {
    for (const int count : {3, 5, 8}) {
        std::vector<float> mesh;
        for (int i = 0; i < 12 * 10 * 8; ++i) {
            const bool is_soft = i % 12 >= 7 && i / 12 % 10 >= 6 && i / 120 < 2;
            if (count == 8) mesh.insert(mesh.end(), {1, 2, 3});
            mesh.insert(mesh.end(),
                        {is_soft ? 4000.0F : 6000.0F, is_soft ? 2200.0F : 3400.0F, is_soft ? 2200.0F : 2700.0F});
            if (count > 3) mesh.insert(mesh.end(), {80, 40});
        }
        write_text(folder / "mesh", encoded(mesh));
        expect_below(fmt::format("{} values", count),
                     difference(rock + "source = { frequency = 2, dip = 40 }\n",
                                "medium = { vs = 3400, qs = 40 }\nshape = { at = [2400, 2200, 0], size = [2000, 2000, "
                                "800], vp = 4000, vs = 2200, density = 2200 }",
                                std::string(count == 3 ? "medium.qs = 40\n" : "") +
                                    "mesh = { file = 'mesh', shape = [12, 10, 8], spacing = 200 }"),
                     1e-5);
    }
}

TEST_P(FileInput, a_mesh_without_q_says_that_nothing_is_lost) {
    std::vector<float> mesh;
    for (int node = 0; node < 12 * 10 * 8; ++node) mesh.insert(mesh.end(), {6000, 3400, 2700});
    write_text(folder / "mesh", encoded(mesh));
    const auto warnings = [&](const Settings& settings) {
        const Scene scene = scene_of("physics = 'quake'\nmesh = { file = 'mesh', shape = [12, 10, 8], spacing = 200 }",
                                     settings, folder.path());
        return fmt::format("{}", fmt::join(Simulation(scene, GetParam()).warnings(), " "));
    };
    EXPECT_TRUE(mentions(warnings({}), {"has no Q", "medium.qs"}));
    EXPECT_EQ(warnings({"medium.qs=100"}), "");
}

TEST_P(FileInput, a_drawing_is_the_walls_and_speeds_that_it_shows) {
    write_text(folder / "a.png", png_file(80, 60, [](int x, int z) {
                   return x >= 60 ? 0xFF0000U : x >= 40 && x < 44 && z < 40 ? 0U : 0xFFFFFFU;
               }));
    expect_below("difference",
                 difference("physics = 'ripple'\nduration = 1\ngrid = { size = [0.16, 0.12], spacing = 0.002 }\nsource "
                            "= { at = [0.03, 0.04], frequency = 4 }\nreceiver.at = [0.14, 0.05]\n",
                            "shape = [{ at = [0.084, 0], size = [0.008, 0.16], wall = true }, { at = [0.16, 0.06], "
                            "size = [0.08, 0.3], speed = 0.15 }]",
                            "picture.file = 'a.png'\ncolour = [{ rgb = '#ffffff' }, { rgb = '#000000', wall = true }, "
                            "{ rgb = '#FF0000', speed = 0.15 }]"),
                 1e-4);
}

TEST(AwpInput, mistakes_are_refused_with_the_cause) {
    const TempFolder folder;
    write_text(folder / "mesh", encoded(std::array{6000.0F, 3400.0F, 2700.0F, 1500.0F, 0.0F, 1000.0F}));
    write_text(folder / "source", awp_source_file({90, 1, 1}, std::vector<float>(18, 1)));
    const auto fault = [&](const std::string& text) {
        return refusal([&] { scene_of(rock + text, {}, folder.path()); });
    };
    EXPECT_TRUE(
        mentions(fault("mesh = { file = 'mesh', shape = [2, 2, 1], spacing = 1e3 }"), {"24 bytes", "48, 80 or 128"}));
    EXPECT_TRUE(mentions(fault("mesh = { file = 'mesh', shape = [2, 1, 1], spacing = 1e3 }"), {"node 1", "water"}));
    EXPECT_EQ(fault("mesh = { file = 'mesh', shape = [2, 1, 1], spacing = 1e3, clamp = true }"), "accepted");
    EXPECT_TRUE(mentions(fault("source = { kind = 'awp', file = 'source' }"), {"interval"}));
    EXPECT_TRUE(mentions(fault("source = { kind = 'awp', file = 'source', interval = 0.1 }"), {"off the grid"}));
}

}  // namespace
}  // namespace wt::test::file_input_test
