// Mirrors, lenses, graded regions and faults; items that are off; and a change of scale.
#include <gtest/gtest.h>

#include "engine/model/channels.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/physics/elastic/scan.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/studies/theory/theory.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::parts_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Parts);

TEST_P(Parts, a_turned_parabola_turns_a_pulse_from_its_focus_into_a_plane_wave) {
    // The axis points 30 degrees up from the left, and the receivers stand across it, 0.3 m from the vertex.
    const Point vertex{0.5, 0.35}, axis = Point{-1, 0}.turned(radians(30)), across = axis.turned(radians(90));
    const Recording heard =
        run(R"(physics = "ripple"
duration = 2.4
grid = { size = [0.62, 0.55], spacing = 0.0015 }
shape = { kind = "parabola", at = [0.5, 0.35], angle = 30, focus = 0.08, length = 0.34 }
source = { frequency = 5, delay = 0.25 }
receiver = { name = "r", count = 3, from = [0, 0], to = [0.1, 0.1] })",
            {with("source.0.at", vertex + axis * 0.08), with("receiver.r.from", vertex + axis * 0.3 + across * 0.07),
             with("receiver.r.to", vertex + axis * 0.3 - across * 0.07)});
    for (const auto& [name, trace] : heard)
        expect_close("arrival at " + name, trace.between(1.9, 2.4).arrival(), 0.25 + 0.38 / 0.2, 0.012);
}

TEST_P(Parts, a_lens_gathers_a_plane_wave_near_the_lensmakers_focus) {
    Simulation simulation = start(R"(physics = "ripple"
medium.kind = "light"
duration = "110 fs"
grid = { size = ["22 µm", "12 µm"], spacing = "30 nm" }
view.show = "intensity"
shape = { kind = "lens", at = ["2.5 µm", "6 µm"], length = "10 µm", radius = "14 µm", index = 1.5 }
source = { from = ["0.4 µm", "1 µm"], to = ["0.4 µm", "11 µm"], wavelength = "600 nm" })");
    simulation.advance(step_at(110e-15, simulation.time_step()));
    const Finding focus = theory::focus.predict(simulation).findings.at(0);
    EXPECT_NEAR(focus.predicted, 14.6e-6, 0.1e-6);
    expect_close("measured over predicted, which aberration lowers", focus.measure({}).value_or(0) / focus.predicted,
                 0.9, 0.1);
}

TEST_P(Parts, a_graded_region_has_its_slowness_evenly_in_between) {
    const Recording heard = run(R"(physics = "ripple"
duration = 3.6
grid = { size = [0.5, 0.02], spacing = 0.001 }
edges = { top = "rigid", bottom = "rigid" }
shape = [{ kind = "graded", at = [0.25, 0.01], size = [0.3, 0.1], speed = 0.1 }, { at = [0.5, 0.01], size = [0.21, 0.1], speed = 0.1 }]
source = { from = [0.02, 0], to = [0.02, 0.02], wavelet = "burst", cycles = 3, frequency = 6 }
receiver = [{ name = "in", at = [0.1, 0.01] }, { name = "half", at = [0.25, 0.01] }, { name = "out", at = [0.39, 0.01] }])");
    const auto flight_to = [&](const char* name) { return heard.at(name).peak().time - heard.at("in").peak().time; };
    expect_close("to the middle", flight_to("half"), 0.15 * 6.25, 0.003);
    expect_close("to the end", flight_to("out"), 0.29 * (5 + 5 * 0.29 / 0.6), 0.003);
    expect_below("reflected", heard.at("in").between(1.2, 3.6).largest() / heard.at("in").largest(), 0.02);
}

TEST(Grading, starts_from_what_lies_under_the_region) {
    const std::string region = "{ kind = 'graded', at = [500, 250], size = [600, 200], vp = 5000, vs = 2900 }]";
    for (const std::string under : {"medium.vp = 2000\nshape = [",
                                    "medium.vp = 900\nshape = [{ kind = 'layer', top = 20, vp = 2000, vs = 1155 }, "}) {
        const Model model(
            scene_of("physics = 'elastic'\ngrid = { size = [1000, 500], spacing = 2 }\n" + under + region));
        const Material half_way = model.material(Point{500, 250});
        EXPECT_NEAR(half_way[0], 2 / (1 / 2000.0 + 1 / 5000.0), 40);
        EXPECT_NEAR(half_way[1], 2 / (1 / 1155.0 + 1 / 2900.0), 25);
    }
}

TEST_P(Parts, a_survey_moves_the_first_source_that_is_not_off) {
    const Scene scene = scene_of(R"(physics = "acoustic"
grid = { size = [1000, 500], spacing = 10 }
survey = { shots = 2, step = [200, 0] }
source = [{ at = [900, 10], off = true }, { at = [300, 10] }])");
    EXPECT_EQ(Model(placed_for_shot(scene, 1)).scene().sources().front()[key::place::at], (Point{500, 10}));
}

TEST_P(Parts, an_event_may_bring_a_source_that_is_off) {
    const std::string scene = R"(physics = "acoustic"
duration = 0.3
grid = { size = [1000, 500], spacing = 10 }
source.at = [300, 100]
receiver = { name = "r", at = [500, 100] }
event = [)",
                      later = "{ time = 0.1, add = { source = { name = 'y', at = [400, 100] } } }]";
    const Trace with_it =
        run(scene + "{ time = 0.05, add = { source = { name = 'x', at = [200, 100], off = true } } }, " + later)
            .at("r");
    expect_close("peak", with_it.largest(), run(scene + later).at("r").largest(), 1e-4);
}

TEST(Hidden, a_probe_does_not_scan) {
    const Scene scene = built_in_scene("back-wall");
    EXPECT_THROW(scanning_probe(edited(scene, {setting(scene, "source.0.off", true)})), InputError);
}

TEST(Rescaling, keeps_the_level_of_a_line_and_the_share_that_an_event_leaves_of_it) {
    const Scene scene = scene_of(R"(physics = "ripple"
medium.kind = "sound"
source = [{ from = [1, 0], to = [1, 6], level = 80 }, { name = "b", from = [2, 0], to = [2, 6], amplitude = 8 }]
event = { time = 0.01, set = { "source.b.amplitude" = 4 } })"),
                scaled = rescaled(scene, 2);
    EXPECT_EQ(number_at(scaled, "source.0.level"), 80);
    EXPECT_EQ(number_at(edited(scaled, scaled.events.list().front().edits), "source.b.amplitude"),
              number_at(scaled, "source.b.amplitude") / 2);
}

TEST_P(Parts, a_level_glides_from_the_usual_one_until_an_amplitude_is_set) {
    Simulation simulation = start(R"(physics = "ripple"
medium.kind = "sound"
grid = { size = [2, 2], spacing = 0.05 }
source = { name = "s", at = [1, 1], frequency = 300 }
event = [{ time = 0, over = 0.1, set = { "source.s.level" = 0 } }, { time = 0.06, set = { "source.s.amplitude" = 0 } }])");
    const Record& source = simulation.now().sources().front();
    const double usual = std::get<double>(
        *simulation.physics().setup().derived_default(simulation.model(), source, *source.section().find("level")));
    simulation.advance(step_at(0.05, simulation.time_step()));
    EXPECT_NEAR(number_at(simulation.now(), "source.s.level"), usual / 2, 2);
    simulation.advance(step_at(0.04, simulation.time_step()));
    EXPECT_EQ(number_at(simulation.now(), "source.s.amplitude"), 0);
}

TEST_P(Parts, a_faulted_layer_runs_as_the_polygon_that_it_should_be) {
    const std::string earth = R"(physics = "acoustic"
grid = { size = [1000, 600], spacing = 5 }
source.at = [300, 100]
receiver = { name = "r", at = [700, 120] }
)";
    const Trace faulted = run(earth +
                              "shape = [{ kind = 'layer', top = 300, vp = 3000 }, { kind = 'fault', at = [500, 300], "
                              "dip = 45, throw = 100 }]")
                              .at("r");
    const Trace drawn = run(earth +
                            "shape = { kind = 'polygon', vp = 3000, points = [[-200, 300], [500, 300], [600, 400], "
                            "[1200, 400], [1200, 900], [-200, 900]] }")
                            .at("r");
    expect_below("misfit", faulted.misfit(drawn), 1e-3);
}

TEST(Faults, each_offsets_the_layers_before_it_and_no_later_one) {
    const Model model(scene_of(R"(physics = "acoustic"
shape = [{ kind = "layer", top = 500, bottom = 700, vp = 3000 }, { kind = "fault", at = [1000, 500], dip = 80, throw = 300 },
         { kind = "fault", at = [3000, 500], dip = -80, throw = -100 }, { kind = "layer", top = 1500, vp = 4000 }])"));
    for (const auto& [x, top] : {std::pair(500, 400), {2000, 700}, {3600, 800}}) {
        for (const auto& [depth, speed] : {std::pair(top - 3, 2000),
                                           {top + 3, 3000},
                                           {top + 197, 3000},
                                           {top + 203, 2000},
                                           {1497, 2000},
                                           {1503, 4000}})
            EXPECT_EQ(model.horizontal_speed({1.0 * x, 1.0 * depth}), speed) << x << ", " << depth;
    }
}

TEST(Faults, parts_that_cannot_be_made_are_refused) {
    EXPECT_TRUE(mentions(refusal_of("physics = 'acoustic'\nshape = { kind = 'fault', dip = 0 }"),
                         {"test.toml:2", "at least 1°"}));
    EXPECT_TRUE(
        mentions(refusal_of("physics = 'acoustic'\nshape = { kind = 'layer', dip = 90, vp = 3000 }"), {"at most 85°"}));
    EXPECT_TRUE(
        mentions(refusal_of("physics = 'ripple'\nshape = { kind = 'grating', separation = 1e-7 }"), {"2000 lines"}));
    EXPECT_TRUE(mentions(refusal_of("physics = 'ripple'\nmedium.kind = 'light'\nshape.kind = 'lens'"),
                         {"changes nothing", "index"}));
}

TEST_P(Parts, an_item_that_is_off_is_as_good_as_absent) {
    for (const std::string_view physics : every_physics) {
        const std::string bare = "duration = 0.2\ngrid = { size = [300, 200], spacing = 4 }\n",
                          shot = "[[source]]\nat = [90, 80]\nfrequency = 12\n[[receiver]]\nat = [200, 120]\n";
        const std::string idle = fmt::format(
            "[[source]]\noff = true\nfrequency = 9\n[[receiver]]\noff = true\n[[shape]]\noff = true\nsize = [50, "
            "50]\n{} = 2000\n",
            speed_key(physics));
        EXPECT_EQ(run(in_physics(physics, bare + shot + idle)), run(in_physics(physics, bare + shot))) << physics;
    }
}

TEST_P(Parts, a_scene_at_another_scale_has_the_same_waves) {
    for (const char* name : {"dish", "siren", "young", "head-waves"}) {
        const Scene scene = built_in_scene(name, Settings{"grid.detail=0.5"});
        Simulation small(scene, GetParam()), large(rescaled(scene, 10), GetParam());
        ASSERT_NEAR(large.time_step() / small.time_step(), 10, 1e-3) << name;
        small.advance(300), large.advance(300);
        std::vector<float> scaled = large.read({});
        // A level is reckoned 1 m from its source, whatever the scale.
        const float gain =
            name == std::string("siren") ? std::ranges::max(small.read({})) / std::ranges::max(scaled) : 1;
        for (float& value : scaled) value *= gain;
        expect_below(name, mismatch(scaled, small.read({})), 0.01);
    }
}

}  // namespace
}  // namespace wt::test::parts_test
