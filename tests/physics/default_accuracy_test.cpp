// Scenes that say as little as they can, over long distances and at any scale.
#include "engine/model/library.hpp"
#include "engine/scene/toml.hpp"
#include "engine/sim/map_rule.hpp"
#include "kernels/equations/acoustic.hpp"
#include "tests/support/elastic.hpp"
#include "tests/support/quake.hpp"

namespace wt::test::default_accuracy_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Defaults);

// Of the first source.
Signal wavelet_of(const Scene& scene) {
    const double frequency = scene.sources()[0][key::source::frequency],
                 amplitude = scene.sources()[0][key::source::amplitude];
    return [amplitude, pulse = ricker(frequency, 1.2 / frequency)](double time) { return amplitude * pulse(time); };
}

// The frequency at which the scene has just enough cells.
std::string highest_without_warning(const Simulation& simulation) {
    return with("source.0.frequency", simulation.highest_carried() / 2.5);
}

TEST_P(Defaults, bare_ripple_matches_the_closed_form_across_the_tank) {
    constexpr std::string_view tank = R"(
        physics = "ripple"
        duration = 2.3
        grid.size = [0.4, 0.2]
        source.at = [0.025, 0.1]
        receiver = { name = "r", at = [0.375, 0.1] })";
    for (const auto& [settings, bound] :
         {std::pair{Settings{}, 0.03}, {{highest_without_warning(start(tank))}, 0.06}}) {
        Simulation simulation = start(tank, settings);
        EXPECT_EQ(simulation.warnings(), Texts{});
        expect_below("misfit",
                     record(simulation)["r"].misfit(cylindrical_wave(wavelet_of(simulation.start()), 0.2, 0.35)),
                     bound);
    }
}

// Across a force, rho u is G_s and the radial slope, over r, of the potential in elastic_source_test.cpp.
Signal shear_wave(const Scene& scene, double vp, double vs, double density, double distance) {
    const double frequency = scene.sources()[0][key::source::frequency],
                 amplitude = scene.sources()[0][key::source::amplitude];
    const Signal wavelet = wavelet_of(scene);
    const Signal rate = [=](double time) { return (wavelet(time + 1e-6) - wavelet(time - 1e-6)) / 2e-6; };
    const Signal integral = [=](double time) {
        return amplitude * (time - 1.2 / frequency) * std::exp(-std::pow(pi * (frequency * time - 1.2), 2));
    };
    return [=](double time) {
        const auto potential = [&](double r) {
            return vp * vp * cylindrical_wave(integral, vp, r)(time) -
                   vs * vs * cylindrical_wave(integral, vs, r)(time);
        };
        return (cylindrical_wave(rate, vs, distance)(time) +
                (potential(distance + 0.5) - potential(distance - 0.5)) / distance) /
               density;
    };
}

TEST_P(Defaults, bare_elastic_matches_the_closed_form_across_the_model) {
    const std::string rock =
        in_elastic("duration = 2.6\nsource.at = [250, 1000]\nreceiver = { name = 'r', at = [3750, 1000] }");
    for (const auto& [settings, bound] :
         {std::pair{Settings{}, 0.03}, {{highest_without_warning(start(rock))}, 0.06}}) {
        Simulation simulation = start(rock, settings);
        EXPECT_EQ(simulation.warnings(), Texts{});
        const Signal exact = shear_wave(simulation.start(), 3000, 3000 / std::sqrt(3.0), 2500, 3500);
        expect_below("misfit", record(simulation)["r.vz"].misfit(exact), bound);
    }
}

TEST_P(Defaults, pulse_keeps_its_shape_for_a_hundred_wavelengths) {
    Simulation simulation = start(R"(
        physics = "acoustic"
        duration = 12.6
        grid = { size = [24500, 400], spacing = 12.5 }
        source = { at = [200, 25], frequency = 8 }
        receiver = [{ name = "r4", at = [4200, 25] }, { name = "r12", at = [12200, 25] }, { name = "r24", at = [24200, 25] }])");
    Recording traces = record(simulation);
    for (const int kilometres : {4, 12, 24}) {
        const Trace trace = traces[fmt::format("r{}", kilometres)].around(kilometres / 2.0 + 0.2, 0.3);
        expect_below(fmt::format("misfit at {} km", kilometres),
                     trace.misfit(cylindrical_wave(wavelet_of(simulation.start()), 2000, 1e3 * kilometres)), 0.03);
    }
}

TEST_P(Defaults, shear_echo_reads_the_thickness_of_a_block) {
    const Trace trace = record_channels(start(in_elastic(R"(
        duration = "66 us"
        grid = { size = ["1 mm", "100 mm"], spacing = "0.1 mm" }
        edges = { top = "free", bottom = "free", run_out = [0, 0] }
        medium.material = "steel"
        source = { from = [0, 0], to = ["1 mm", 0], direction = [1, 0], wavelet = "burst", cycles = 4, frequency = "2 MHz" }
        receiver = { name = "r", at = ["0.5 mm", 0] })")))["r.vx"];
    expect_close("mm", (trace.between(58e-6, 66e-6).arrival() - 1e-6) * 3230 / 2 * 1e3, 100, 0.3);
}

TEST_P(Defaults, frequency_suits_the_slowest_material) {
    const std::string block = in_elastic(R"(
        duration = "20 us"
        grid = { size = ["10 mm", "20 mm"], spacing = "0.1 mm" }
        medium.material = "steel"
        shape = { kind = "layer", top = "5 mm", material = "perspex" }
        source = { at = ["5 mm", "2 mm"], direction = [1, 0] }
        receiver = { name = "r", at = ["7 mm", "18 mm"] })");
    Simulation simulation = start(block);
    EXPECT_EQ(simulation.warnings(), Texts{});
    const Trace fine =
        run(block,
            {"grid.detail=2", with("source.0.frequency", number_at(simulation.start(), "source.0.frequency"))})["r.vx"];
    expect_below("misfit to finer cells", record(simulation)["r.vx"].misfit(fine), 0.03);
}

TEST_P(Defaults, maps_of_the_faintest_waves_do_not_underflow) {
    constexpr std::string_view microwaves = R"(
        physics = "ripple"
        duration = 3e-9
        grid = { size = [0.12, 0.02], spacing = 0.001 }
        medium.speed = 3e8
        view.show = "intensity"
        source = { from = [0.02, 0], to = [0.02, 0.02], wavelet = "sine", frequency = 1e10 }
        receiver = { name = "r", at = [0.1, 0.01] })";
    for (const Settings& settings : {Settings{}, {"source.0.amplitude=1"}, {"source.0.amplitude=1e-9"}}) {
        Simulation simulation = start(microwaves, settings);
        const double amplitude = record(simulation)["r"].between(2.5e-9, 3e-9).largest();
        expect_close("root of the intensity over the amplitude",
                     simulation.read(root_of_map())[10 * 120 + 100] / amplitude, std::sqrt(0.5), 0.015);
        if (settings.empty()) expect_close("amplitude", amplitude, 0.027, 0.002);
    }
}

TEST(Amplitude, is_1_in_a_scene_of_format_1_and_stays_so_when_that_is_saved) {
    const std::string earth = "physics = 'acoustic'\nsource = {}";
    const auto amplitude = [](const std::string& text) { return number_at(scene_of(text), "source.0.amplitude"); };
    EXPECT_EQ(amplitude(earth), 1e12);
    EXPECT_EQ(amplitude("format = 1\n" + earth), 1);
    EXPECT_EQ(amplitude(scene_to_toml(scene_of("format = 1\n" + earth))), 1);
}

TEST(Order, falls_to_2_for_a_given_step_that_is_stable_only_there) {
    const auto order_with = [](const char* step) {
        return Simulation(
                   scene_of("physics = 'ripple'\ngrid = { size = [30, 30], spacing = 1 }\nmedium.speed = 1", {step}),
                   Backend::cpu)
            .grid()
            .order;
    };
    EXPECT_EQ(order_with("time_step=0.5"), 4);
    EXPECT_EQ(order_with("time_step=0.7"), 2);
}

TEST_P(Defaults, rock_with_delta_above_epsilon_has_its_true_speed) {
    Recording traces = run(R"(
        physics = "acoustic"
        duration = 0.5
        grid = { size = [1400, 1900], spacing = 12.5 }
        medium = { vp = 4529, epsilon = 0.034, delta = 0.211 }
        source = { at = [200, 200], frequency = 25 }
        receiver = [{ name = "slanted", at = [1200, 1700] }, { name = "down", at = [200, 1700] }])");
    // By Christoffel's equation for this mudshale, whose vs is 2703 m/s (Thomsen 1986).
    expect_close("ms at 34°", 1e3 * (traces["slanted"].arrival() - 0.048), 383, 2);
    expect_close("ms straight down", 1e3 * (traces["down"].arrival() - 0.048), 1500 / 4.529, 2);
}

TEST_P(Defaults, source_disc_leaves_the_p_wave_alone) {
    constexpr std::string_view shale = R"(
        physics = "acoustic"
        duration = 0.36
        grid = { size = [1100, 1100], spacing = 10 }
        medium = { vp = 3000, epsilon = 0.25 }
        source = { at = [200, 200], frequency = 25 }
        receiver = [{ name = "across", at = [900, 200] }, { name = "slanted", at = [700, 700] }, { name = "down", at = [200, 900] }])";
    const Recording plain = run(shale, {"medium.disc=false"});
    for (const auto& [name, trace] : run(shale)) expect_below(name, trace.misfit(plain.at(name)), 0.025);
}

// A short run takes long steps, and a filter that acts every so many of them may ring.
TEST_P(Defaults, nor_does_it_add_waves_of_its_own) {
    constexpr std::string_view shale = R"(
        physics = "acoustic"
        duration = 0.33
        grid = { size = [800, 800], spacing = 8 }
        medium = { vp = 2000, epsilon = 0.2, delta = 0.1 }
        source = { at = [200, 200], frequency = 15 }
        receiver = { name = "r", at = [500, 500] })";
    for (const char* step : {"time_step=1.6 ms", "time_step=1.2 ms", "time_step=0.6 ms"})
        expect_below(step, run(shale, {step})["r"].misfit(run(shale, {step, "medium.disc=false"})["r"]), 0.005);
}

TEST_P(Defaults, ends_of_a_plate_are_not_heard) {
    const std::string plate = in_elastic(R"(
        duration = "60 us"
        time_step = "6.25 ns"
        grid = { size = ["40 mm", "2 mm"], spacing = "0.1 mm" }
        edges = { top = "free", bottom = "free" }
        medium.material = "aluminium"
        source = { at = ["10 mm", 0], direction = [1, 1], wavelet = "burst", cycles = 3 }
        receiver = { name = "r", at = ["30 mm", 0] })");
    for (const double frequency : {0.1e6, 0.5e6, 1e6, 1.5e6}) {
        const std::string tone = with("source.0.frequency", frequency);
        const Trace endless = run(plate, {tone, "grid.size=[0.4, 0.002]", "edges.run_out=[0, 0]",
                                          "source.0.at=[0.19, 0]", "receiver.r.at=[0.21, 0]"})["r.vz"];
        expect_below(fmt::format("echo at {} MHz", frequency / 1e6),
                     run(plate, {tone})["r.vz"].largest_difference(endless) / endless.largest(), 0.015);
    }
}

TEST_P(Defaults, plane_wave_between_two_absorbers_keeps_its_height) {
    Recording traces = run(in_elastic(R"(
        duration = "27 us"
        grid = { size = ["20 mm", "25 mm"], spacing = "0.125 mm" }
        edges = { top = "free", bottom = "free" }
        medium.material = "steel"
        source = { from = [0, 0], to = ["20 mm", 0], wavelet = "burst", cycles = 4, frequency = "2 MHz" }
        receiver = [{ name = "mid", at = ["10 mm", "12.5 mm"] }, { name = "side", at = ["2 mm", "12.5 mm"] }])"));
    const auto height = [&](const char* name, int pass) {
        return traces[name].around(1e-6 + (pass + 0.5) * 0.025 / 5900, 1.5e-6).largest();
    };
    for (const char* name : {"mid.vz", "side.vz"}) {
        for (int pass = 1; pass < 6; ++pass)
            expect_close(fmt::format("{}, pass {}", name, pass), height(name, pass) / height("mid.vz", 0), 1, 0.03);
    }
}

TEST_P(Defaults, edges_of_a_sea_are_not_heard) {
    constexpr std::string_view sea = R"(
        physics = "tsunami"
        duration = "4 h"
        time_step = 30
        grid = { region = [0, 20, -4, 4], spacing = 0.125 }
        medium.elevation = -4000
        source = { kind = "hump", at = [3, 0], radius = "100 km" }
        receiver = [{ name = "mid", at = [10, 0] }, { name = "edge", at = [15, 3] }, { name = "far", at = [18, 0] }])";
    const Recording wide = run(sea, {"grid.region=[-14, 34, -18, 18]"});
    for (const auto& [name, trace] : run(sea))
        expect_below(name, trace.largest_difference(wide.at(name)) / wide.at(name).largest(), 0.01);
}

TEST_P(Defaults, sediment_at_the_side_of_a_block_is_not_heard) {
    const std::string block = in_rock(R"(
        duration = 14
        grid = { size = [8000, 8000, 3000], spacing = 200 }
        shape = { kind = "layer", bottom = 600, vp = 2000, vs = 800, density = 2000 }
        source = { at = [3000, 4000, 1000], strike = 30, dip = 60, rake = 70, frequency = 0.38 }
        receiver = { name = "r", at = [6000, 5000, 0] })");
    const Recording wide = run(block, {"grid.size=[24000, 24000, 9000]", "source.0.at=[11000, 12000, 1000]",
                                       "receiver.r.at=[14000, 13000, 0]"});
    for (const auto& [name, trace] : run(block))
        expect_below(name, trace.largest_difference(wide.at(name)) / wide.at(name).largest(), 0.015);
}

TEST_P(Defaults, shot_at_the_top_of_a_gradient_has_the_same_trace_on_finer_cells) {
    constexpr std::string_view earth = R"(
        physics = "acoustic"
        duration = 0.9
        grid = { size = [1200, 320], spacing = 8 }
        medium = { vp = 1600, gradient = 1.3 }
        source = { at = [50, 10], frequency = 18 }
        receiver = { name = "r", at = [1150, 10] })";
    expect_below("misfit", run(earth)["r"].misfit(run(earth, {"grid.detail=3"})["r"]), 0.03);
}

TEST_P(Defaults, dipper_that_outruns_its_waves_has_the_same_front_on_finer_cells) {
    constexpr std::string_view tank = R"(
        physics = "ripple"
        duration = 0.6
        grid = { size = [0.2, 0.1], spacing = 0.001 }
        source = { at = [0.01, 0.03], wavelet = "sine", frequency = 6, velocity = [0.3, 0] }
        receiver = { name = "r", at = [0.12, 0.07] })";
    expect_below("misfit", run(tank)["r"].misfit(run(tank, {"grid.detail=2"})["r"]), 0.05);
}

// What a radial low-pass filter takes out of a picture at one cell. `shortest` is its cut-off, in cells.
class ShortWaves {
public:
    explicit ShortWaves(double shortest) {
        for (int i = 0; i < side * side; ++i) {
            const double distance = std::max(std::hypot(i % side - radius, i / side - radius), 1e-9),
                         phase = 2 * pi * distance / shortest;
            const double window = distance < radius ? std::pow(std::cos(pi / 2 * distance / radius), 2) : 0;
            total_ += weights_.emplace_back(window * std::cyl_bessel_j(1, phase) / phase);
        }
    }

    double at(const std::vector<double>& picture, int width, int x, int z) const {
        double smooth = 0;
        for (int i = 0; i < side * side; ++i)
            smooth += weights_[i] * picture[(z + i / side - radius) * width + x + i % side - radius];
        return picture[z * width + x] - smooth / total_;
    }

    static constexpr int radius = 12, side = 2 * radius + 1;

private:
    std::vector<double> weights_;
    double total_ = 0;
};

TEST_P(Defaults, salt_dome_leaves_no_stripes_in_the_sediments) {
    Simulation simulation(built_in_scene("salt-dome"), GetParam());
    simulation.advance(step_at(1.08, simulation.time_step()));
    const Grid& grid = simulation.grid();
    const std::vector<double> pressure = values_of(simulation),
                              epsilon = values_of(simulation, {Observable::Kind::property, Acoustic::epsilon});
    // Only the sea and the salt are isotropic. The pressure has a true step at both, so two cells beside them are left.
    const auto is_in_sediment = [&](int x, int z) {
        for (int i = 0; i < 25; ++i) {
            if (epsilon[(z + i / 5 - 2) * grid.nx() + x + i % 5 - 2] < 0.17) return false;
        }
        return true;
    };
    const ShortWaves stripes(26 / grid.spacing);
    const Rect cells = grid.cells().grown(-ShortWaves::radius);
    double worst = 0;
    for (int z = cells.z0; z < cells.z1; ++z) {
        for (int x = cells.x0; x < cells.x1; ++x) {
            if (is_in_sediment(x, z)) worst = std::max(worst, std::abs(stripes.at(pressure, grid.nx(), x, z)));
        }
    }
    expect_below("share of the peak", worst / simulation.solver().largest(wavefield), 0.01);
}

TEST_P(Defaults, low_q_decays_in_rock_whose_speeds_are_close) {
    const Trace trace = run(R"(
        physics = "quake"
        duration = 40
        grid = { size = [1200, 1200, 1000], spacing = 100 }
        medium = { vp = 1732, vs = 1400, density = 2200, qs = 10 }
        source = { kind = "explosion", at = [600, 600, 500], frequency = 0.8, moment = 1e16 }
        receiver = { name = "a", at = [1000, 600, 0] })")["a.up"];
    expect_below("last over first", trace.between(30, 40).largest() / trace.between(0, 10).largest(), 0.01);
}

TEST_P(Defaults, field_that_grows_with_nothing_to_drive_it_stops_the_run) {
    Simulation simulation = start(
        in_physics("ripple", "grid = { size = [200, 200], spacing = 5 }\nsource = { frequency = 10, amplitude = 1 }"));
    for (int i = 0; i < 4; ++i) simulation.advance(600);
    EXPECT_EQ(simulation.runaway(), std::nullopt);
    simulation.solver().write(0, sampled(simulation.grid(), [](Point at) { return 1e9 * std::sin(at.x); }));
    simulation.advance(600);
    EXPECT_TRUE(mentions(simulation.runaway().value_or(""), {"nothing to drive it"}));
    EXPECT_EQ(simulation.warnings().front(), simulation.runaway());
}

}  // namespace
}  // namespace wt::test::default_accuracy_test
