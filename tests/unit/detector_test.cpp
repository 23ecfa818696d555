// What the flaw detector makes of a trace, and how its keys set it.
#include "tests/support/detector.hpp"
#include "engine/physics/elastic/detector/readings_csv.hpp"
#include "engine/scene/toml.hpp"

namespace wt::test::detector_test {
namespace {

constexpr std::string_view plate = R"(
    physics = "elastic"
    duration = "80 µs"
    grid = { size = ["120 mm", "20 mm"], spacing = "0.25 mm" }
    edges = { top = "free", bottom = "free" }
    medium.material = "steel"
    source = { kind = "angle", at = ["15 mm", 0], angle = 60, width = "12 mm", frequency = "1 MHz" }
)";

// A detector, and a trace with echoes from sound paths of one's choosing, each with its share of full screen.
struct Bench {
    Scene scene;
    std::vector<std::pair<double, double>> echoes;

    Probe probe() const { return probes_of(Model(scene)).at(0); }
    Ascan envelope() const {
        const Probe true_probe = probe();
        Ascan trace{0, 0.01 * us, std::vector<float>(8000)};
        for (double index = 0; float& sample : trace.samples) {
            const double time = trace.time_of(index++);
            for (const auto& [path, height] : echoes) {
                const double late = (time - time_at(true_probe, path)) / (0.4 * us);
                sample += static_cast<float>(height * true_probe.full_height * std::exp(-late * late));
            }
        }
        return trace;
    }
    // With the gate around a true sound path.
    Indication echo(double path) const {
        const double time = time_at(probe(), path);
        return Detector(Model(scene), probe()).read(envelope(), {time - us, time + us}).value();
    }
    void press(Edits (*key)(const Model&, const Probe&, const Indication&), double path) {
        scene = complete_after(scene, key(Model(scene), probe(), echo(path)));
    }
};

TEST(Detector, reads_path_surface_distance_depth_and_leg) {
    const Bench bench{scene_of(plate), {{30 * mm, 0.5}, {56 * mm, 0.3}, {90 * mm, 0.2}}};
    for (const auto& [path, depth, leg] : {std::tuple(30, 15, 1), {56, 12, 2}, {90, 5, 3}}) {
        const Location place = bench.echo(path * mm).location.value();
        EXPECT_NEAR(place.path / mm, path, 0.01);
        EXPECT_NEAR(place.surface / mm, path * std::sin(radians(60)), 0.01);
        EXPECT_NEAR(place.depth / mm, depth, 0.01);
        EXPECT_EQ(place.leg, leg);
    }
}

TEST(Detector, a_wrong_setting_gives_a_wrong_reading) {
    const auto read_with = [](const Settings& settings) {
        return Bench{scene_of(plate, settings), {{30 * mm, 0.5}}}.echo(30 * mm).location.value();
    };
    const double zero = probes_of(Model(scene_of(plate))).at(0).zero;
    EXPECT_NEAR(read_with({"detector.velocity=3553"}).path / mm, 33, 0.01);
    EXPECT_NEAR(read_with({"detector.velocity=3553"}).depth / mm, 16.5, 0.01);
    EXPECT_NEAR(read_with({"detector.zero=0"}).path, 30 * mm + zero * steel_s / 2, 0.01 * mm);
    EXPECT_NEAR(read_with({"detector.angle=70"}).depth / mm, 30 * std::cos(radians(70)), 0.01);
    EXPECT_NEAR(read_with({"detector.angle=70", "source.0.angle=-60", "source.0.at=[0.1, 0]"}).at.x / mm,
                100 - 30 * std::sin(radians(70)), 0.01);
}

TEST(Detector, two_echoes_calibrate_it_from_any_setting) {
    for (const char* velocity : {"1500", "3230", "5900"}) {
        Bench bench{scene_of(plate, {with("detector.velocity", velocity), "detector.zero=0",
                                     "detector.first_path=25 mm", "detector.second_path=100 mm"}),
                    {{25 * mm, 0.8}, {61 * mm, 0.1}, {100 * mm, 0.4}}};
        EXPECT_TRUE(mentions(refusal([&] { bench.press(velocity_from, 100 * mm); }), {"set the zero"}));
        bench.press(zero_from, 25 * mm);
        EXPECT_TRUE(mentions(refusal([&] { bench.press(velocity_from, 25 * mm); }), {"still the first echo"}));
        bench.press(velocity_from, 100 * mm);
        EXPECT_NEAR(detector_of(bench.scene)[key::detector::velocity], steel_s, 0.2);
        EXPECT_NEAR(bench.echo(61 * mm).location.value().path / mm, 61, 0.01);
    }
}

TEST(Detector, refuses_to_calibrate_on_an_echo_that_cannot_have_come_so_far) {
    Bench bench{scene_of(plate), {{25 * mm, 0.8}}};
    EXPECT_TRUE(mentions(refusal([&] { bench.press(zero_from, 25 * mm); }), {"too soon", "100 mm"}));
}

TEST(Detector, measures_the_angle_on_a_hole_and_on_nothing_else) {
    const Point hole = Point{15 * mm, 0} + Point{0, 30 * mm}.turned(-radians(57));
    Bench bench{
        scene_of(std::string(plate) + "flaw = { kind = \"hole\", diameter = \"3 mm\" }", {with("flaw.0.at", hole)}),
        {{28.5 * mm, 0.5}, {40 * mm, 0.5}}};
    EXPECT_TRUE(mentions(refusal([&] { bench.press(angle_from, 40 * mm); }), {"measured on a hole"}));
    bench.press(angle_from, 28.5 * mm);
    EXPECT_NEAR(detector_of(bench.scene)[key::detector::angle], 57, 0.11);
}

TEST(Detector, the_water_path_of_an_immersion_probe_is_its_zero) {
    const Scene scene = scene_of(R"(
        physics = "elastic"
        duration = "40 µs"
        grid = { size = ["30 mm", "40 mm"], spacing = "0.25 mm" }
        medium.material = "water"
        shape = { kind = "layer", top = "15 mm", material = "steel" }
        source = { kind = "immersion", at = ["15 mm", "5 mm"], frequency = "0.5 MHz" }
        detector = { velocity = 3000, first_path = "20 mm" }
    )");
    Bench bench{scene, {{20 * mm, 0.5}}};
    EXPECT_NEAR(time_at(bench.probe(), 0) - bench.probe().zero, 20 * mm / water_p, 0.01 * us);
    EXPECT_NEAR(bench.echo(20 * mm).location.value().depth / mm, 20 * 3000 / steel_p, 0.01);
    bench.press(zero_from, 20 * mm);
    EXPECT_NEAR(bench.echo(20 * mm).location.value().depth / mm, 20, 0.01);
}

// A ring of steel, with the probe a little way round from its top.
Probe on_pipe(double radius, double wall, double side) {
    const Point centre{radius + 2 * mm, radius + 2 * mm};
    const double seat = side > 0 ? radius : radius - wall;
    return probes_of(Model(scene_of(R"(
        physics = "elastic"
        duration = "30 µs"
        grid.spacing = "0.125 mm"
        medium.material = "air"
        shape = [{ kind = "ellipse", material = "steel" }, { kind = "ellipse", material = "air" }]
        source = { kind = "angle", angle = 45, width = "8 mm", frequency = "2 MHz" }
    )",
                                    {with("grid.size", centre * 2), with("shape.0.size", Point{2, 2} * radius),
                                     with("shape.1.size", Point{2, 2} * (radius - wall)),
                                     with("source.0.at", centre + Point{0, -seat}.turned(radians(23)))})))
        .at(0);
}

TEST(Detector, depth_in_a_pipe_is_along_the_radius_and_surface_distance_along_the_arc) {
    constexpr double wall = 8 * mm;
    for (const auto& [radius, side] : {std::pair(30 * mm, 1), {57 * mm, 1}, {250 * mm, 1}, {40 * mm, -1}}) {
        const Probe probe = on_pipe(radius, wall, side);
        const double near = side > 0 ? radius : radius - wall, far = side > 0 ? radius - wall : radius;
        // By the sine rule, in the triangle of the centre, the index point and the far wall.
        const double at_centre = side * (std::asin(near / far * std::sin(radians(45))) - radians(45));
        const double path = far * std::sin(at_centre) / std::sin(radians(45));
        const Location place = locate(probe, time_at(probe, 0.999 * path)).value();
        expect_close("depth, in mm", place.depth / mm, wall / mm, 0.05);
        expect_close("at full skip, in mm", locate(probe, time_at(probe, 1.999 * path)).value().depth / mm, 0, 0.05);
        expect_close("surface distance, in mm", place.surface / mm, near * at_centre / mm, 0.1);
    }
}

TEST(Detector, a_bead_near_the_probe_does_not_bend_its_depths) {
    for (int gap = 4; gap < 30; ++gap) {
        const Scene scene = scene_of(R"(
            physics = "elastic"
            duration = "40 µs"
            grid = { size = ["90 mm", "24 mm"], spacing = "0.125 mm" }
            medium.material = "air"
            shape = [{ kind = "layer", top = "4 mm", material = "steel" }, { kind = "ellipse", size = [0.06, 0.06], material = "steel" }]
            source = { kind = "angle", at = ["30 mm", "4 mm"], width = "6 mm", frequency = "2 MHz" }
        )",
                                     {with("shape.1.at", Point{(37.7 + gap) * mm, 33 * mm})});
        EXPECT_EQ(probes_of(Model(scene)).at(0).beam.curvature, 0) << gap;
    }
}

TEST(Detector, reads_in_db_against_a_reference_whatever_the_gain) {
    Bench bench{scene_of(plate), {{30 * mm, 0.08}, {60 * mm, 0.04}}};
    bench.press(reference_from, 30 * mm);
    bench.scene = complete_after(bench.scene, gain_from(bench.scene, bench.echo(30 * mm)));
    EXPECT_NEAR(bench.scene.view()[key::view::trace_gain], 20, 0.01);
    EXPECT_NEAR(bench.echo(60 * mm).height, 0.4, 0.001);
    EXPECT_NEAR(bench.echo(60 * mm).over_reference.value(), -6.02, 0.02);
}

TEST(Detector, a_dac_is_recorded_from_echoes_and_tcg_levels_them) {
    Bench bench{scene_of(plate), {{20 * mm, 0.4}, {40 * mm, 0.2}, {60 * mm, 0.05}, {80 * mm, 0.05}, {110 * mm, 0.1}}};
    for (const double path : {80 * mm, 20 * mm, 40 * mm, 40 * mm}) bench.press(dac_point_from, path);
    EXPECT_EQ(detector_of(bench.scene)[key::detector::dac],
              (Texts{"20 mm: -7.96 dB", "40 mm: -13.98 dB", "80 mm: -26.02 dB"}));
    EXPECT_NEAR(bench.echo(60 * mm).over_dac.value(), -6.02, 0.02);
    EXPECT_FALSE(bench.echo(110 * mm).over_dac);

    bench.scene = complete_after(bench.scene, {setting(bench.scene, "detector.tcg", true)});
    for (const double path : {20 * mm, 40 * mm, 80 * mm}) EXPECT_NEAR(bench.echo(path).height, 0.4, 0.002);
    EXPECT_NEAR(bench.echo(60 * mm).over_dac.value(), -6.02, 0.02);
    // A point that is taken under TCG is not raised by it.
    bench.press(dac_point_from, 60 * mm);
    EXPECT_NEAR(bench.echo(60 * mm).height, 0.4, 0.002);
}

TEST(Detector, a_dac_that_cannot_be_read_is_refused_with_its_cause) {
    const auto refusal_with = [](std::string_view points) {
        return refusal_of(fmt::format("{}detector.dac = [{}]", plate, points));
    };
    EXPECT_EQ(refusal_with(R"("20,5 mm : -7 dB", "0.04:-12")"), "accepted");
    EXPECT_TRUE(mentions(refusal_with(R"("20 mm -7 dB")"), {"test.toml:8", "such as"}));
    EXPECT_TRUE(mentions(refusal_with(R"("20 µs: -7 dB")"), {"µs"}));
    EXPECT_TRUE(mentions(refusal_with(R"("0 mm: -7 dB")"), {"above 0"}));
    EXPECT_TRUE(mentions(refusal_with(R"("20 mm: -7 dB", "2 cm: -9 dB")"), {"two points at 20 mm"}));
}

TEST(Detector, range_delay_and_gate_are_in_sound_path_and_the_run_follows_them) {
    const Scene scene =
        scene_of(plate, {"detector.range=50 mm", "detector.delay=10 mm", "gate.start=20 mm", "gate.width=15 mm"});
    const Model model(scene);
    const Probe probe = probes_of(model).at(0);
    const Detector detector(model, probe);
    EXPECT_NEAR(detector.screen().from, probe.zero + 20 * mm / steel_s, 1e-12);
    EXPECT_NEAR(detector.screen().to, probe.zero + 120 * mm / steel_s, 1e-12);
    EXPECT_NEAR(detector.gate().from, probe.zero + 40 * mm / steel_s, 1e-12);
    EXPECT_NEAR(detector.gate().to, probe.zero + 70 * mm / steel_s, 1e-12);
    EXPECT_EQ(complete_after(scene, with_screen(model, probe, key::detector::range, 0.06)).duration(),
              scene.duration());
    EXPECT_GT(complete_after(scene, with_screen(model, probe, key::detector::range, 0.2)).duration(),
              probe.zero + 420 * mm / steel_s);
}

TEST(Detector, a_gate_or_a_screen_beyond_the_run_is_warned_of) {
    for (const char* key : {"gate.start=500 mm", "detector.delay=500 mm"}) {
        const Simulation simulation(scene_of(plate, {key}), Backend::cpu);
        EXPECT_TRUE(mentions(fmt::format("{}", fmt::join(simulation.warnings(), "\n")), {"starts at 500 mm"}));
    }
}

TEST(Detector, by_default_an_immersion_probe_reads_the_back_wall_and_tofd_a_tip) {
    const Heard immersed(scene_of(R"(
        physics = "elastic"
        medium.material = "water"
        shape = { kind = "plate", thickness = "15 mm", length = "24 mm" }
        source = { kind = "immersion", frequency = "0.8 MHz", cycles = 2 }
    )"),
                         Backend::cpu);
    expect_close("the back wall, in mm", immersed.in_gate().location.value().depth / mm, 15, 0.5);
    const Heard pair(scene_of(R"(
        physics = "elastic"
        shape = { kind = "plate", thickness = "20 mm", length = "64 mm" }
        flaw = { kind = "crack", from = ["32 mm", "13 mm"], to = ["32 mm", "20 mm"] }
        source = { kind = "tofd", frequency = "3 MHz", cycles = 2 }
    )"),
                     Backend::cpu);
    expect_close("the tip, in mm", pair.in_gate().location.value().depth / mm, 13, 0.5);
}

TEST(Detector, what_simulate_writes_has_a_field_for_each_column) {
    const Bench bench{scene_of(plate, {"detector.reference=-12"}), {{56 * mm, 0.5}}};
    const Model model(bench.scene);
    for (const Ascan& trace : {bench.envelope(), Bench{bench.scene, {{56 * mm, 0.01}}}.envelope(), Ascan{}})
        EXPECT_EQ(std::ranges::count(gate_fields(model, bench.probe(), trace), ','),
                  std::ranges::count(gate_columns(bench.scene), ','));
    EXPECT_TRUE(gate_fields(model, bench.probe(), bench.envelope()).ends_with(",2,5.98,"));
}

// A crack that lies flat under a straight probe.
constexpr std::string_view lamination = R"(
    physics = "elastic"
    grid = { size = ["40 mm", "12 mm"], spacing = "0.2 mm" }
    edges = { top = "free", bottom = "free" }
    medium.material = "steel"
    source = { kind = "contact", at = ["9 mm", 0], width = "8 mm", frequency = "2 MHz", cycles = 2 }
    flaw = { kind = "crack", from = ["15.3 mm", "7 mm"], to = ["25.3 mm", "7.1 mm"] }
    detector.range = "10 mm"
    gate = { start = "5 mm", width = "4 mm" }
)";

TEST(HandScan, one_quick_stroke_finds_what_a_slow_one_does) {
    Inspection quick(scene_of(lamination), Backend::cpu), slow(scene_of(lamination), Backend::cpu);
    quick.drag_to({31 * mm, 0});
    for (int x = 10; x <= 31; ++x) slow.drag_to({x * mm, 0});
    const Sizing sized = quick.scan().dynamic().sizing.value();
    expect_close("length, in mm", sized.length() / mm, 10, 1.5);
    expect_close("the same, slowly", slow.scan().dynamic().sizing.value().length() / mm, sized.length() / mm, 0.1);
    expect_close("middle, in mm", (sized.ends[0].at.x + sized.ends[1].at.x) / 2 / mm, 20.3, 0.3);
    EXPECT_LT(quick.scan().runs(), 40);
    const Indication peak = quick.scan().dynamic().highest().value();
    EXPECT_NEAR(quick.scan().held().at(peak.time), peak.amplitude, 0.02 * peak.amplitude);
}

TEST(HandScan, holds_nothing_unasked_and_gives_no_size_until_the_echo_has_fallen_both_ways) {
    Inspection inspection(scene_of(lamination), Backend::cpu);
    inspection.set("source.0.at", Point{12 * mm, 0});
    EXPECT_EQ(inspection.scan().runs(), 2);
    EXPECT_TRUE(inspection.scan().held().samples.empty());
    inspection.drag_to({20 * mm, 0});
    EXPECT_FALSE(inspection.scan().dynamic().sizing);
    const int fired = inspection.scan().runs();
    inspection.go_to_peak();
    EXPECT_EQ(inspection.scan().runs(), fired);
    EXPECT_EQ(inspection.echo().height, inspection.scan().dynamic().highest().value().height);
    inspection.set("detector.hold", false);
    EXPECT_TRUE(inspection.scan().dynamic().stops.empty());
}

TEST(HandScan, reads_a_part_that_fills_its_grid_from_the_top_and_from_the_far_side) {
    for (const double width : {12.1 * mm, 12.2 * mm, 12.3 * mm, 12.4 * mm}) {
        Inspection inspection(scene_of(R"(
            physics = "elastic"
            duration = "9 µs"
            grid.spacing = "0.1 mm"
            edges = { top = "free", bottom = "free", left = "free", right = "free" }
            medium.material = "steel"
            source = { kind = "contact", width = "8 mm", frequency = "2 MHz", cycles = 2 }
            gate = { start = "11 mm", width = "3 mm" }
        )",
                                       {with("grid.size", Point{width, 13.1 * mm})}),
                              Backend::cpu);
        expect_close("down, in mm", inspection.echo().location.value().depth / mm, 13.1, 0.2);
        inspection.set("source.0.at", Point{width, 6.5 * mm});
        expect_close("across, in mm", inspection.echo().location.value().depth / mm, width / mm, 0.2);
    }
}

TEST(HandScan, suits_a_scene_only_while_its_echoes_would_be_the_same) {
    const Inspection inspection(scene_of(lamination), Backend::cpu);
    const auto suits = [&](std::string_view path, const Value& value) {
        return inspection.scan().suits(complete_after(inspection.scene(), {setting(inspection.scene(), path, value)}));
    };
    EXPECT_TRUE(suits("source.0.at", Point{20 * mm, 0}));
    EXPECT_TRUE(suits("detector.velocity", 3000.0));
    EXPECT_FALSE(suits("source.0.width", 6 * mm));
    EXPECT_FALSE(suits("flaw.0.to", Point{30 * mm, 7 * mm}));
    EXPECT_FALSE(suits("source.0.off", true));
}

TEST(HandScan, suits_its_own_scene_where_the_piece_places_the_probe) {
    const Simulation live(scene_of("physics = 'elastic'\nshape.kind = 'plate'\nsource.kind = 'contact'"), Backend::cpu);
    EXPECT_TRUE(HandScan(live).suits(live.now()));
}

}  // namespace
}  // namespace wt::test::detector_test
