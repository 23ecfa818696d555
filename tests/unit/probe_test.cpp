// Laying a probe on a part, and what a gate makes of its trace.
#include "engine/physics/elastic/probe.hpp"
#include "engine/scene/toml.hpp"
#include "tests/support/echoes.hpp"

namespace wt::test::probe_test {
namespace {

// A plate 10 mm thick, with 4 mm of air above it and an absorbing edge below.
constexpr std::string_view bench = R"(
    physics = "elastic"
    duration = "4 µs"
    grid = { size = ["30 mm", "14 mm"], spacing = "0.2 mm" }
    medium.material = "air"
    shape = { name = "plate", kind = "layer", top = "4 mm", material = "steel" }
    source = { name = "p", kind = "contact", at = ["15 mm", "4 mm"], frequency = "1 MHz" }
)";

Probe probe_with(const Settings& settings) { return probes_of(Model(scene_of(bench, settings))).at(0); }

void expect_silent(const Settings& settings, std::initializer_list<std::string_view> cause) {
    Simulation simulation(scene_of(bench, settings), Backend::cpu);
    const std::string warnings = fmt::format("{}", fmt::join(simulation.warnings(), "\n"));
    EXPECT_TRUE(mentions(warnings, {"probe \"p\""}));
    EXPECT_TRUE(mentions(warnings, cause));
    EXPECT_FALSE(probes_of(simulation).at(0).is_coupled()) << warnings;
    EXPECT_EQ(record(simulation)["p.echo"].largest(), 0) << warnings;
    EXPECT_EQ(simulation.solver().largest(wavefield), 0) << warnings;
}

TEST(Probe, off_the_part_it_says_so_and_is_silent) {
    expect_silent({"source.p.at=[0.015, 0.001]"}, {"off the part", "3 mm away", "(15 mm, 4 mm)"});
    expect_silent({"source.p.at=[0.015, 0.009]"}, {"off the part", "5 mm away", "(15 mm, 4 mm)"});
    expect_silent({"source.p.at=[0.015, 0.014]"}, {"off the part", "10 mm away"});
    expect_silent({"medium.material=steel", "source.p.at=[0.015, 0]"}, {"no free surface", "edges.top"});
    expect_silent({"source.p.kind=immersion", "source.p.at=[0.015, 0.009]"}, {"out of the fluid"});
    expect_silent({"source.p.kind=immersion", "source.p.at=[0.015, 0.002]"}, {"out of the fluid"});
    expect_silent({"source.p.kind=tofd", "source.p.at=[0.004, 0.004]"}, {"one of the pair"});
    expect_silent({"source.p.kind=angle", "shape.plate.material=water"}, {"shear waves", "fluid"});
}

TEST(Probe, partly_off_the_part_or_with_no_far_side_it_says_so_and_still_works) {
    const Probe overhanging = probe_with({"source.p.at=[0.0005, 0.004]"}),
                lonely = probe_with({"source.p.through=true"});
    EXPECT_TRUE(mentions(overhanging.problem, {"partly off the part"}));
    EXPECT_TRUE(mentions(lonely.problem, {"no far side"}));
    EXPECT_TRUE(overhanging.is_coupled() && lonely.is_coupled() && !lonely.is_pair);
}

TEST(Probe, immersed_only_in_part_it_says_so) {
    const Probe probe = probe_with({"medium.material=water", "source.p.kind=immersion", "source.p.at=[0.015, 0.0035]",
                                    "source.p.angle=60", "source.p.width=7 mm"});
    EXPECT_TRUE(mentions(probe.problem, {"partly out of the fluid"}));
}

TEST(Probe, near_a_surface_it_drops_onto_it) {
    const Probe probe = probe_with({"source.p.at=[0.015, 0.0035]"});
    EXPECT_EQ(probe.problem, "");
    EXPECT_NEAR(probe.sender.centre.z, 4 * mm, 1e-3 * mm);
    const Model model(scene_of(bench));
    EXPECT_EQ(resting_place(model, model.scene().sources().front(), {7 * mm, 11 * mm}), (Point{7 * mm, 4 * mm}));
}

TEST(Probe, put_back_on_the_part_it_works_again) {
    Simulation simulation(scene_of(bench, {"source.p.at=[0.015, 0.001]"}), Backend::cpu),
        fresh(scene_of(bench), Backend::cpu);
    simulation.advance(30);
    simulation.edit({setting(simulation, "source.p.at", Point{15 * mm, 4 * mm})});
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
    simulation.restart();
    EXPECT_TRUE(record(simulation) == record(fresh));
}

TEST(Probe, part_that_appears_under_it_gives_the_same_bits_however_steps_are_grouped) {
    const auto field = [](int group) {
        Simulation simulation(scene_of(bench, {"shape.plate.top=9 mm", "source.p.kind=angle", "source.p.width=20 mm",
                                               "source.p.cycles=2", "source.p.repeat=4 µs"}),
                              Backend::cpu);
        simulation.advance(step_at(2.2 * us, simulation.time_step()));
        simulation.edit({setting(simulation, "shape.plate.top", 4 * mm)});
        for (int step = 0; step < 240; step += group) simulation.advance(group);
        return simulation.read(wavefield);
    };
    EXPECT_TRUE(field(1) == field(240));
}

TEST(Probe, wedge_angles_end_at_the_critical_ones) {
    const auto wedge = [](const char* wave) {
        return degrees(probe_with({"source.p.kind=angle", with("source.p.wave", wave), "source.p.angle=89"})
                           .wedge_angle()
                           .value());
    };
    expect_close("first critical angle", wedge("p"), degrees(std::asin(2730 / steel_p)), 0.05);
    expect_close("second critical angle", wedge("shear"), degrees(std::asin(2730 / steel_s)), 0.05);
    EXPECT_FALSE(probe_with({"source.p.kind=angle", "shape.plate.material=lead"}).wedge_angle());
}

TEST(Probe, gate_folds_a_slanted_beam_at_the_back_wall) {
    const Probe probe =
        probe_with({"source.p.kind=angle", "edges.bottom=free", "source.p.at=[0.005, 0.004]", "duration=20 µs"});
    const double path = 16 * mm * std::numbers::sqrt2;
    const Location there = locate(probe, probe.zero + 2 * path / steel_s).value();
    EXPECT_NEAR(there.path, path, 1e-6);
    EXPECT_NEAR(there.depth, 4 * mm, 1e-6);
    EXPECT_NEAR(there.at.x, 21 * mm, 1e-6);
    EXPECT_FALSE(locate(probe, probe.zero / 2));
}

TEST(Probe, trace_can_be_rectified_or_an_envelope_and_a_gate_reads_its_highest_peak) {
    const auto pulse = [](double time, double peak) { return std::exp(-std::pow((time - peak) / (0.3 * us), 2)); };
    const auto outline = [&](double time) { return 0.5 * pulse(time, 3.003 * us) + pulse(time, 6 * us); };
    Ascan rf{0, 0.01 * us};
    for (int i = 0; i < 900; ++i)
        rf.samples.push_back(static_cast<float>(outline(rf.time_of(i)) * std::sin(0.1 * pi * i)));
    const Ascan rectified = rf.as(Echo::rectified), envelope = rf.as(Echo::envelope);
    for (int i = 0; i < 900; ++i) {
        ASSERT_EQ(rectified.samples[i], std::abs(rf.samples[i]));
        ASSERT_NEAR(envelope.samples[i], outline(rf.time_of(i)), 1e-3);
    }
    const Probe probe = probe_with({});
    EXPECT_NEAR(read_gate(probe, envelope, {2 * us, 8 * us}).value().time, 6 * us, 0.001 * us);
    EXPECT_NEAR(read_gate(probe, envelope, {2 * us, 5.9 * us}).value().time, 3.003 * us, 0.001 * us);
    EXPECT_FALSE(read_gate(probe, envelope, {10 * us, 12 * us}));
}

TEST(Probe, bad_one_is_refused) {
    EXPECT_TRUE(mentions(refusal_of(bench, {"source.p.width=10"}), {"10 m wide", "metres"}));
    EXPECT_TRUE(mentions(refusal_of(bench, {"source.p.kind=array", "source.p.pitch=0.6"}), {"9.6 m wide"}));
    EXPECT_TRUE(mentions(refusal_of(bench, {"source.p.kind=angle", "source.p.angle=95"}), {"-89° to 89°"}));
    EXPECT_TRUE(mentions(refusal_of(bench, {"source.p.pitch=0.001"}), {"no meaning"}));
}

}  // namespace
}  // namespace wt::test::probe_test
