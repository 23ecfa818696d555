#include "engine/physics/quake/mechanism.hpp"
#include "engine/scene/toml.hpp"
#include "engine/studies/simulate.hpp"
#include "kernels/volume/ground.hpp"
#include "tests/support/files.hpp"
#include "tests/support/quake.hpp"

namespace wt::test::quake_scene_test {
namespace {

const std::string small = in_rock("grid = { size = [2000, 1500, 1000], spacing = 100 }\n");

TEST(QuakeScene, needs_only_its_physics) {
    const Simulation simulation(scene_of("physics = 'quake'\nsource = {}\nreceiver = {}"), Backend::cpu);
    EXPECT_EQ(simulation.grid().format_cells(), "100 x 100 x 50");
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
    ASSERT_EQ(simulation.channels().size(), 3);
    EXPECT_EQ(simulation.channels()[2].name, "r1.up");
    EXPECT_EQ(simulation.channels()[2].at, Point::xyz(20e3, 20e3, 0));
}

TEST(QuakeScene, comes_back_from_the_writer_with_its_events) {
    const Scene scene = scene_of(small + R"(
        attenuation = { reference = 2.5, band = [0.1, 40] }
        source = { name = "s", at = ["1 km", 700, 0.25], moment = "1e22 dyne cm" }
        event = { time = 0.1, over = 0.2, set."source.s.at" = [100, 200, 300], add.shape = { kind = "basin", size = [1, 2, 3], vs = 900 } })");
    EXPECT_TRUE(scene_of(scene_to_toml(scene)) == scene);
    EXPECT_EQ(moment_of(scene.sources()[0]), 1e15);
    Simulation simulation(scene, Backend::cpu);
    simulation.advance(step_at(0.4, simulation.time_step()));
    EXPECT_EQ(simulation.now().sources()[0][key::place::at], Point::xyz(100, 200, 300));
}

TEST(QuakeScene, impossible_input_is_refused_with_its_cause) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"source.at = [1, 2]", "three numbers, [x, y, z]"},
             {"source.at = [100, 100, -100]", "depth is positive"},
             {"receiver.at = [100, 1600, 0]", "1500 m north"},
             {"source = { moment = 1e15, magnitude = 5 }", "this moment is magnitude 3.93"},
             {"source = { kind = 'force', direction = [0, 0, 0] }", "direction cannot be"},
             {"source = { kind = 'explosion', strike = 10 }", "has no meaning"},
             {"source = { kind = 'fault', at = [1000, 700, 100], length = 500, width = 800, dip = 30 }",
              "at least 200 m deep"},
             {"source = { kind = 'fault', length = 1600, width = 100 }", "a corner of fault"},
             {"shape = { kind = 'layer', top = 500, vp = 3000 }", "S speed of 3464 m/s with a P speed of 3000 m/s"},
             {"shape = { kind = 'basin', at = [1, 1, 500], size = [9, 9, 9], vs = 800 }", "open to the surface"},
             {"shape = { kind = 'ellipsoid', vs = 800 }", "needs \"size\""},
             {"shape = { kind = 'layer', vs = 0.8 }", "0.8 km/s"},
             {"medium.qs = 0", "qs must be from 5"},
             {"attenuation.band = [1, 2]", "from 10 to 100,000 times"}})
        EXPECT_TRUE(mentions(refusal_of(small + text), {"test.toml:5:", cause}));
}

TEST(QuakeScene, grid_that_does_not_fit_is_refused_with_the_largest_that_does) {
    const auto cause = [](const std::string& spacing) {
        const Scene scene = scene_of(small, {with("grid.spacing", spacing)});
        return refusal([&] {
            check_fits(scene, grid_of(scene), scene.physics().solver(grid_of(scene), Backend::cpu).bytes,
                       8'000'000'000);
        });
    };
    const std::string message = cause("0.1"), offered = message.substr(message.rfind(" of ") + 4);
    EXPECT_TRUE(mentions(message, {"20000 x 15000 x 10000 cells needs", "8 GB is free"}));
    EXPECT_EQ(cause(offered), "accepted");
    EXPECT_NE(cause(std::to_string(0.97 * parse_quantity(offered, Unit::metre))), "accepted");
    EXPECT_TRUE(mentions(refusal_of(small, {"grid.spacing=1e-6"}), {"The largest that fits"}));
}

TEST(QuakeScene, shapes_fill_their_own_volume_with_the_values_given) {
    const auto painted = [](const std::string& keys) {
        const Model model(scene_of(small + "shape = { density = 1700, " + keys + " }", {"grid.spacing=25"}));
        double volume = 0;
        for (int i = 0; i < 80 * 60 * 40; ++i) {
            const std::array cell{i % 80, i / 80 % 60, i / 4800};
            volume +=
                (rho - model.material(Point::xyz(cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5) * 25)[Ground::density]) /
                1000 * 25 * 25 * 25;
        }
        return volume;
    };
    EXPECT_NEAR(painted("kind = 'layer', top = 410, bottom = 420") / (2000 * 1500 * 10), 1, 1e-3);
    EXPECT_NEAR(painted("kind = 'layer', top = 400, bottom = 610, dip = 10, strike = 30") / (2000 * 1500 * 210), 1,
                0.01);
    EXPECT_NEAR(painted("size = [810, 420, 333], angle = 25") / (810 * 420 * 333), 1, 0.01);
    EXPECT_NEAR(painted("kind = 'ellipsoid', size = [900, 700, 500]") / (pi / 6 * 900 * 700 * 500), 1, 0.01);
    EXPECT_NEAR(painted("kind = 'basin', size = [1200, 1000, 300]") / (0.648 * pi * 600 * 500 * 300), 1, 0.01);
}

TEST(QuakeScene, shapes_turn_clockwise_and_dip_to_the_right_of_their_strike) {
    const auto is_in = [](const std::string& keys, double x, double y, double z) {
        return Model(scene_of(small + "shape = { vs = 1000, " + keys + " }"))
                   .material(Point::xyz(x, y, z))[Ground::vs] == 1000;
    };
    EXPECT_TRUE(is_in("size = [1600, 300, 300], angle = 45", 1450, 350, 500));
    EXPECT_FALSE(is_in("size = [1600, 300, 300], angle = 45", 1450, 1150, 500));
    EXPECT_TRUE(is_in("kind = 'layer', bottom = 400, strike = 90, dip = 30", 1000, 50, 650));
    EXPECT_FALSE(is_in("kind = 'layer', bottom = 400, strike = 90, dip = 30", 1000, 1450, 650));
}

TEST(QuakeScene, qp_is_possible_for_the_rock_or_refused) {
    EXPECT_TRUE(mentions(refusal_of(small + "medium.qs = 10\nmedium.qp = 1000"),
                         {"test.toml:6:13", "gain energy", "at most 22.5"}));
    const auto highest_qp = [](const std::string& rock, const Settings& settings = {}) {
        return Simulation(scene_of(small + rock, settings), Backend::cpu).stats().high[Ground::qp];
    };
    EXPECT_NEAR(highest_qp("medium.qs = 10"), 20, 1e-3);
    EXPECT_NEAR(highest_qp("medium.qs = 10", {"medium.vp=1732", "medium.vs=1400"}), 11.48, 0.1);
    EXPECT_NEAR(highest_qp("medium.qs = 10\nshape = { kind = 'layer', vp = 1732, vs = 1400 }"), 11.48, 0.1)
        << "with the medium's Q";
}

TEST(QuakeScene, source_outside_the_band_of_q_gets_a_warning) {
    const Simulation outside(scene_of(small + "medium.qs = 50\nattenuation.band = [10, 1000]\nsource.frequency = 2"),
                             Backend::cpu);
    EXPECT_TRUE(mentions(outside.warnings().at(0), {"10 Hz to 1 kHz"}));
}

TEST(QuakeScene, simulate_writes_the_peak_velocity_with_south_first) {
    const TempFolder folder;
    run_into_folder(
        scene_of(small +
                 "source = { kind = 'force', at = [350, 1250, 0] }\noutput = { snapshots = 0.5, model = true }"),
        Backend::cpu, folder.path());
    const Array peak = read_npy(folder / "peak.npy");
    ASSERT_EQ(std::pair(peak.rows, peak.columns), std::pair(15, 20));
    EXPECT_EQ(std::ranges::max_element(peak.values) - peak.values.begin(), 12 * 20 + 3);
    EXPECT_LT(std::ranges::max(read_npy(folder / "peak-horizontal.npy").values), std::ranges::max(peak.values));
    EXPECT_EQ(read_npy(folder / "snapshots/0001-up.npy").rows, 15);
    EXPECT_TRUE(mentions(read_text(folder / "vs.npy"), {"(10, 15, 20)"}));
    EXPECT_EQ(std::filesystem::file_size(folder / "vs.npy"), 128 + 4 * 3000);
}

}  // namespace
}  // namespace wt::test::quake_scene_test
