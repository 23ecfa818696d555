// The .nd and .tvel files of TauP.
#include "engine/files/planet_model.hpp"

#include "engine/model/complete.hpp"
#include "engine/studies/import/import.hpp"
#include "tests/support/planet.hpp"

namespace wt::test::planet_model_test {
namespace {

constexpr std::string_view clean = R"(0 6 3.5 2.7
20 6 3.5 2.7
mantle
20 8 4.5 3.3
600 9 5 3.9
outer-core
600 5 0 6
1000 5.5 0 6.5
)";

std::string refusal_of_model(std::string_view text) {
    return refusal([&] { parse_planet_model(text, "own.nd"); });
}

TEST(PlanetModel, is_read_in_si_units_from_the_surface_down) {
    const PlanetModel model = parse_planet_model(clean, "own.nd");
    ASSERT_EQ(model.levels.size(), 6U);
    EXPECT_EQ(model.levels.front(), (PlanetLevel{1e6, 6000, 3500, 2700}));
    EXPECT_EQ(model.levels.back(), (PlanetLevel{0, 5500, 0, 6500}));
    EXPECT_EQ(model.mantle, 980e3);
    EXPECT_EQ(model.core, 400e3);
    EXPECT_FALSE(model.inner_core);
}

TEST(PlanetModel, is_the_same_however_it_was_saved) {
    const TempFolder folder;
    for (const std::string_view text : {
             "own 1 2 3 - P\n1066 own 2 3\n0 6 3.5 2.7\n20 6 3.5 2.7\n20 8 4.5 3.3\n600 9 5 3.9\n600 5 0 6\n1000 5.5 0 "
             "6.5",
             "\xEF\xBB\xBF"
             "depth (km)\tvp (km/s)\tvs\trho\r\n0\t6\t3,5\t2,7\r\n20\t6\t3,5\t2,7\r\n20\t8\t4,5\t3,3\r\n\r\n"
             "600\t9\t5\t3,9\r\nCMB\r\n600\t5\t0\t6\r\n1000\t5,5\t0\t6,5\r\n",
             "/* 1 2 3\n4 5 6 */\n!name own\n0 6 3.5 2.7 1400 600 # crust\n20, 6, 3.5, 2.7\nmoho\n20 8 4.5 3.3 // 7\n"
             "600 9 5 3.9\nOuter core\n600 5 0 6\n1e3 5.5 0.0 6.5\n",
         }) {
        write_text(folder / "own.tvel", text);
        EXPECT_EQ(planet_from(read_planet_model({folder / "own.tvel"})), planet_from(parse_planet_model(clean, "")))
            << text;
    }
}

TEST(PlanetModel, whose_depths_are_out_of_order_is_refused_with_its_line) {
    const TempFolder folder;
    write_text(folder / "own.nd",
               "# a note\n0 6 3.5 2.7\n200 8 4.5 3.3\n/* and\nanother */\n150 9 5 3.9\n1000 9 5 4\n");
    EXPECT_TRUE(mentions(refusal([&] { scene_of(with_planet("", "model = 'own.nd'"), {}, folder.path()); }),
                         {"own.nd:6", "out of order", "150 km follows 200 km"}));
}

TEST(PlanetModel, names_the_cause_of_any_other_fault) {
    EXPECT_TRUE(mentions(refusal_of_model("1000 6 3.5 2.7\n0 9 5 4"), {"own.nd:1", "radii"}));
    EXPECT_TRUE(mentions(refusal_of_model("0 6000 3500 2700\n1000 9000 5000 4000"), {"own.nd:1", "km/s"}));
    EXPECT_TRUE(mentions(refusal_of_model("0 6 3.5 2700\n1000 9 5 4000"), {"own.nd:1", "g/cm³"}));
    EXPECT_TRUE(mentions(refusal_of_model("0 3.5 6 2.7\n1000 5 9 4"), {"own.nd:1", "the columns are"}));
    EXPECT_TRUE(mentions(refusal_of_model("0 6 3.5 2.7\n1000 9 0 4"), {"own.nd:2", "solid and liquid"}));
    EXPECT_TRUE(mentions(refusal_of_model("0 6 3.5 2.7\n5OO 8 4 3\n1000 9 5 4"), {"own.nd:2", "\"5OO\""}));
    EXPECT_TRUE(mentions(refusal_of_model("0 6 3.5 2.7\n1000 9"), {"own.nd:2", "S speed"}));
    EXPECT_TRUE(mentions(refusal_of_model("a title\n/* open"), {"own.nd", "needs lines of depth"}));
    std::string many;
    for (std::size_t i = 0; i <= most_planet_levels; ++i) many += fmt::format("{} 6 3.5 2.7\n", i);
    EXPECT_TRUE(mentions(refusal_of_model(many), {"at most 2000"}));
}

TEST(PlanetModel, loses_a_shallow_sea_but_keeps_a_deep_one) {
    const auto top = [](double sea) {
        const std::string text = fmt::format("0 1.45 0 1.02\n{0} 1.45 0 1.02\n{0} 6 3.5 2.7\n6000 9 5 4", sea);
        return planet_from(parse_planet_model(text, "")).levels.front();
    };
    EXPECT_EQ(top(3), (PlanetLevel{6e6, 6000, 3500, 2700}));
    EXPECT_TRUE(top(100).is_liquid());
}

TEST(PlanetModel, names_a_sea_under_ice) {
    const Planet plain = planet_from(parse_planet_model(
        "0 4 2 0.9\n20 4 2 0.9\n20 1.5 0 1\n120 1.6 0 1\n120 8 4.5 3.3\n900 8 4.5 3.3\n900 5 0 7\n1500 5 0 7", ""));
    Texts names;
    for (const PlanetLayer& layer : plain.layers()) names.emplace_back(layer.name);
    EXPECT_EQ(names, (Texts{"Shell", "Ocean", "Mantle", "Core"}));
}

TEST(PlanetModel, opens_as_a_scene_of_its_own_or_in_the_planet_that_is_open) {
    const TempFolder folder;
    write_text(folder / "own.nd", clean);
    const Import import(folder / "own.nd");
    const Proposal alone = import.propose({}, nullptr);
    ASSERT_TRUE(alone.scene) << alone.problem;
    EXPECT_EQ(planet_of(*alone.scene)->core, 400e3);
    EXPECT_EQ(alone.scene->sources().size(), 1U);

    const Scene open = scene_of(with_planet("source = { depth = 0 }"));
    EXPECT_EQ(planet_of(complete_after(open, import.propose({}, &open).edits))->radius(), 1e6);
}

}  // namespace
}  // namespace wt::test::planet_model_test
