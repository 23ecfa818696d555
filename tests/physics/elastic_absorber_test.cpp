// What absorbing edges send back in solids, against a larger grid, and that nothing grows in them.
#include "tests/support/elastic.hpp"

namespace wt::test::elastic_absorber_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(ElasticAbsorber);

// In cells of 1 m. The slowest wave in the background travels at 1000 m/s.
struct Layout {
    Point size, source, first_receiver, last_receiver;
    Settings settings;
    bool free_top = false, free_bottom = false;
    double sea_bed = 0;  // the depth of solid rock under water, if any
    // The reference may have its own absorbers within reach, if far enough away not to be grazed.
    double margin = 120;

    Scene scene(double around, const Settings& more) const {
        const Point before{around, free_top ? 0 : around}, after{around, free_bottom ? 0 : around};
        std::string text = "grid.spacing = 1\nsource = {}\nreceiver = { from = [0, 0], to = [0, 0], count = 5 }\n";
        text += sea_bed == 0 ? "medium = { vp = 1732, vs = 1000 }"
                             : fmt::format(
                                   "medium = {{ vp = 1000, vs = 0, density = 1000 }}\n"
                                   "shape = {{ kind = 'layer', top = {}, vp = 2500, vs = 1400, density = 2500 }}",
                                   sea_bed + before.z);
        return scene_of(
            in_elastic(text),
            Settings{with("grid.size", before + size + after), with("source.0.at", before + source),
                     with("receiver.0.from", before + first_receiver), with("receiver.0.to", before + last_receiver),
                     with("edges.top", free_top ? "free" : "absorbing"),
                     with("edges.bottom", free_bottom ? "free" : "absorbing")} +
                settings + more);
    }
};

// The worst echo, as a share of the peak of the stronger component at the same receiver.
double echo_in(const Layout& layout, Backend backend, double wavelength) {
    const Settings pulse{with("source.0.frequency", 1000 / wavelength),
                         with("duration", (2.4 * wavelength + layout.size.length() + 60) / 1000)};
    Simulation small(layout.scene(0, pulse), backend);
    const Recording reference =
        record_channels({layout.scene(layout.margin, pulse + Settings{with("time_step", small.time_step())}), backend});
    double worst = 0;
    for (const auto& [name, trace] : record_channels(std::move(small))) {
        const std::string stem = name.substr(0, name.size() - 1);
        const double peak = std::max(reference.at(stem + "x").largest(), reference.at(stem + "z").largest());
        worst = std::max(worst, trace.largest_difference(reference.at(name)) / peak);
    }
    return worst;
}

// Wavelengths are those of the peak of a Ricker pulse. At 12 cells, its highest frequency has fewer than 5.
void expect_quiet(std::string_view what, const Layout& layout, Backend backend,
                  std::initializer_list<double> wavelengths = {12, 250}, double bound = 0.01) {
    for (const double wavelength : wavelengths)
        expect_below(fmt::format("{} of {} cells", what, wavelength), echo_in(layout, backend, wavelength), bound);
}

const Settings explosion{"source.0.kind=explosion"}, slanted_force{"source.0.direction=[1, 1]"};

TEST_P(ElasticAbsorber, body_waves_leave_head_on_and_through_the_corners) {
    for (const auto& [what, source] : {std::pair{"P", explosion}, {"P and S", slanted_force}}) {
        expect_quiet(fmt::format("head-on {}", what), {{60, 60}, {20, 30}, {30, 30}, {60, 30}, source}, GetParam());
        expect_quiet(fmt::format("oblique {}", what), {{80, 60}, {25, 20}, {0, 60}, {80, 0}, source}, GetParam());
    }
}

TEST_P(ElasticAbsorber, shot_that_grazes_an_edge_is_not_disturbed) {
    for (const auto& [what, source] : {std::pair{"P", explosion}, {"P and S", slanted_force}})
        expect_quiet(what, {{300, 30}, {10, 0}, {60, 0}, {300, 0}, source}, GetParam(), {12, 50, 250});
}

TEST_P(ElasticAbsorber, rayleigh_wave_leaves) {
    expect_quiet("Rayleigh wave", {{120, 60}, {20, 0}, {40, 0}, {120, 0}, {}, true}, GetParam());
}

TEST_P(ElasticAbsorber, waves_along_a_sea_bed_leave) {
    expect_quiet("across", {{100, 60}, {20, 25}, {100, 0}, {100, 60}, explosion, false, false, 30}, GetParam());
    expect_quiet("along", {{100, 60}, {20, 29}, {40, 31}, {100, 31}, explosion, false, false, 30}, GetParam());
}

TEST_P(ElasticAbsorber, shale_does_not_echo) {
    const Settings shale{"medium.epsilon=0.3", "medium.delta=0.1"};
    expect_quiet("qP and qS", {{80, 60}, {25, 20}, {0, 60}, {80, 0}, slanted_force + shale}, GetParam());
}

// A guide has a sponge. It echoes most near the frequencies at which the guide rings, since those waves graze it.
TEST_P(ElasticAbsorber, guides_are_quiet_for_waves_much_shorter_or_longer_than_they_are_thick) {
    expect_quiet("plate of 250 cells, waves",
                 {{160, 250}, {60, 0}, {80, 0}, {160, 250}, slanted_force, true, true, 0, 300}, GetParam(), {12, 16});
    expect_quiet("plate of 10 cells, waves", {{120, 10}, {20, 0}, {40, 0}, {120, 0}, slanted_force, true, true, 0, 400},
                 GetParam(), {80});
    expect_quiet("sea of 30 cells, waves", {{100, 60}, {20, 25}, {100, 0}, {100, 60}, explosion, true, false, 30},
                 GetParam(), {12, 25});
}

TEST_P(ElasticAbsorber, run_out_takes_the_waves_at_which_a_guide_rings) {
    expect_quiet("plate of 250 cells, waves",
                 {{160, 250}, {60, 0}, {80, 0}, {160, 250}, slanted_force, true, true, 0, 300}, GetParam(), {25},
                 0.015);
    expect_quiet("plate of 10 cells, waves", {{120, 10}, {20, 0}, {40, 0}, {120, 0}, slanted_force, true, true, 0, 600},
                 GetParam(), {25, 250}, 0.015);
    expect_quiet("plate of 100 cells, waves",
                 {{120, 100}, {40, 0}, {60, 0}, {120, 100}, slanted_force, true, true, 0, 600}, GetParam(), {80, 250},
                 0.015);
    expect_quiet("sea of 30 cells, waves", {{100, 60}, {20, 25}, {100, 0}, {100, 60}, explosion, true, false, 30, 250},
                 GetParam(), {250}, 0.015);
}

TEST_P(ElasticAbsorber, solid_whose_waves_run_backward_does_not_echo) {
    expect_quiet(
        "delta 0.3 above epsilon, waves",
        {{80, 60}, {25, 20}, {0, 60}, {80, 0}, slanted_force + Settings{"medium.delta=0.3"}, false, false, 0, 100},
        GetParam(), {12, 25});
    expect_quiet("grazing waves", {{300, 30}, {10, 0}, {60, 0}, {300, 0}, slanted_force + Settings{"medium.delta=0.3"}},
                 GetParam(), {20});
}

// The root mean square of the stresses, over enough moments to even out the beats. Velocity would not do, because a
// fluid keeps its eddies for ever.
double stress_level(Simulation& simulation) {
    double sum = 0;
    for (int moment = 0; moment < 16; ++moment) {
        simulation.advance(37);
        for (const int field : {Elastic::sxx, Elastic::szz, Elastic::sxz}) {
            for (const double stress : field_of(simulation, field)) sum += stress * stress;
        }
    }
    return std::sqrt(sum);
}

// Noise starts every mode. Some barely travel, and so linger, but the level must not rise in the second half of the
// run by more than their beats explain.
struct Growth {
    double worst_rise = 0, worst_remnant = 0;

    void follow(Simulation simulation, int steps, const std::string& what) {
        stir(simulation);
        const double first = stress_level(simulation);
        simulation.advance(steps / 2);
        const double middle = stress_level(simulation);
        simulation.advance(steps / 2);
        const double last = stress_level(simulation), rise = last / std::max(middle, 1e-6 * first);
        EXPECT_LT(rise, 1.2) << what;
        EXPECT_LT(last / first, 1) << what;
        worst_rise = std::max(worst_rise, rise);
        worst_remnant = std::max(worst_remnant, last / first);
    }

    void report() const {
        expect_below("end over middle", worst_rise, 1.2);
        expect_below("end over start", worst_remnant, 1);
    }
};

constexpr std::string_view strip = "physics = 'elastic'\ngrid = { size = [16, 20], spacing = 1 }\n";
const Settings plate{"edges.top=free", "edges.bottom=free"};

TEST_P(ElasticAbsorber, nothing_grows_in_a_plate_in_200_000_steps) {
    Growth growth;
    for (const auto& [material, thickness] :
         {std::pair{"steel", 4.0}, {"steel", 40}, {"aluminium", 20}, {"polyethylene", 20}}) {
        growth.follow(
            start(strip, plate + Settings{with("medium.material", material), with("grid.size", Point{16, thickness})}),
            200'000, fmt::format("{} cells of {}", thickness, material));
    }
    growth.report();
}

TEST_P(ElasticAbsorber, nor_in_other_guides) {
    Growth growth;
    for (const char* material :
         {"medium.material=steel", "medium.material=aluminium", "medium.material=polyethylene"}) {
        for (const Settings& guide :
             {Settings{"edges.top=rigid", "edges.bottom=rigid"}, Settings{"edges.top=free", "edges.bottom=rigid"},
              Settings{"edges.left=free", "edges.right=free"}, plate + Settings{"edges.cells=10"},
              plate + Settings{"grid.size=[16, 1]"}, plate + Settings{"grid.size=[16, 100]"},
              // A free end has a resonance of its own, whose tail reaches the absorber.
              plate + Settings{"edges.left=free", "grid.size=[13, 42]"}}) {
            const Settings settings = guide + Settings{material};
            growth.follow(start(strip, settings), 20'000, fmt::format("{}", fmt::join(settings, " ")));
        }
    }
    growth.report();
}

TEST_P(ElasticAbsorber, water_on_steel_stays_quiet_for_200_000_steps) {
    Growth growth;
    for (const char* top : {"edges.top=absorbing", "edges.top=free"}) {
        growth.follow(start(std::string(strip) +
                                "medium.material = 'water'\nshape = { kind = 'layer', top = 10, material = 'steel' }",
                            {top}),
                      200'000, top);
    }
    growth.report();
}

TEST_P(ElasticAbsorber, nothing_grows_where_layers_and_grains_run_into_the_edge) {
    const auto layer = [](const char* inner, const char* outer) {
        return fmt::format(
            "medium.material = '{}'\nshape = {{ kind = 'layer', top = 5, bottom = 14, material = '{}' }}", outer,
            inner);
    };
    Growth growth;
    for (const std::string& medium :
         {layer("aluminium", "air"), layer("steel", "water"), layer("water", "steel"),
          layer("polyethylene", "tungsten"), std::string("flaw = { kind = 'grain', grain_size = 3, contrast = 0.4 }"),
          std::string("flaw = { kind = 'porosity', size = [60, 60], pore_size = 2, porosity = 0.2 }"),
          // A sponge at the side meets a plain absorber at the bottom.
          std::string("medium = { material = 'steel', epsilon = 0.38 }\n"
                      "shape = { kind = 'layer', top = -9, bottom = 8, dip = 12, feather = 8, material = 'water' }")}) {
        for (const char* top : {"edges.top=absorbing", "edges.top=free"})
            growth.follow(start(std::string(strip) + medium, {top}), 20'000, medium + "\n" + top);
    }
    growth.report();
}

TEST_P(ElasticAbsorber, nothing_grows_at_any_anisotropy_that_the_sliders_reach) {
    Growth growth;
    for (const double vs : {900, 1732}) {
        for (const double epsilon : {0.0, 0.3, 0.6}) {
            for (const double delta : {-0.2, 0.1, 0.4}) {
                const Settings medium{with("medium.vs", vs), with("medium.epsilon", epsilon),
                                      with("medium.delta", delta)};
                if (refusal_of(strip, medium) != "accepted") continue;
                for (const Settings& edges : {Settings{}, plate})
                    growth.follow(start(strip, medium + edges), 12'000,
                                  fmt::format("{}", fmt::join(medium + edges, " ")));
            }
        }
    }
    growth.follow(start(strip, {"medium.delta=0.4", "edges.top=free"}), 200'000, "delta of 0.4");
    growth.report();
}

}  // namespace
}  // namespace wt::test::elastic_absorber_test
