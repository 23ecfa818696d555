// A planet in a scene: its models, its keys, what stands on it, and how it is painted.
#include "tests/support/planet.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/named_files.hpp"
#include "engine/scene/toml.hpp"
#include "engine/studies/output/reports.hpp"
#include "tests/support/random.hpp"

namespace wt::test::planet_test {
namespace {

constexpr std::string_view coarse = "grid = { detail = 0.2 }\n";

Planet planet_with(std::string_view keys) { return *planet_of(scene_of(with_planet("", keys))); }

TEST(Planet, built_in_models_are_the_published_ones) {
    for (const std::string name : {"prem", "ak135"}) {
        const std::filesystem::path path = reference_data("earth/" + name + ".csv");
        if (path.empty()) GTEST_SKIP() << "needs WAVETANK_DATA";
        const std::vector<std::vector<double>> columns = read_table(path).columns;
        const Planet planet = planet_with(fmt::format("model = '{}'", name));
        double worst = 0;
        for (std::size_t i = 1; i < columns[0].size(); ++i) {
            const auto middle = [&](std::size_t column) { return 500 * (columns[column][i - 1] + columns[column][i]); };
            if (columns[0][i - 1] != columns[0][i])
                worst = std::max(worst,
                                 contrast_between(planet.at(6371e3 - middle(0)), {0, middle(1), middle(2), middle(3)}));
        }
        expect_below(name + ", the largest difference", worst, 0.0005);
    }
}

TEST(Planet, prem_has_the_mass_of_the_earth_and_its_named_layers) {
    const Planet earth = planet_with("");
    double mass = 0;
    for (int km = 0; km < 6371; ++km)
        mass += 4 * pi * std::pow(1000 * (km + 0.5), 2) * 1000 * earth.at(1000 * (km + 0.5)).density;
    expect_close("mass in 1e24 kg", mass / 1e24, 5.975, 0.004);
    Texts layers;
    for (const PlanetLayer& layer : earth.layers())
        layers.push_back(fmt::format("{} {:.1f}", layer.name, 6371 - layer.top / 1000));
    EXPECT_EQ(layers, (Texts{"Crust 0.0", "Upper mantle 24.4", "Lower mantle 670.0", "Outer core 2891.0",
                             "Inner core 5149.5"}));
}

TEST(Planet, another_core_leaves_the_mantle_above_it_alone) {
    const Planet earth = planet_with("");
    for_all(40, [&] {
        const double radius = 62e3 * pick(100), anywhere = 6371.0 * (pick(1000) + 0.5);
        const Planet changed = with_core_liquid(with_core_radius(earth, radius), pick(2) == 0);
        require(std::ranges::is_sorted(changed.levels, std::greater(), &PlanetLevel::radius), "levels in order");
        require(changed.levels.back().radius == 0 && changed.core == radius, "reaches the centre");
        const PlanetLevel own = changed.at(anywhere);
        if (anywhere > radius)
            return require(contrast_between(own, earth.at(std::max(anywhere, earth.core + 1e-3))) < 1e-6, "the mantle");
        const auto bulk = [](const PlanetLevel& level) { return level.vp * level.vp - 4 * level.vs * level.vs / 3; };
        const PlanetLevel before = earth.at(anywhere / radius * earth.core);
        require(std::abs(bulk(own) / bulk(before) - 1) < 1e-3 && std::abs(own.density / before.density - 1) < 1e-6,
                "the core");
    });
}

TEST(Planet, alone_makes_a_scene_that_runs_without_warnings) {
    for (const std::string_view keys :
         {"", "model = 'AK135'", "model = 'moon'", "radius = '50 mm'", "core_radius = 0", "liquid = false"}) {
        const Simulation simulation(
            scene_of(with_planet(fmt::format("{}source = {{}}\nreceiver = {{ degrees = 77 }}", coarse), keys)),
            Backend::cpu);
        EXPECT_EQ(simulation.warnings(), Texts{}) << keys;
        EXPECT_EQ(simulation.model().material(Point{})[Elastic::density], 0);
    }
}

TEST(Planet, is_painted_with_the_times_of_its_model) {
    const Model model(scene_of(with_planet("")));
    const Planet earth = *planet_of(model.scene());
    for (const double angle : {0.0, 33.0, -140.0}) {
        double painted = 0, exact = 0, worst = 0;
        for (int km = 1; km < 6371; km += 2) {
            const double own = model.material(earth.place(1000.0 * km, angle))[Elastic::vp],
                         wanted = earth.at(6371e3 - 1000 * km).vp;
            painted += 2000 / own, exact += 2000 / wanted;
            if (km > 800) worst = std::max(worst, std::abs(own / wanted - 1));
        }
        expect_close("P time to the centre, over the model's", painted / exact, 1, 0.001);
        expect_below("P speed below 800 km, the largest difference", worst, 0.01);
    }
}

TEST(Planet, has_its_q_near_the_surface_and_the_background_s_loss_below) {
    const Model model(scene_of(with_planet("medium = { shear_viscosity = 7 }\nsource = { frequency = 0.02 }")));
    const auto at = [&](double depth) { return model.material(planet_of(model.scene())->place(depth, 50)); };
    const Material shallow = at(150e3);
    EXPECT_NEAR(shallow[Elastic::density] * std::pow(shallow[Elastic::vs], 2) /
                    (2 * pi * 0.02 * shallow[Elastic::shear_viscosity]),
                100, 1);
    for (const double depth : {500e3, 2000e3, 6000e3})
        EXPECT_NEAR(at(depth)[Elastic::shear_viscosity], 7, 1e-3) << depth;
}

TEST(Planet, an_anomaly_is_a_share_of_the_speed_at_each_depth) {
    const Scene scene = scene_of(with_planet("") + R"([[shape]]
        kind = "stroke"
        points = [["6900 km", 0], ["6900 km", "2000 km"], ["6900 km", "5000 km"]]
        width = "400 km"
        anomaly = -0.1)");
    const Model model(scene),
        wider = model.with(complete_after(scene, {setting(scene, "shape.earth.core_radius", 5e6)}), true);
    for (const Model* own : {&model, &wider}) {
        const Planet earth = *planet_of(own->scene());
        for (const double depth : {100e3, 500e3, 1100e3, 1469e3, 2800e3, 4000e3}) {
            const Material painted = own->material(earth.place(depth, 0));
            const PlanetLevel level = earth.at(earth.radius() - depth);
            EXPECT_NEAR(painted[Elastic::vp], 0.9 * level.vp, 0.015 * level.vp) << depth;
            EXPECT_NEAR(painted[Elastic::vs], 0.9 * level.vs, 0.015 * level.vs) << depth;
            EXPECT_NEAR(own->material(earth.place(depth, 10))[Elastic::vp], level.vp, 0.015 * level.vp) << depth;
        }
        EXPECT_EQ(own->material(earth.place(-200e3, 0))[Elastic::density], 0);
    }
}

TEST(Planet, places_by_depth_and_degrees_follow_it_through_edits) {
    Scene scene =
        scene_of(with_planet("source = { name = 's', depth = '371 km', degrees = 90 }", "at = ['7000 km', '7000 km']"));
    const auto expect_at = [&](Point km) { EXPECT_LT((scene.sources()[0][key::place::at] - km * 1000).length(), 10); };
    expect_at({13000, 7000});
    scene = complete_after(scene, {setting(scene, "shape.earth.radius", 5371e3)});
    expect_at({12000, 7000});
    scene = complete_after(scene, {setting(scene, "source.s.at", Point{7e6, 9e6})});
    EXPECT_EQ(number_at(scene, "source.s.degrees"), 180);
    scene = complete_after(scene, {setting(scene, "source.s.depth", 371e3)});
    expect_at({7000, 12000});
    EXPECT_EQ(scene_of(scene_to_toml(scene)), scene);
    EXPECT_EQ(scene_to_toml(scene).find("density"), std::string::npos);
}

TEST(Planet, a_ring_records_up_and_along) {
    const Scene scene = scene_of(
        with_planet("receiver = [{ name = 'arc', ring = [10, 30] }, { name = 'all', ring = [0, 360], count = 4 }]"));
    Texts names;
    for (const Channel& channel : channels_of(scene))
        names.push_back(fmt::format("{} {:.0f}", channel.name, planet_of(scene)->degrees_of(channel.at)));
    ASSERT_EQ(names.size(), 18U);
    EXPECT_EQ((Texts{names[0], names[3], names[8], names[17]}),
              (Texts{"arc_1.up 10", "arc_2.along 15", "arc_5.up 30", "all_4.along -90"}));
}

TEST(Planet, gives_seismograms_their_arc_and_turns_along_away_from_the_source) {
    const Model model(scene_of(with_planet("source = { depth = '600 km', degrees = 170 }")));
    const auto geometry_at = [&](double angle) {
        return reports_of(model.physics()).geometry_of(model, planet_of(model.scene())->place(0, angle));
    };
    EXPECT_NEAR(geometry_at(-150).arc.value_or(0), 40, 1e-9);
    EXPECT_NEAR(geometry_at(-150).distance, 4447.8e3, 100);
    EXPECT_NEAR(geometry_at(-150).source_depth, 600e3, 1e-3);
    EXPECT_TRUE(geometry_at(-150).along_leads_away);
    EXPECT_FALSE(geometry_at(100).along_leads_away);
}

TEST(Planet, defaults_follow_its_model_and_the_waves_that_are_asked_for) {
    const Scene earth = scene_of(with_planet("source = { name = 's' }")),
                moon = complete_after(earth, {setting(earth, "shape.earth.model", std::string("moon"))});
    EXPECT_EQ(moon, scene_of(scene_to_toml(moon)));
    EXPECT_GT(number_at(moon, "source.s.frequency"), 2 * number_at(earth, "source.s.frequency"));
    EXPECT_LT(moon.duration(), earth.duration() / 2);
    const Scene shorter = scene_of(with_planet("source = { name = 's' }"), {"grid.detail=3", "grid.shorter_waves=3"});
    // Not three times that, but a little less, since waves that cross more cells need more to a wavelength.
    EXPECT_NEAR(number_at(shorter, "source.s.frequency") / number_at(earth, "source.s.frequency"), 0.93, 0.07);
}

TEST(Planet, a_ring_plays_its_waves_back) {
    Simulation simulation(
        scene_of(with_planet(fmt::format("reverse = 900\n{}source = {{}}\nreceiver = {{ ring = [0, 360] }}", coarse))),
        Backend::cpu);
    simulation.advance(step_at(1500, simulation.time_step()));
    EXPECT_GT(std::ranges::max(field_of(simulation, Elastic::vz)), 0);
}

TEST(Planet, a_soft_anomaly_fades_toward_its_edge) {
    const Model model(
        scene_of(with_planet("") +
                 "[[shape]]\nat = [6900e3, 2000e3]\nsize = [2000e3, 2000e3]\nfeather = 800e3\nanomaly = -0.2"));
    const Planet earth = *planet_of(model.scene());
    for (const auto& [x, share] : {std::pair(6900e3, 0.8), {7900e3, 0.9}, {8500e3, 1.0}})
        EXPECT_NEAR(
            model.material(Point{x, 2000e3})[Elastic::vp] / earth.at((Point{x, 2000e3} - earth.centre).length()).vp,
            share, 0.03)
            << x;
}

TEST(Planet, a_built_in_model_is_no_file) {
    Scene scene = scene_of(with_planet("", "model = 'ak135'"), {}, "/somewhere");
    rename_files(scene, "/elsewhere/deeper");
    EXPECT_EQ(scene.shapes()[0][key::planet::model], "ak135");
}

TEST(Planet, changes_its_core_in_a_run_but_starts_again_for_another_size) {
    Simulation simulation(scene_of(with_planet(fmt::format("{}source = {{}}", coarse))), Backend::cpu);
    simulation.advance(5);
    simulation.edit(
        {setting(simulation, "shape.earth.liquid", false), setting(simulation, "shape.earth.core_radius", 3e6)});
    EXPECT_EQ(simulation.step(), 5);
    EXPECT_NEAR(simulation.model().material(simulation.grid().centre())[Elastic::vs], 7265, 1);
    simulation.edit({setting(simulation, "shape.earth.model", std::string("moon")),
                     setting(simulation, "shape.earth.core_radius", std::nullopt)});
    EXPECT_EQ(simulation.step(), 0);
    EXPECT_EQ(simulation.grid().size.x, 3750e3);
}

TEST(Planet, an_event_cannot_change_its_size) {
    Simulation simulation(
        scene_of(with_planet(
            fmt::format("{}source = {{}}\n[[event]]\ntime = 5\nset = {{ 'shape.earth.model' = 'moon' }}", coarse))),
        Backend::cpu);
    simulation.advance(10);
    EXPECT_EQ(planet_of(simulation.now())->radius(), 6371e3);
    EXPECT_TRUE(mentions(fmt::format("{}", fmt::join(simulation.warnings(), " ")), {"would change the grid"}));
}

TEST(Planet, refuses_what_cannot_be_with_the_cause) {
    EXPECT_TRUE(mentions(refusal_of(with_planet("", "model = 'perm'")), {"test.toml:6", "prem"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("", "core_radius = '7000 km'")), {"inside the planet", "6371 km"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("source = { depth = '-5 km' }")), {"test.toml:2", "0 at the surface"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("source = { depth = 5, at = [1, 1] }")), {"not both"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("receiver = { ring = [5, 5] }")), {"more than 0°"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("receiver = { ring = [5, 50], depth = 9 }")), {"depth", "no meaning"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("survey = { shots = 2, tow = true }")), {"towed"}));
    EXPECT_TRUE(mentions(refusal_of(with_planet("[[shape]]\nkind = 'planet'")), {"only one planet"}));
    EXPECT_TRUE(mentions(refusal_of(in_elastic("source = { degrees = 5 }")), {"degrees", "planet"}));
    EXPECT_TRUE(mentions(refusal_of(in_elastic("shape = { size = [5, 5], anomaly = 0.1 }")), {"anomaly", "planet"}));
    EXPECT_TRUE(mentions(refusal_of("physics = 'acoustic'\nshape = { kind = 'planet' }"), {"planet"}));
}

}  // namespace
}  // namespace wt::test::planet_test
