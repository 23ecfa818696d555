// Surfaces and thin things between cells, with the default settings.
#include "tests/support/elastic.hpp"

namespace wt::test::true_shape_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(TrueShape);

// Places by their distance along a turned line and across it.
struct Frame {
    Point origin;
    double degrees;

    Point way(double along, double across) const { return Point{along, across}.turned(radians(degrees)); }
    Point at(double along, double across) const { return origin + way(along, across); }
};

Trace component(const Recording& traces, const std::string& name, Point direction) {
    Trace sum = traces.at(name + ".vx");
    for (std::size_t i = 0; i < sum.values.size(); ++i)
        sum.values[i] = direction.x * sum.values[i] + direction.z * traces.at(name + ".vz").values[i];
    return sum;
}

// The flexural wave of 2 mm of aluminium, after 30 mm.
Trace wave_in_plate(double degrees, double spacing, Backend backend) {
    const Point extent = Frame{{}, degrees}.way(0.046, 0), size{std::abs(extent.x) + 0.004, std::abs(extent.z) + 0.004};
    const Frame plate{size * 0.5, degrees};
    const Scene scene =
        scene_of(in_elastic(R"(
        duration = 19e-6
        medium.material = "air"
        shape = { size = [0.046, 0.002], material = "aluminium" }
        source = { wavelet = "burst", cycles = 3, frequency = 5e5 }
        receiver.name = "r")"),
                 {with("grid.size", size), with("grid.spacing", spacing), with("shape.0.angle", degrees),
                  with("source.0.at", plate.at(-0.015, 0)), with("source.0.direction", plate.way(0, 1)),
                  with("receiver.r.at", plate.at(0.015, 0))});
    return component(record_channels({scene, backend}), "r", plate.way(0, 1));
}

TEST_P(TrueShape, turned_plate_carries_the_wave_of_a_level_one) {
    const Trace level = wave_in_plate(0, 0.04e-3, GetParam());
    for (const double degrees : {0, 10, 30, 70})
        expect_below(fmt::format("misfit at {}°", degrees), wave_in_plate(degrees, 0.1e-3, GetParam()).misfit(level),
                     0.05);
}

// A pulse in water meets a plate at 56°. Unturned and unshifted, the plate's faces lie on those of the cells.
std::pair<Trace, Trace> echo_and_passage(double thickness, double degrees, double shift, Backend backend) {
    constexpr double cell = 0.08e-3;
    const Frame plate{Frame{{0.008, 0.008}, degrees}.at(0, shift * cell), degrees};
    const double off = 0.002 + thickness * cell / 2;
    const Scene scene =
        scene_of(in_elastic(R"(
        duration = 9e-6
        grid.size = [0.016, 0.016]
        medium.material = "water"
        shape.material = "steel"
        source = { kind = "explosion", frequency = 8e5 }
        receiver = [{ name = "echo" }, { name = "passed" }])"),
                 {with("grid.spacing", cell), with("shape.0.at", plate.origin),
                  with("shape.0.size", Point{0.0144, thickness * cell}), with("shape.0.angle", degrees),
                  with("source.0.at", plate.at(-0.003, -off)), with("receiver.echo.at", plate.at(0.003, -off)),
                  with("receiver.passed.at", plate.at(0.001, off))});
    const Recording traces = record_channels({scene, backend});
    return {component(traces, "echo", plate.way(0, 1)), component(traces, "passed", plate.way(0, 1))};
}

TEST_P(TrueShape, water_slides_along_a_plate_wherever_that_lies) {
    for (const double thickness : {4, 24}) {
        const auto [echo, passed] = echo_and_passage(thickness, 0, 0, GetParam());
        for (const auto& [degrees, shift] : {std::pair{0.0, 0.3}, {15.0, 0.0}, {30.0, 0.0}, {45.0, 0.2}}) {
            const auto [own_echo, own_passed] = echo_and_passage(thickness, degrees, shift, GetParam());
            const std::string where = fmt::format("{} cells at {}°", thickness, degrees);
            expect_below("echo of " + where, own_echo.misfit(echo), 0.12);
            expect_below("passage through " + where, own_passed.misfit(passed), 0.15);
        }
    }
}

TEST_P(TrueShape, dipping_boundary_has_its_true_echo_on_few_cells) {
    constexpr std::string_view pond = R"(
        duration = 0.5
        grid = { size = [400, 250], spacing = 5 }
        source = { at = [150, 60], frequency = 12 }
        receiver = { name = "r", at = [200, 50] }
    )";
    for (const auto& [physics, rock] : {std::pair{"ripple", "speed = 1300"},
                                        {"acoustic", "vp = 1200, density = 1800"},
                                        {"elastic", "vp = 2200, vs = 1250, density = 2600"}}) {
        const bool is_solid = physics == std::string_view("elastic");
        const Settings medium =
            is_solid ? Settings{"medium.vp=1800", "medium.vs=1000", "medium.density=2000"} : Settings{};
        const std::string even = in_physics(physics, pond),
                          layered = even + fmt::format("shape = {{ kind = 'layer', top = 130, dip = 12, {} }}", rock);
        const auto echo = [&](const char* detail) {
            const Settings settings = medium + Settings{detail, "time_step=0.2 ms"};
            Trace heard = record_channels(start(layered, settings)).rbegin()->second;
            const Trace direct = record_channels(start(even, settings)).rbegin()->second;
            for (std::size_t i = 0; i < heard.values.size(); ++i) heard.values[i] -= direct.values[i];
            return heard;
        };
        expect_below(fmt::format("{} misfit", physics), echo("grid.detail=1").misfit(echo("grid.detail=3")), 0.03);
    }
}

TEST_P(TrueShape, rayleigh_wave_keeps_its_speed_on_a_slope) {
    for (const double dip : {7, 30, 45}) {
        const Frame slope{{0, 25}, dip};
        const Recording traces =
            record_channels(start(in_elastic(R"(
            duration = 0.9
            grid = { size = [1200, 1100], spacing = 8 }
            medium.material = "air"
            shape = { kind = "layer", top = 25, vp = 3200, vs = 1847.5, density = 2200 }
            source.frequency = 9
            receiver = [{ name = "a" }, { name = "b" }])"),
                                  {with("shape.0.dip", dip), with("source.0.at", slope.at(100, 0)),
                                   with("source.0.direction", slope.way(0, 1)), with("receiver.a.at", slope.at(650, 0)),
                                   with("receiver.b.at", slope.at(1150, 0))}));
        const auto arrival = [&](const char* name) { return component(traces, name, slope.way(0, 1)).arrival(); };
        expect_close(fmt::format("speed over vs at {}°", dip), 500 / (arrival("b") - arrival("a")) / 1847.5, 0.9194,
                     0.004);
    }
}

// Two blocks of one steel, which meet within a cell.
TEST_P(TrueShape, shapes_that_meet_leave_no_seam) {
    const auto heard = [&](std::string_view shapes) {
        return record_channels(start(in_elastic(fmt::format(R"(
            duration = 0.02
            grid = {{ size = [60, 30], spacing = 1 }}
            medium.material = "water"
            source = {{ at = [15, 15], frequency = 200 }}
            receiver = {{ name = "r", at = [45, 15] }}
            shape = [{}])",
                                                            shapes))))["r.vz"];
    };
    EXPECT_EQ(heard("{ at = [17.7, 15], size = [25.4, 10.6], material = 'steel' }, { at = [42.7, 15], size = [24.6, "
                    "10.6], material = 'steel' }"),
              heard("{ at = [30, 15], size = [50, 10.6], material = 'steel' }"));
}

// A film that is thin beside the wave is a spring between the two halves.
TEST_P(TrueShape, film_of_water_in_steel_passes_what_its_thickness_lets_through) {
    constexpr double frequency = 150, steel = 7850 * 5900.0, water = 1000 * 1480.0 * 1480;
    const auto passed = [&](const std::string& film) {
        return record_channels(start(in_elastic(R"(
            duration = 0.07
            grid = { size = [800, 50], spacing = 1 }
            edges.run_out = [0, 0]
            medium = { vp = 5900, vs = 3230, density = 7850 }
            source = { from = [0, 30], to = [800, 30], wavelet = "sine", frequency = 150 }
            receiver = { name = "r", at = [400, 47] }
            )" + film)))["r.vz"]
            .between(0.055, 0.07)
            .largest();
    };
    const double whole = passed("");
    for (const auto& [top, thickness] : {std::pair{40.3, 0.05}, {40.9, 0.2}, {40.55, 0.9}}) {
        const double share =
            passed(fmt::format("shape = {{ kind = 'layer', top = {}, bottom = {}, vp = 1480, vs = 0, density = 1000 }}",
                               top, top + thickness)) /
            whole;
        const double exact = 1 / std::hypot(1, pi * frequency * steel * thickness / water);
        expect_close(fmt::format("through {} of a cell", thickness), share, exact, 0.1 * exact);
    }
}

TEST_P(TrueShape, layer_of_air_stops_sound_wherever_it_lies) {
    constexpr std::string_view sea = R"(
        physics = "acoustic"
        duration = 1.3
        grid = { size = [100, 600], spacing = 10 }
        medium = { vp = 1500, density = 1000 }
        source = { from = [0, 50], to = [100, 50], frequency = 3 }
        receiver = { name = "r", at = [50, 500] }
        )";
    const double whole = run(sea)["r"].largest();
    for (const double top : {300, 302, 305, 309}) {
        const std::string air =
            fmt::format("shape = {{ kind = 'layer', top = {}, bottom = {}, vp = 340, density = 1.2 }}", top, top + 10);
        expect_close(fmt::format("percent through a layer at {} m", top),
                     100 * run(std::string(sea) + air)["r"].largest() / whole, 0.2, 0.1);
    }
}

// What a straight surface adds to a wave is that of the source's image. `sign` is -1 where it inverts.
double misfit_to_image(const std::string& physics, const std::string& shape, double degrees, double thickness,
                       double sign, Backend backend) {
    const Frame surface{{500, 401.7}, degrees};
    const Point source = surface.at(-200, -100), receiver = surface.at(-150, -150), image = surface.at(-200, 100);
    Simulation simulation(
        scene_of(in_physics(physics, R"(
        duration = 0.5
        grid = { size = [1000, 800], spacing = 5 }
        source = { frequency = 8, delay = 0.15, amplitude = 1 }
        receiver.name = "r"
        )" + shape),
                 {with("source.0.at", source), with("receiver.r.at", receiver), with("shape.0.angle", degrees),
                  with("shape.0.at", surface.at(0, thickness / 2)), with("shape.0.size", Point{5000, thickness})}),
        backend);
    Trace echo = record(simulation)["r"];
    const Signal direct = cylindrical_wave(ricker(8, 0.15), 1000, (receiver - source).length());
    for (std::size_t i = 0; i < echo.values.size(); ++i)
        echo.values[i] = sign * (echo.values[i] - direct(echo.time(i)));
    return echo.misfit(cylindrical_wave(ricker(8, 0.15), 1000, (receiver - image).length()));
}

TEST_P(TrueShape, wall_and_air_reflect_from_where_they_are_at_any_angle) {
    for (const double degrees : {0, 7, 30}) {
        expect_below(fmt::format("wall at {}°", degrees),
                     misfit_to_image("ripple", "shape.wall = true", degrees, 2000, 1, GetParam()), 0.02);
        expect_below(fmt::format("wall of 0.2 cells at {}°", degrees),
                     misfit_to_image("ripple", "shape.wall = true", degrees, 1, 1, GetParam()), 0.08);
        expect_below(fmt::format("air at {}°", degrees),
                     misfit_to_image("acoustic", "shape = { vp = 340, density = 1.2 }", degrees, 2000, -1, GetParam()),
                     0.03);
    }
}

TEST_P(TrueShape, source_that_glides_along_a_wall_is_not_heard_behind_it) {
    Recording traces = run(R"(
        physics = "ripple"
        duration = 0.5
        grid = { size = [0.1, 0.1], spacing = 0.001 }
        shape = { at = [0.051, 0.05], size = [0.002, 1], wall = true }
        source = { at = [0.049, 0.04], wavelet = "sine", frequency = 10, velocity = [0, 0.02] }
        receiver = [{ name = "front", at = [0.02, 0.05] }, { name = "behind", at = [0.0525, 0.05] }])");
    EXPECT_GT(traces["front"].largest(), 0);
    EXPECT_EQ(traces["behind"].largest(), 0);
}

// Short steps leave the absorber without the damping that long ones bring with them.
TEST_P(TrueShape, surfaces_do_not_grow_in_the_absorber_with_short_steps) {
    for (const char* shape : {"top = 6", "top = 6.3", "top = 6.8", "top = 6.3, bottom = 7.6"}) {
        for (const char* above : {"air", "water"}) {
            Simulation simulation = start(in_elastic(fmt::format(R"(
                time_step = 2e-5
                grid = {{ size = [12, 16], spacing = 1 }}
                medium.material = "{}"
                shape = {{ kind = "layer", {}, material = "steel" }})",
                                                                 above, shape)));
            stir(simulation);
            simulation.advance(20'000);
            EXPECT_LT(simulation.solver().largest(wavefield), 10) << shape << " under " << above;
        }
    }
}

// A wave that runs along steel moves the water beside it much as it does a few cells further out.
TEST_P(TrueShape, pictures_show_no_bright_rim_in_the_water_beside_a_solid) {
    Simulation simulation = start(R"(
        physics = "elastic"
        grid = { size = ["30 mm", "10 mm"], spacing = "0.1 mm" }
        medium.material = "water"
        view.show = "peak"
        shape = { kind = "layer", top = "6.08 mm", material = "steel" }
        source = { kind = "explosion", at = ["2 mm", "5.5 mm"], frequency = "0.4 MHz" })");
    simulation.advance(std::llround(11e-6 / simulation.time_step()));
    using enum Observable::Kind;
    for (const Observable observable : {Observable{field, Elastic::vx}, {derived, Elastic::speed}, {map}}) {
        const std::vector<float> values = simulation.read(observable);
        const auto highest_in_row = [&](std::ptrdiff_t z) {
            return std::ranges::max(std::span(values).subspan(z * 300 + 80, 200));
        };
        expect_close("beside the steel over further out", highest_in_row(59) / highest_in_row(57), 1, 0.1);
    }
}

}  // namespace
}  // namespace wt::test::true_shape_test
