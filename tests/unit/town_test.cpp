// The built-in towns, and finding them by name.
#include "engine/model/towns.hpp"

#include "engine/base/sphere.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::town_test {
namespace {

Grid map_of(std::string_view region) {
    return grid_of(scene_of(fmt::format("physics = 'tsunami'\ngrid = {{ region = {}, spacing = 1 }}", region)));
}

std::string first_found(std::string_view query, std::string_view region = "[0, 360, -70, 70]") {
    const std::vector<const Town*> found = find_towns(query, map_of(region), 1);
    return found.empty() ? "nothing" : found[0]->name + ", " + found[0]->country;
}

TEST(Towns, those_that_tsunamis_have_struck_lie_where_they_should) {
    const Grid world = map_of("[0, 360, -70, 70]");
    for (const auto& [name, place] : std::map<std::string, Point>{{"Hilo", {-155.08, 19.72}},
                                                                  {"Crescent City", {-124.2, 41.76}},
                                                                  {"Kamaishi", {141.88, 39.27}},
                                                                  {"Banda Aceh", {95.32, 5.55}},
                                                                  {"Talcahuano", {-73.12, -36.72}},
                                                                  {"Lisbon", {-9.14, 38.72}}}) {
        EXPECT_LT(distance_between(find_towns(name, world, 1).at(0)->at, place), 3000) << name;
    }
}

TEST(Towns, each_knows_how_far_the_nearest_larger_one_is) {
    const std::span<const Town> towns = all_towns();
    ASSERT_GT(towns.size(), 20'000);
    EXPECT_TRUE(std::ranges::is_sorted(towns, std::greater{}, &Town::population));
    for (std::size_t i = 1; i < towns.size(); i += 499) {
        double nearest = INFINITY;
        for (const Town& larger : towns.first(i)) nearest = std::min(nearest, distance_between(larger.at, towns[i].at));
        EXPECT_NEAR(towns[i].isolation, nearest, 0.06 * nearest + 200) << towns[i].name;
    }
}

TEST(Towns, a_search_ignores_case_accents_and_punctuation) {
    for (const char* query : {"valparaiso", "VALPARAÍSO", " Valparai\u0301so ", "valpa", "Valparaiso, Chile"})
        EXPECT_EQ(first_found(query), "Valparaíso, Chile") << query;
    EXPECT_EQ(first_found("ofunato"), "Ōfunato, Japan");
    EXPECT_EQ(first_found("tromso"), "Tromsø, Norway");
    EXPECT_EQ(first_found("Đà Nẵng"), "Da Nang, Vietnam");
    EXPECT_EQ(first_found("port au prince"), "Port-au-Prince, Haiti");
    EXPECT_EQ(first_found("aceh"), "Banda Aceh, Indonesia");
    EXPECT_EQ(first_found("xyzzy"), "nothing");
    EXPECT_EQ(first_found("\xFF\xC3"), "nothing");
}

TEST(Towns, of_those_with_one_name_the_map_or_the_country_chooses) {
    EXPECT_EQ(first_found("seaside"), "Seaside, California, USA");
    EXPECT_EQ(first_found("seaside oregon"), "Seaside, Oregon, USA");
    EXPECT_EQ(first_found("seaside", "[-130, -120, 42, 50]"), "Seaside, Oregon, USA");
}

}  // namespace
}  // namespace wt::test::town_test
