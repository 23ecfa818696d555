// Each kind of probe on each kind of surface, and the part changing under it.
#include "engine/physics/elastic/probe.hpp"
#include "kernels/equations/elastic.hpp"
#include "tests/support/echoes.hpp"
#include "tests/support/files.hpp"

namespace wt::test::ultrasonic_probe_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(UltrasonicProbe);

// A P wave has 37 cells to a wavelength, at which the scheme carries a pulse 0.3 % slow. The waves from the ends of a
// probe delay its peak by about as much again. Times are held to 1 %.
constexpr double thickness = 12 * mm;
constexpr std::string_view plate = R"(
    physics = "elastic"
    duration = "7 µs"
    grid = { size = ["20 mm", "12 mm"], spacing = "0.08 mm" }
    edges = { top = "free", bottom = "free" }
    medium.material = "steel"
    source = { name = "p", kind = "contact", width = "10 mm", frequency = "2 MHz", cycles = 3, amplitude = 1e6 }
)";

Scene plate_with(const Settings& settings, std::string_view more = "") {
    return scene_of(fmt::format("{}{}", plate, more), settings);
}

void expect_flight(const std::string& what, const Heard& heard, double time) {
    EXPECT_EQ(heard.warnings, std::vector<std::string>{}) << what;
    expect_close("µs " + what, heard.flight(heard.in_gate()) / us, time / us, 0.01 * time / us);
}

// Of the trace itself: the envelope of a short burst stands above its crests.
double height_near(const Heard& heard, double time) {
    return heard.trace().around(time, 1 * us).largest() / heard.probe.full_height;
}

TEST_P(UltrasonicProbe, wide_probe_hears_the_back_wall_at_full_height) {
    const Heard heard(plate_with({"grid.size=[0.05, 0.012]", "source.p.width=46 mm", "source.p.taper=0"}), GetParam());
    expect_close("share of the height", height_near(heard, 2 * thickness / steel_p), 1, 0.06);
}

TEST(ProbeTiming, does_not_depend_on_the_grid) {
    const auto zero_at = [](const char* detail) {
        return probes_of(Model(plate_with({"source.p.kind=angle", "source.p.angle=60", detail}))).at(0).zero;
    };
    expect_close("µs", zero_at("grid.detail=1") / us, zero_at("grid.detail=3") / us, 1e-6);
}

TEST_P(UltrasonicProbe, shear_contact_probe_reads_the_thickness) {
    const Heard heard(plate_with({"source.p.wave=shear", "source.p.frequency=1.1 MHz", "duration=12 µs"}), GetParam());
    expect_flight("there and back", heard, 2 * thickness / steel_s);
    expect_close("mm", heard.in_gate().location.value().depth / mm, 12, 0.12);
}

TEST_P(UltrasonicProbe, every_side_of_a_block_gives_the_same_echo) {
    const Heard top(plate_with({}), GetParam());
    expect_flight("from the top", top, 2 * thickness / steel_p);
    const auto on_side = [](Point at) {
        return Settings{"grid.size=[0.012, 0.02]", "edges.top=absorbing", "edges.bottom=absorbing",
                        "edges.left=free",         "edges.right=free",    with("source.p.at", at)};
    };
    const std::map<std::string, Settings> sides{{"bottom", {"source.p.at=[0.01, 0.012]"}},
                                                {"left", on_side({0, 10 * mm})},
                                                {"right", on_side({12 * mm, 10 * mm})}};
    for (const auto& [side, settings] : sides) {
        const Heard heard(plate_with(settings), GetParam());
        expect_below("difference on the " + side, mismatch(heard.rf.samples, top.rf.samples), 1e-3);
        EXPECT_NEAR(heard.in_gate().location.value().depth, top.in_gate().location.value().depth, 1e-6) << side;
    }
}

TEST_P(UltrasonicProbe, slanted_plate_reads_as_a_level_one) {
    const double level = Heard(plate_with({}), GetParam()).in_gate().amplitude;
    for (const int angle : {10, 30, 45, 160}) {
        const Point at = Point{15 * mm, 15 * mm} + Point{0, -thickness / 2}.turned(radians(angle));
        const Heard heard(
            plate_with({"grid.size=[0.03, 0.03]", "medium.material=air", with("source.p.at", at)},
                       fmt::format("shape = {{ size = [0.026, 0.012], angle = {}, material = 'steel' }}", angle)),
            GetParam());
        const std::string what = fmt::format("at {}°", angle);
        EXPECT_GT(heard.probe.sender.normal.dot(Point{0, 1}.turned(radians(angle))), std::cos(radians(1))) << what;
        // Each stepped face may be half a cell out.
        expect_close("mm " + what, heard.in_gate().location.value().depth / mm, 12, 0.12 + 0.08);
        expect_close("height " + what, heard.in_gate().amplitude / level, 1, 0.1);
    }
}

TEST_P(UltrasonicProbe, round_bar_reads_its_diameter) {
    for (const int angle : {0, 50, 200}) {
        const Point at = Point{9 * mm, 9 * mm} + Point{0, -8 * mm}.turned(radians(angle));
        const Heard heard(plate_with({"grid.size=[0.018, 0.018]", "medium.material=air", "source.p.width=4 mm",
                                      "gate.from=5 µs", "gate.to=6.8 µs", "duration=7.5 µs", with("source.p.at", at)},
                                     "shape = { kind = 'ellipse', size = [0.016, 0.016], material = 'steel' }"),
                          GetParam());
        EXPECT_EQ(heard.warnings, std::vector<std::string>{});
        expect_close(fmt::format("mm at {}°", angle), heard.in_gate().location.value().depth / mm, 16, 0.16 + 0.08);
    }
}

TEST_P(UltrasonicProbe, focus_narrows_the_beam_and_raises_the_echo_of_a_hole_there) {
    const Settings deep{"grid.size=[0.024, 0.016]", "edges.bottom=absorbing", "source.p.width=20 mm",
                        "duration=7.5 µs"};
    const auto across_focus = [&](double focus) {
        Simulation simulation(
            plate_with(deep, "receiver = { name = 'r', from = [0.012, 0.012], to = [0.016, 0.012], count = 2 }"),
            GetParam());
        simulation.edit({setting(simulation, "source.p.focus", focus)});
        simulation.restart();
        Recording traces = record(simulation);
        const double late = traces["r_1.vz"].arrival() - probes_of(simulation).front().zero / 2 - 12 * mm / steel_p;
        // The zero holds the lag of the centre twice, and half the pulse once.
        expect_close(fmt::format("µs late with a focus of {} mm", focus / mm), (late - 0.375 * us) / us, 0, 0.05);
        return std::pair(traces["r_1.vz"].largest(), traces["r_2.vz"].largest());
    };
    const auto [flat, flat_aside] = across_focus(0);
    const auto [focused, focused_aside] = across_focus(12 * mm);
    expect_below("flat / focused on the axis", flat / focused, 0.6);
    expect_below("4 mm aside / on the axis", focused_aside / focused, 0.25);
    EXPECT_GT(flat_aside / flat, 0.7);

    Settings settings = deep;
    const std::string_view hole = "flaw = { at = [0.012, 0.0125], diameter = 0.001 }";
    const Reading plain = Heard(plate_with(settings, hole), GetParam()).near(4.07 * us, 0.7 * us);
    settings.emplace_back("source.p.focus=12 mm");
    const Reading sharp = Heard(plate_with(settings, hole), GetParam()).in_gate();
    expect_below("flat / focused echo", plain.amplitude / sharp.amplitude, 0.36);
    expect_close("mm to the hole", sharp.location.value().depth / mm, 12, 0.3);
}

TEST_P(UltrasonicProbe, through_transmission_hears_one_crossing) {
    const Heard straight(plate_with({"source.p.through=true"}), GetParam());
    expect_flight("straight through", straight, thickness / steel_p);
    EXPECT_LT((straight.probe.receiver.centre - Point{10 * mm, thickness}).length(), 0.01 * mm);

    const Heard slanted(
        plate_with({"source.p.kind=angle", "source.p.through=true", "source.p.frequency=1.1 MHz",
                    "grid.size=[0.032, 0.012]", "source.p.width=16 mm", "source.p.at=[0.01, 0]", "duration=15 µs"}),
        GetParam());
    expect_flight("through at 45°", slanted, std::hypot(thickness, thickness) / steel_s);
    EXPECT_LT((slanted.probe.receiver.centre - Point{22 * mm, thickness}).length(), 0.01 * mm);

    const Heard shadowed(
        plate_with({"source.p.through=true"}, "flaw = { kind = 'crack', from = [0.002, 0.006], to = [0.018, 0.0065] }"),
        GetParam());
    expect_below("behind a crack", shadowed.trace().largest() / straight.trace().largest(), 0.1);
}

constexpr std::string_view tank = R"(
    physics = "elastic"
    duration = "13 µs"
    grid = { size = ["26 mm", "22 mm"], spacing = "0.0625 mm" }
    medium.material = "water"
    shape = { name = "plate", kind = "layer", top = "4 mm", bottom = "18 mm", material = "steel" }
    source = { name = "p", kind = "immersion", at = ["13 mm", "1 mm"], width = "22 mm", taper = 0, frequency = "0.6 MHz", cycles = 2 }
)";

TEST_P(UltrasonicProbe, immersion_probe_hears_the_face_and_the_back_of_a_plate) {
    const Heard heard(scene_of(tank), GetParam());
    const double water = 2 * 3 * mm / water_p, steel = 7800 * steel_p, fluid = 1000 * water_p;
    const Reading face = heard.near(water, 1 * us);
    expect_close("µs to the face", heard.flight(face) / us, water / us, 0.01 * water / us);
    expect_close("reflection", height_near(heard, water), (steel - fluid) / (steel + fluid), 0.06);
    expect_close("mm to the back", heard.near(water + 28 * mm / steel_p, 1 * us).location.value().depth / mm, 14, 0.3);
}

TEST_P(UltrasonicProbe, immersion_pair_hears_through_a_plate) {
    const Heard heard(scene_of(tank, {"source.p.through=true"}), GetParam());
    const Point receiver = heard.probe.receiver.centre;
    ASSERT_GT(receiver.z, 18 * mm);
    expect_flight("through", heard, (receiver.z - 15 * mm) / water_p + 14 * mm / steel_p);
    const double steel = 7800 * steel_p, fluid = 1000 * water_p,
                 passed = 4 * steel * fluid / std::pow(steel + fluid, 2);
    expect_close("transmission", height_near(heard, heard.flight(heard.in_gate())), passed, 0.15 * passed);
}

TEST_P(UltrasonicProbe, scene_gives_the_same_echo_in_micrometres_and_in_kilometres) {
    const auto echo = [](double unit) {
        const Scene scene = scene_of(fmt::format(R"(
            physics = "elastic"
            duration = {0}
            time_step = {1}
            grid = {{ size = [{2}, {3}], spacing = {4} }}
            edges = {{ top = "free", bottom = "free" }}
            medium.material = "steel"
            flaw = [{{ kind = "grain", grain_size = {5} }}, {{ diameter = {5} }}]
            source = {{ kind = "angle", at = [{3}, 0], angle = -40, width = {6}, frequency = {7}, amplitude = 1e6 }})",
                                                 0.009 * unit, 9e-6 * unit, 16 * unit, 12 * unit, 0.1 * unit,
                                                 1.53 * unit, 6 * unit, 2000 / unit));
        return Heard(scene, GetParam()).trace().between(0.003 * unit, 0.009 * unit).values;
    };
    const auto floats = [](const std::vector<double>& values) {
        return std::vector<float>(values.begin(), values.end());
    };
    const std::vector<float> usual = floats(echo(mm));
    expect_below("difference in µm", mismatch(floats(echo(1e-6)), usual), 1e-3);
    expect_below("difference in km", mismatch(floats(echo(1e3)), usual), 1e-3);
}

// The highest speed of the material over so many steps.
double highest_speed(Simulation& simulation, int steps) {
    double highest = 0;
    for (int step = 0; step < steps; step += 10) {
        simulation.advance(10);
        const double now = simulation.solver().largest({Observable::Kind::derived, Elastic::speed});
        highest = std::isfinite(now) ? std::max(highest, now) : INFINITY;
    }
    return highest;
}

// With every edge free, so that nothing leaks away to hide a growth.
Simulation ringing_block(Backend backend, const Settings& more = {}) {
    Settings settings{"grid.size=[0.01, 0.008]", "grid.spacing=0.1 mm", "edges.left=free", "edges.right=free",
                      "source.p.width=5 mm"};
    settings.insert(settings.end(), more.begin(), more.end());
    return {plate_with(settings), backend};
}

TEST_P(UltrasonicProbe, melting_a_stressed_solid_stays_bounded) {
    Simulation simulation = ringing_block(GetParam());
    const double before = highest_speed(simulation, 500);
    simulation.edit({setting(simulation, "medium.vs", 0.0)});
    const double early = highest_speed(simulation, 2000);
    expect_below("molten / solid", early / before, 3);
    simulation.advance(6000);
    expect_below("late / early", highest_speed(simulation, 2000) / early, 1.5);
}

TEST_P(UltrasonicProbe, painting_and_erasing_a_hole_stays_bounded) {
    Simulation simulation = ringing_block(GetParam());
    const double before = highest_speed(simulation, 500);
    for (int turn = 0; turn < 40; ++turn) {
        simulation.edit({adding(simulation.now(), "flaw", "name = 'h', at = [0.004, 0.004], diameter = 0.003")});
        simulation.advance(7 + turn);
        simulation.edit({removal(simulation, "flaw.h")});
        simulation.advance(50 - turn);
    }
    expect_below("after / before", highest_speed(simulation, 4000) / before, 2);
}

TEST_P(UltrasonicProbe, switching_between_materials_does_not_pump_the_wave) {
    Simulation simulation = ringing_block(GetParam());
    const double before = highest_speed(simulation, 500);
    for (int turn = 0; turn < 24; ++turn) {
        simulation.edit({setting(simulation, "medium.material", turn % 2 == 0 ? "perspex" : "steel")});
        simulation.advance(60);
    }
    expect_below("after / before", highest_speed(simulation, 500) / before, 3);
}

TEST_P(UltrasonicProbe, painting_steel_into_water_stays_bounded) {
    Simulation simulation = ringing_block(GetParam(), {"medium.material=water", "source.p.frequency=0.8 MHz"});
    const double before = highest_speed(simulation, 300);
    simulation.edit({adding(simulation.now(), "shape",
                            "at = [0.005, 0.004], size = [0.005, 0.003], angle = 25, material = 'steel'")});
    EXPECT_GT(simulation.substeps(), 1);
    const double early = highest_speed(simulation, 500);
    // The steel starts with the water's velocity, and so with 7.8 times its energy.
    expect_below("after / before", early / before, std::sqrt(7.8));
    simulation.advance(2000);
    expect_below("late / early", highest_speed(simulation, 500) / early, 1.5);
}

TEST_P(UltrasonicProbe, marmousi_ii_runs_with_no_shear_in_its_water) {
    const auto speeds = reference_data("models/marmousi_II_marine.vp");
    if (speeds.empty()) GTEST_SKIP() << "WAVETANK_DATA does not name the reference data";
    const std::string example = read_text(project_root() / "docs/examples/marmousi-ii.toml");
    Simulation simulation(scene_of(example, {"duration=1.2"}, speeds.parent_path()), GetParam());
    ASSERT_EQ(simulation.grid().cells(), (Rect{0, 0, 1000, 348}));
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
    Recording traces = record(simulation);
    // The gun is 400 m above this receiver, and the surface sends its ghost 120 m further.
    expect_close("s to the sea floor", traces["floor_126.vz"].arrival() - 1.2 / 3.5, 460.0 / 1500, 0.04);

    const std::vector<float> vs = simulation.read({Observable::Kind::property, Elastic::vs}),
                             shear = simulation.read({Observable::Kind::derived, Elastic::s_wave}),
                             stress = simulation.read({Observable::Kind::field, Elastic::sxz});
    float in_water = 0, in_rock = 0;
    for (std::size_t i = 0; i < vs.size(); ++i)
        (vs[i] == 0 ? in_water : in_rock) += std::abs(shear[i]) + std::abs(stress[i]);
    EXPECT_GT(std::ranges::count(vs, 0), 40'000);
    EXPECT_EQ(in_water, 0);
    EXPECT_TRUE(in_rock > 0 && std::isfinite(in_rock));
}

}  // namespace
}  // namespace wt::test::ultrasonic_probe_test
