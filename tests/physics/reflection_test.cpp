// Plane waves in a narrow channel: what edges, contrasts and damping do to them.
#include "tests/support/lab.hpp"

namespace wt::test::reflection_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Reflection);

// The pulse passes the receiver at 0.25 s, on its way down.
constexpr std::string_view channel = R"(
    duration = 1.2
    grid = { size = [16, 600], spacing = 2 }
    edges = { left = "rigid", right = "rigid" }
    source = { from = [0, 100], to = [16, 100], frequency = 10, delay = 0.15 }
    receiver = [{ name = "r", at = [8, 200] }, { name = "far", at = [8, 500] }]
)";

struct Echo {
    double coefficient, lag;
};

Echo echo_in(const Trace& trace, double expected_lag) {
    const Trace incident = trace.around(0.25, 0.15), echo = trace.around(0.25 + expected_lag, 0.15);
    const double lag = echo.arrival() - incident.arrival();
    double product = 0, square = 0;
    for (std::size_t i = 0; i < incident.values.size(); ++i) {
        product += incident.values[i] * echo(incident.time(i) + lag);
        square += incident.values[i] * incident.values[i];
    }
    return {product / square, lag};
}

// Turns the channel so that the pulse runs toward one side.
Settings facing(const std::string& side, const std::string& edge) {
    const bool upright = side == "top" || side == "bottom", backward = side == "top" || side == "left";
    const auto place = [&](double across, double along) {
        if (backward) along = 600 - along;
        return upright ? Point{across, along} : Point{along, across};
    };
    const std::string ends = upright ? "absorbing" : "rigid", walls = upright ? "rigid" : "absorbing";
    return {with("grid.size", upright ? Point{16, 600} : Point{600, 16}),
            with("edges.top", ends),
            with("edges.bottom", ends),
            with("edges.left", walls),
            with("edges.right", walls),
            with("edges." + side, edge),
            with("source.0.from", place(0, 100)),
            with("source.0.to", place(16, 100)),
            with("receiver.r.at", place(8, 200)),
            with("receiver.far.at", place(8, 500))};
}

TEST_P(Reflection, free_edges_invert_and_rigid_edges_do_not_on_all_four_sides) {
    for (const std::string_view physics : both_physics) {
        for (const auto& [edge, sign] : {std::pair{"free", -1}, {"rigid", 1}}) {
            for (const char* side : {"top", "bottom", "left", "right"}) {
                const Echo echo = echo_in(run(in_physics(physics, channel), facing(side, edge))["r"], 0.8);
                expect_close(fmt::format("{} {} {}", physics, edge, side), echo.coefficient, sign, 0.01);
                // Half a cell too near or too far would be 2 ms.
                EXPECT_NEAR(echo.lag, 0.8, 0.0015) << physics << ' ' << edge << ' ' << side;
            }
        }
    }
}

TEST_P(Reflection, contrast_in_density_or_speed_reflects_as_the_impedances_say) {
    for (const auto& [speed, density] :
         {std::pair{1000.0, 2500.0}, {1000.0, 400.0}, {1750.0, 1000.0}, {2000.0, 500.0}}) {
        const Trace trace = run(in_physics("acoustic", channel) + "shape = { kind = 'layer', top = 400 }",
                                {with("shape.0.vp", speed), with("shape.0.density", density)})["r"];
        const double ratio = speed * density / 1e6, expected = (ratio - 1) / (ratio + 1);
        const auto lobe = [&](double centre) { return trace(centre + 1 / (10 * pi * std::numbers::sqrt2)); };
        expect_close(fmt::format("{} m/s, {} kg/m3", speed, density), lobe(0.65) / lobe(0.25), expected, 0.005);
    }
}

TEST_P(Reflection, boundary_lies_where_the_scene_puts_it_even_inside_a_cell) {
    for (const std::string_view physics : both_physics) {
        const std::string scene = in_physics(physics, channel) + "shape.kind = 'layer'";
        const std::string faster = with("shape.0." + speed_key(physics), 1300);
        for (const double top : {400.0, 400.5, 401.0, 401.5}) {
            const Echo echo = echo_in(run(scene, {faster, with("shape.0.top", top)})["r"], 0.4);
            expect_close(fmt::format("{} depth of {} m, in cells of 2 m", physics, top), 200 + 1000 * echo.lag / 2, top,
                         0.5);
        }
    }
}

TEST_P(Reflection, wall_reflects_upright_from_its_face) {
    const Echo echo =
        echo_in(run(in_physics("ripple", channel) + "shape = { kind = 'layer', top = 400, wall = true }")["r"], 0.4);
    expect_close("coefficient", echo.coefficient, 1, 0.01);
    EXPECT_NEAR(echo.lag, 0.4, 0.001);
}

TEST_P(Reflection, damping_takes_half_its_rate_from_the_amplitude) {
    for (const std::string_view physics : both_physics) {
        Recording traces = run(in_physics(physics, channel),
                               {"medium.damping=5", "source.0.wavelet=sine", "source.0.delay=0", "duration=2"});
        const double ratio = traces["far"].between(1.6, 2).largest() / traces["r"].between(1.6, 2).largest();
        expect_close(fmt::format("{} K from the decay over 0.3 s", physics), -2 * std::log(ratio) / 0.3, 5, 0.05);
    }
}

}  // namespace
}  // namespace wt::test::reflection_test
