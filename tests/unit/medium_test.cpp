// Media from files and shapes, and the warnings about them.
#include "engine/studies/simulate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::medium_test {
namespace {

class Medium : public OnEachBackend {
protected:
    // An earth of 3 x 5 cells of 10 m, with one property from a file.
    Simulation from_file(const std::string& property, const std::vector<float>& values,
                         const Settings& settings = {}) const {
        write_floats(folder / "model.bin", values);
        const std::string text = fmt::format(
            "physics = 'acoustic'\nmedium.{} = {{ file = 'model.bin', shape = [3, 5], spacing = 10 }}", property);
        return {scene_of(text, settings, folder.path()), GetParam()};
    }

    TempFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, Medium, testing::Values(Backend::cpu, Backend::cuda), backend_name);

constexpr Observable speed{Observable::Kind::property, 0};

std::vector<float> marked(std::size_t index, float mark, float rest) {
    std::vector<float> values(15, rest);
    values[index] = mark;
    return values;
}

std::string warnings_of(const Simulation& simulation) {
    return fmt::format("{}", fmt::join(simulation.warnings(), "\n"));
}

TEST_P(Medium, marked_corner_survives_reading_and_writing) {
    const std::vector<float> top_right = marked(2, 3000, 1500);
    EXPECT_EQ(from_file("vp", top_right, {"medium.vp.fastest=x"}).read(speed), top_right);
    const Simulation simulation = from_file("vp", marked(10, 3000, 1500), {"output.model=true"});
    EXPECT_EQ(simulation.read(speed), top_right);
    EXPECT_EQ(simulation.model().material(Point{29, 1})[0], 3000);

    run_into_folder(simulation.start(), GetParam(), folder / "out");
    const Array written = read_npy(folder / "out/vp.npy");
    EXPECT_EQ(std::pair(written.rows, written.columns), std::pair(5, 3));
    EXPECT_EQ(written.values, top_right);
}

TEST_P(Medium, file_is_interpolated_onto_a_finer_grid) {
    const std::vector<float> speeds = from_file("vp", marked(10, 3000, 1000), {"grid.spacing=5"}).read(speed);
    EXPECT_EQ(std::vector(speeds.begin(), speeds.begin() + 6),
              (std::vector<float>{1000, 1000, 1000, 1500, 2500, 3000}));
}

TEST_P(Medium, file_in_kilometres_a_second_is_refused_until_it_says_so) {
    const std::vector<float> values(15, 1.5);
    EXPECT_TRUE(mentions(refusal([&] { from_file("vp", values); }), {"test.toml:2:", R"(add unit = "km/s")"}));
    EXPECT_EQ(from_file("vp", values, {"medium.vp.unit=km/s"}).read(speed), std::vector<float>(15, 1500));
}

TEST_P(Medium, broken_file_is_refused_with_the_place) {
    const auto cause = [&](const std::vector<float>& values) { return refusal([&] { from_file("vp", values); }); };
    EXPECT_TRUE(mentions(cause(std::vector<float>(14, 1500)), {"test.toml:2:43: ", "has 56 bytes", "take 60"}));
    EXPECT_TRUE(mentions(cause(std::vector<float>(30, 1500)), {"float64"}));
    EXPECT_TRUE(mentions(cause(marked(7, NAN, 1500)), {"column 1, row 2", "not a finite number"}));
    EXPECT_TRUE(mentions(cause(marked(14, 0, 1500)), {"column 2, row 4", "vp = 0 m/s"}));
    EXPECT_TRUE(
        mentions(refusal([&] { from_file("vp", {}, {"medium.vp.file=gone.bin"}); }), {"cannot read", "gone.bin"}));
}

TEST_P(Medium, delta_above_epsilon_in_one_cell_of_a_file_is_stable) {
    Simulation simulation = from_file("delta", marked(8, 0.4F, 0));
    EXPECT_EQ(warnings_of(simulation), "");
    simulation.solver().write(0, noise(simulation.grid()));
    simulation.advance(3000);
    EXPECT_LT(simulation.solver().largest(wavefield), 2);
}

TEST_P(Medium, delta_above_epsilon_by_slider_or_brush_is_stable) {
    constexpr std::string_view earth = R"(
        physics = "acoustic"
        grid = { size = [600, 400], spacing = 10 }
        medium = { epsilon = 0.1, disc = false }
        shape = { kind = "stroke", points = [[100, 305], [200, 305]], width = 30, delta = 0 }
        source.frequency = 15)";
    for (const char* path : {"medium.delta", "shape.0.delta"}) {
        Simulation simulation = start(earth);
        simulation.advance(150);
        const float before = simulation.solver().largest(wavefield);
        simulation.edit({setting(simulation, path, 0.5)});
        EXPECT_EQ(warnings_of(simulation), "");
        simulation.advance(3000);
        EXPECT_LT(simulation.solver().largest(wavefield), before) << path;
    }
}

TEST_P(Medium, too_slow_for_the_grid_runs_and_warns_with_the_cells_per_wavelength) {
    for (const std::string_view physics : both_physics) {
        Simulation simulation =
            start(in_physics(physics, "grid = { size = [99, 99], spacing = 1 }\nsource.frequency = 40"));
        EXPECT_EQ(warnings_of(simulation), "");
        simulation.edit({setting(simulation, "medium." + speed_key(physics), 250.0)});
        EXPECT_TRUE(mentions(warnings_of(simulation), {"only 2.5 cells per wavelength"}));
        simulation.advance(300);
        EXPECT_TRUE(std::isnormal(simulation.solver().largest(wavefield)));
    }
}

TEST_P(Medium, likely_mistakes_run_with_a_warning) {
    const auto warnings = [](std::string_view physics, std::string_view text) {
        return warnings_of(
            start(in_physics(physics, fmt::format("grid = {{ size = [99, 99], spacing = 1 }}\n{}", text))));
    };
    for (const std::string_view physics : both_physics) {
        EXPECT_TRUE(
            mentions(warnings(physics, "edges.top = 'free'\nreceiver.at = [9, 0]"), {"\"r1\" is on a free edge"}));
        EXPECT_EQ(warnings(physics, "edges.top = 'free'\nreceiver = { from = [9, 0], to = [9, 50] }"), "");
    }
    EXPECT_TRUE(mentions(warnings("ripple", "source = {}\nshape = { size = [9, 9], wall = true }"), {"inside a wall"}));
    EXPECT_TRUE(mentions(warnings("acoustic", "shape = { size = [9, 9], density = 2.2 }"), {"\"2.2 g/cm3\""}));
    EXPECT_EQ(warnings("acoustic", "shape = { size = [9, 9], density = 1.2 }"), "");
}

TEST_P(Medium, each_shape_covers_its_area) {
    for (const auto& [shape, area] : {std::pair{"size = [30.5, 20], angle = 33", 610.0},
                                      {"kind = 'ellipse', size = [60, 20], angle = 70", pi * 300},
                                      {"kind = 'ellipse', size = [40, 40], feather = 6", pi * 400},
                                      {"kind = 'polygon', points = [[10, 10], [90, 20], [10, 70]]", 2400.0},
                                      {"kind = 'stroke', points = [[20, 20], [60, 50]], width = 10", 500 + pi * 25},
                                      {"kind = 'layer', top = 30, bottom = 42.5, dip = 20", 1250.0},
                                      {"kind = 'layer', top = 60, fold = 20", 5000.0},
                                      {"kind = 'slits', count = 3, width = 5, thickness = 4", 340.0}}) {
        const Simulation simulation = start(in_physics(
            "ripple",
            fmt::format("grid = {{ size = [100, 100], spacing = 1 }}\nshape = {{ speed = 2000, {} }}", shape)));
        EXPECT_NEAR((mean_of(values_of(simulation, speed)) / 1000 - 1) * 1e4, area, 0.01 * area) << shape;
    }
}

TEST_P(Medium, shapes_paint_in_order_and_an_eraser_brings_back_the_gradient) {
    const Simulation simulation = start(R"(
        physics = "acoustic"
        grid = { size = [10, 40], spacing = 10 }
        medium = { vp = 1000, gradient = 2 }
        shape = [{ kind = "layer", top = 10, vp = 3000 }, { kind = "layer", top = 20, vp = 4000 },
                 { kind = "layer", top = 30, erase = true }, { kind = "layer", density = 2000 }])");
    EXPECT_EQ(simulation.read(speed), (std::vector<float>{1000, 3000, 4000, 1070}));
}

TEST_P(Medium, picture_averages_blocks_of_cells_even_where_they_are_cut_short) {
    std::vector<float> pixels(2);
    from_file("vp", marked(2, 3000, 1500), {"medium.vp.fastest=x"}).solver().read(speed, {{0, 0, 3, 2}, 2}, pixels);
    EXPECT_EQ(pixels, (std::vector<float>{1500, 2250}));
}

}  // namespace
}  // namespace wt::test::medium_test
