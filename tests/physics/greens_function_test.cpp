// Sources in a uniform medium against closed forms, with no fitted scale.
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::greens_function_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(GreensFunction);

constexpr std::string_view earth = R"(
    physics = "acoustic"
    duration = 0.4
    grid.size = [600, 400]
    medium = { vp = 2000, density = 1 }
    source = { frequency = 20, delay = 0.075, amplitude = 1 }
    receiver.name = "r")";

TEST_P(GreensFunction, pulse_in_a_uniform_earth_matches_the_greens_function) {
    for (const double spacing : {5.0, 10.0}) {
        const Point node = Point{100, 200} + Point{spacing, spacing} * 0.5;
        const Trace trace = run(earth, {"time_step=0.5 ms", with("grid.spacing", spacing), with("source.0.at", node),
                                        with("receiver.r.at", node + Point{300, 0})})["r"];
        expect_below(fmt::format("misfit at {} m", spacing),
                     trace.misfit(cylindrical_wave(ricker(20, 0.075), 2000, 300)), 0.03);
    }
}

TEST_P(GreensFunction, so_does_a_pulse_between_nodes_at_the_derived_time_step) {
    for (const double spacing : {5.0, 10.0}) {
        for (const Point source : {Point{100, 100}, Point{103.7, 91.2}}) {
            const Trace trace = run(earth, {with("grid.spacing", spacing), with("source.0.at", source),
                                            with("receiver.r.at", source + Point{240, 180})})["r"];
            expect_below(fmt::format("misfit at {} m from {}", spacing, format_place(source)),
                         trace.misfit(cylindrical_wave(ricker(20, 0.075), 2000, 300)), 0.03);
        }
    }
}

TEST_P(GreensFunction, pulse_in_a_ripple_tank_matches_the_greens_function) {
    // A wavelength is 8 mm at the pulse's highest frequency, and 20 mm at its peak.
    for (const int cells_per_wavelength : {20, 32}) {
        const Trace trace = run(R"(
            physics = "ripple"
            duration = 0.7
            grid.size = [0.1, 0.04]
            medium.speed = 0.2
            source = { at = [0.02, 0.02], frequency = 10, delay = 0.15, amplitude = 1 }
            receiver = { name = "r", at = [0.08, 0.02] })",
                                {with("grid.spacing", 0.008 / cells_per_wavelength)})["r"];
        expect_below(fmt::format("misfit at {} cells per wavelength", cells_per_wavelength),
                     trace.misfit(cylindrical_wave(ricker(10, 0.15), 0.2, 0.06)), 0.05);
    }
}

TEST_P(GreensFunction, pulse_matches_the_published_full_space_seismogram) {
    const auto path = reference_data("seismograms/acoustic_fullspace_2d.csv");
    if (path.empty()) GTEST_SKIP() << "WAVETANK_DATA does not name the reference data";
    const Table table = read_table(path);
    const std::vector<double>& times = table["t_s"];
    const Trace published{0.1 + times[0], (times.back() - times[0]) / static_cast<double>(table.rows() - 1),
                          table["p"]};
    const Trace trace = run(R"(
        physics = "acoustic"
        duration = 0.69
        grid = { size = [900, 900], spacing = 10 }
        medium.vp = 3297.849
        source = { at = [200, 200], frequency = 18, delay = 0.1, amplitude = 1 }
        receiver = { name = "r", at = [700, 700] })")["r"];
    expect_below("misfit", trace.misfit(published), 0.03);
}

TEST_P(GreensFunction, amplitudes_do_not_depend_on_the_grid) {
    const auto change_with_detail = [](const std::string& scene) {
        return run(scene, {"grid.detail=2"})["r"].peak().value / run(scene)["r"].peak().value;
    };
    const std::string tank =
        "duration = 0.4\ngrid = { size = [300, 200], spacing = 2 }\n"
        "receiver = { name = 'r', at = [250, 100] }\n";
    for (const std::string_view physics : both_physics) {
        expect_close(fmt::format("{} point", physics),
                     change_with_detail(in_physics(physics, tank + "source = { at = [80, 70], frequency = 10 }")), 1,
                     0.01);
        expect_close(fmt::format("{} line", physics),
                     change_with_detail(in_physics(physics, tank + "source = { from = [80, 70], to = [90, 120], "
                                                                   "frequency = 10 }")),
                     1, 0.01);
    }
    expect_close("drop", change_with_detail(in_physics("ripple", tank + "source = { kind = 'drop', radius = 30 }")), 1,
                 0.01);
}

TEST_P(GreensFunction, line_across_the_model_makes_a_clean_plane_wave) {
    for (const std::string_view physics : both_physics) {
        double worst = 0;
        for (const auto& [name, trace] : run(in_physics(physics, R"(
            duration = 0.8
            grid = { size = [400, 200], spacing = 2 }
            source = { from = [50, 0], to = [50, 200], frequency = 10, delay = 0.15, amplitude = 1 }
            receiver = { from = [250, 0], to = [250, 200], count = 9 })")))
            worst = std::max(worst, trace.misfit(plane_wave(10, 0.15, 1000, 200)));
        expect_below(fmt::format("{} misfit along the front", physics), worst, 0.02);
    }
}

}  // namespace
}  // namespace wt::test::greens_function_test
