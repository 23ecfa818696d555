// Materials by name, and the refusal of impossible ones.
#include "engine/model/materials.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/scene/toml.hpp"
#include "kernels/equations/elastic.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::material_test {
namespace {

using Figures = std::array<float, 3>;  // vp, vs and density

// `text` starts on line 3.
std::string block(std::string_view text) {
    return fmt::format("physics = 'elastic'\ngrid = {{ size = [40, 30], spacing = 1 }}\n{}", text);
}
Simulation start(std::string_view text) { return {scene_of(block(text)), Backend::cpu}; }

// As the solver has them.
Figures figures_at(const Simulation& simulation, int x = 20, int z = 15) {
    const auto at = [&](int property) { return simulation.read({Observable::Kind::property, property})[z * 40 + x]; };
    return {at(Elastic::vp), at(Elastic::vs), at(Elastic::density)};
}

constexpr Figures steel{5900, 3230, 7800}, water{1480, 0, 1000};

TEST(Material, each_built_in_one_has_a_source_and_is_possible) {
    EXPECT_GE(built_in_materials().size(), 20);
    for (const Record& material : built_in_materials()) {
        const std::string name = material[key::name];
        EXPECT_GT(std::get<std::string>(*material.value(*material.section().find("source"))).size(), 10) << name;
        EXPECT_EQ(figures_at(start(fmt::format("medium.material = '{}'", name)))[0], material[key::elastic::vp])
            << name;
    }
}

TEST(Material, steel_and_perspex_are_those_of_the_lesson) {
    EXPECT_EQ(figures_at(start("medium.material = 'steel'")), steel);
    EXPECT_EQ(figures_at(start("medium.material = 'perspex'")), (Figures{2730, 1430, 1179}));
}

TEST(Material, scene_may_add_its_own_and_override_a_built_in_one) {
    const Simulation simulation = start(R"(
        material = [{ name = "steel", vp = 5000, vs = 3000, density = 7000 },
                    { name = "jelly", vp = "1.5 km/s", vs = 100, density = "1.1 g/cm3", source = "A guess" }]
        medium.material = "steel"
        shape = { size = [10, 10], material = "jelly" }
        flaw = { at = [35, 25], diameter = 4, material = "jelly" })");
    EXPECT_EQ(figures_at(simulation, 2, 2), (Figures{5000, 3000, 7000}));
    EXPECT_EQ(figures_at(simulation), (Figures{1500, 100, 1100}));
    EXPECT_EQ(figures_at(simulation, 35, 25), (Figures{1500, 100, 1100}));
    EXPECT_EQ(materials_of(simulation.now()).size(), built_in_materials().size() + 1);
    EXPECT_TRUE(scene_of(scene_to_toml(simulation.now())) == simulation.now());
}

TEST(Material, editing_one_repaints_what_is_made_of_it) {
    Simulation simulation =
        start("material = { name = 'mine', vp = 5000, vs = 3000, density = 7000 }\nmedium.material = 'mine'");
    simulation.edit({setting(simulation, "material.mine.vs", 2000.0)});
    EXPECT_EQ(figures_at(simulation), (Figures{5000, 2000, 7000}));
    EXPECT_TRUE(
        mentions(refusal([&] { simulation.edit({removal(simulation, "material.mine")}); }), {"material", "mine"}));
    simulation.edit({adding(simulation.now(), "material", "name = 'steel', vp = 4000, vs = 0, density = 900")});
    simulation.edit({setting(simulation, "medium.material", "steel")});
    EXPECT_EQ(figures_at(simulation), (Figures{4000, 0, 900}));
    simulation.edit({removal(simulation, "material.steel")});
    EXPECT_EQ(figures_at(simulation), steel);
}

TEST(Material, unknown_or_incomplete_one_is_refused) {
    for (const char* text : {"medium.material = 'stel'", "shape = { size = [5, 5], material = 'stel' }",
                             "flaw = { diameter = 5, material = 'stel' }", "event.set.medium.material = 'stel'"})
        EXPECT_TRUE(mentions(refusal_of(block(text)), {"test.toml:3:", "did you mean \"steel\""})) << text;
    EXPECT_TRUE(mentions(refusal_of(block("material = { name = 'mine', vp = 3000, density = 2000 }")),
                         {"test.toml:3:", "needs \"vs\""}));
}

TEST(Material, key_beside_one_wins_wherever_it_is_written) {
    for (const char* text : {"medium = { material = 'steel', vs = 3000 }", "medium = { vs = 3000, material = 'steel' }",
                             "shape = { size = [9, 9], vs = 3000, material = 'steel' }",
                             "event.set.medium = { material = 'steel', vs = 3000 }"})
        EXPECT_EQ(figures_at(start(text)), (Figures{5900, 3000, 7800})) << text;
}

TEST(Material, choosing_one_live_replaces_the_keys_before_it) {
    Simulation simulation = start("medium = { vp = 6000, vs = 2000, viscosity = 5 }\nsource = {}");
    simulation.advance(20);
    simulation.edit({setting(simulation, "medium.material", "water")});
    EXPECT_EQ(figures_at(simulation), water);
    EXPECT_EQ(simulation.stats().high[Elastic::viscosity], 0);
    EXPECT_EQ(simulation.step(), 20);
    simulation.edit({setting(simulation, "medium.density", 1030.0)});
    simulation.restart();
    EXPECT_EQ(figures_at(simulation), (Figures{1480, 0, 1030}));
}

TEST(Material, ramp_starts_from_its_value) {
    Simulation simulation =
        start("time_step = 1e-5\nmedium.material = 'steel'\nevent = { time = 0, over = 160e-5, set.medium.vs = 1230 }");
    simulation.advance(80);
    EXPECT_EQ(figures_at(simulation), (Figures{5900, 2230, 7800}));
}

struct Fault {
    std::string_view name, keys, cause;
    bool is_out_of_range = false;  // and so wrong wherever it is
};

class ImpossibleMaterial : public testing::TestWithParam<Fault> {
protected:
    // Each fault ends with the key that is to blame.
    static void expect_refused(std::string_view before, std::string_view after, std::string_view place) {
        const auto& [name, keys, cause, is_out_of_range] = GetParam();
        const std::size_t last_line = before.size() - (before.rfind('\n') + 1);
        const std::string origin =
            fmt::format("test.toml:{}:{}:", 3 + std::ranges::count(before, '\n'), last_line + keys.rfind("= ") + 3);
        EXPECT_TRUE(mentions(refusal_of(block(fmt::format("{}{}{}", before, keys, after))),
                             {origin, cause, is_out_of_range ? "" : place}));
    }
};

constexpr std::array faults{
    Fault{"fast_shear", "vp = 3000, density = 2000, vs = 2600", "above 0.866 times vp"},
    Fault{"negative_density", "vp = 3000, vs = 1500, density = -2000", "density", true},
    Fault{"indefinite", "vp = 3000, vs = 1500, density = 2000, epsilon = -0.3, delta = 0.9", "not positive definite"}};
INSTANTIATE_TEST_SUITE_P(, ImpossibleMaterial, testing::ValuesIn(faults),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_P(ImpossibleMaterial, in_the_medium) { expect_refused("medium = { ", " }", "the medium at (500 mm, 500 mm)"); }

TEST_P(ImpossibleMaterial, in_a_shape) {
    expect_refused("shape = { name = 'bar', size = [10, 4], ", " }", "shape \"bar\" at (15.5 m, 13.5 m)");
}

TEST_P(ImpossibleMaterial, in_a_table_of_its_own) {
    expect_refused("material = { name = 'mine', ", " }", "material \"mine\"");
}

TEST_P(ImpossibleMaterial, in_an_event) {
    expect_refused("shape = { name = 'bar', size = [10, 4], vp = 4000 }\nevent = { time = 1e-3, set.shape.bar = { ",
                   " } }", "shape \"bar\" at (15.5 m, 13.5 m)");
}

TEST_P(ImpossibleMaterial, in_a_live_edit_which_changes_nothing) {
    const std::string_view text = "medium = { material = 'steel', viscosity = 1e4 }\nsource = {}";
    Simulation troubled = start(text), calm = start(text);
    for (Simulation* simulation : {&troubled, &calm}) simulation->advance(60);
    EXPECT_TRUE(mentions(refusal([&] {
                             troubled.edit(
                                 {adding(calm.now(), "shape", fmt::format("size = [10, 4], {}", GetParam().keys))});
                         }),
                         {GetParam().cause}));
    for (Simulation* simulation : {&troubled, &calm}) simulation->advance(60);
    EXPECT_TRUE(troubled.now() == calm.now() && troubled.start() == calm.start());
    EXPECT_EQ(figures_at(troubled), steel);
    EXPECT_TRUE(troubled.read(wavefield) == calm.read(wavefield));
}

TEST(Material, refusal_points_at_the_key_that_came_last) {
    const std::string rock = block("medium = { vp = 4000, vs = 2500 }\n");
    EXPECT_TRUE(
        mentions(refusal_of(rock + "event = { time = 1e-3, set.medium.vp = 2000 }"), {"test.toml:4:40:", "0.866"}));
    EXPECT_TRUE(mentions(refusal_of(rock + "shape = { size = [5, 5], vp = 2000 }"), {"test.toml:4:31:", "0.866"}));
    EXPECT_TRUE(mentions(refusal_of(rock, {"medium.vp=2000"}), {"--set", "0.866"}));
    Simulation simulation(scene_of(rock), Backend::cpu);
    EXPECT_TRUE(refusal([&] {
                    simulation.edit({setting(simulation, "medium.vp", 2000.0)});
                }).starts_with("impossible material"));
}

TEST(Material, live_edit_that_would_make_the_start_impossible_is_refused) {
    Simulation simulation = start("medium.material = 'water'\nevent = { time = 1e-4, set.medium.material = 'steel' }");
    simulation.advance(10);
    refusal([&] { simulation.edit({setting(simulation, "medium.vs", 3000.0)}); });
    EXPECT_EQ(refusal([&] { simulation.restart(); }), "accepted");
}

TEST(Material, refusal_does_not_blame_a_shape_that_was_erased_there) {
    EXPECT_TRUE(mentions(refusal_of(block(R"(medium = { vp = 3000, vs = 2900 }
        shape = [{ size = [100, 100], material = "steel" }, { size = [4, 4], erase = true }])")),
                         {"test.toml:3:", "the medium at (18.5 m, 13.5 m)"}));
}

TEST(Material, one_impossible_cell_of_a_file_is_refused_with_its_place) {
    const TempFolder folder;
    const auto refusal_with = [&](std::string_view property, float usual, float odd, std::string_view others) {
        std::vector<float> values(std::size_t{40} * 30, usual);
        values[7 * 30 + 21] = odd;
        write_floats(folder / "cells.bin", values);
        const std::string text =
            block(fmt::format("medium.{} = {{ file = 'cells.bin', shape = [40, 30] }}\n{}", property, others));
        return refusal([&] { const Simulation simulation(scene_of(text, {}, folder.path()), Backend::cpu); });
    };
    EXPECT_TRUE(
        mentions(refusal_with("vs", 1500, 2700, "medium.vp = 3000"), {"test.toml:3:", "(7.5 m, 21.5 m)", "0.866"}));
    EXPECT_TRUE(
        mentions(refusal_with("vp", 3000, 1600, "medium.vs = 1500"), {"test.toml:3:", "(7.5 m, 21.5 m)", "0.866"}));
    EXPECT_TRUE(
        mentions(refusal_with("delta", 0, 1.5, ""), {"test.toml:3:", "(7.5 m, 21.5 m)", "not positive definite"}));
    EXPECT_TRUE(
        mentions(refusal_with("density", 2000, -1, ""), {"test.toml:3:", "cells.bin", "7", "21", "density = -1"}));
    EXPECT_EQ(refusal_with("vs", 1500, 2500, ""), "accepted");
}

}  // namespace
}  // namespace wt::test::material_test
