// The scale bar and the names of towns.
#include <gmock/gmock.h>

#include <set>

#include "app/tools/view_flight.hpp"
#include "app/view/map_furniture.hpp"
#include "app/view/town_names.hpp"
#include "engine/base/sphere.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::map_test {
namespace {

Scene pacific(const Settings& settings = {}) {
    return scene_of("physics = 'tsunami'\ngrid = { region = [120, 290, -55, 60], spacing = 1 }", settings);
}

std::vector<TownName> names_in(const Rig& rig, const std::vector<ImRect>& taken = {}) {
    return lay_out_towns(rig.workspace.simulation().model(), rig.camera(), taken);
}

Texts towns_in(const Rig& rig, const std::vector<ImRect>& taken = {}) {
    Texts towns;
    for (const TownName& name : names_in(rig, taken)) towns.push_back(name.town->name);
    return towns;
}

void look_at(Rig& rig, Point centre, double zoom) {
    const Scene& scene = rig.workspace.scene();
    rig.perform([&] {
        rig.workspace.document.edit({setting(scene, "view.centre", centre), setting(scene, "view.zoom", zoom)});
    });
}

TEST(ScaleBar, it_is_a_round_length_that_is_true_at_the_latitude_in_view) {
    Rig rig(pacific());
    for (const auto& [latitude, zoom] : {std::pair(0.0, 8.0), {50, 8}, {-40, 200}}) {
        look_at(rig, {200, latitude}, zoom);
        const ScaleBar bar = scale_bar_for(rig.camera()).value();
        const double degrees = bar.metres / metres_per_degree / std::cos(radians(latitude));
        const float pixels =
            rig.camera().to_screen({200 + degrees, latitude}).x - rig.camera().to_screen({200, latitude}).x;
        EXPECT_NEAR(bar.pixels, pixels, 0.5) << bar.words;
        EXPECT_THAT(bar.words, testing::MatchesRegex(latitude == 50 ? "[125]0* km at 50°N" : "[125]0* km"));
    }
}

TEST(ScaleBar, on_a_globe_it_is_true_at_the_centre) {
    const Rig rig(pacific({"view.globe=true", "view.centre=[150, 50]", "view.zoom=4"}));
    const ScaleBar bar = scale_bar_for(rig.camera()).value();
    EXPECT_NEAR(bar.pixels, bar.metres / earth_radius * rig.camera().globe_radius(), 0.5);
}

TEST(TownNames, they_are_few_and_never_overlap_and_more_come_with_the_zoom) {
    for (const bool is_globe : {false, true}) {
        Rig rig(pacific({with("view.globe", is_globe)}));
        std::set<std::string> seen;
        for (const double zoom : {1, 4, 16, 64}) {
            look_at(rig, {141.5, 39}, zoom);
            const std::vector<TownName> names = names_in(rig);
            EXPECT_THAT(names.size(), testing::AllOf(testing::Ge(2), testing::Le(40))) << zoom;
            for (const TownName& name : names) {
                seen.insert(name.town->name);
                EXPECT_EQ(std::ranges::count_if(
                              names, [&](const TownName& other) { return other.words.Overlaps(name.words); }),
                          1);
            }
        }
        for (const char* town : {"Tokyo", "Honolulu", "Sendai"}) EXPECT_TRUE(seen.contains(town)) << town;
    }
}

TEST(TownNames, panning_changes_only_those_at_the_edges) {
    Rig rig(pacific());
    look_at(rig, {135, 35}, 6);
    const std::vector<TownName> first = names_in(rig);
    int compared = 0;
    for (const Point centre : {Point{137, 35}, Point{140, 38}, Point{133, 30}}) {
        look_at(rig, centre, 6);
        const std::vector<TownName> names = names_in(rig);
        for (const TownName& before : first) {
            ImRect moved = before.words;
            moved.Translate(rig.camera().to_screen(before.town->at) - before.dot);
            moved.Expand(16);
            if (!rig.camera().picture().Contains(moved)) continue;
            const auto after = std::ranges::find(names, before.town, &TownName::town);
            ASSERT_NE(after, names.end()) << before.town->name;
            EXPECT_NEAR(after->words.GetCenter().x, moved.GetCenter().x, 0.01);
            ++compared;
        }
    }
    EXPECT_GT(compared, 10);
}

TEST(TownNames, a_name_changes_sides_for_a_gauge_or_gives_way) {
    const Rig rig(pacific());
    const auto honolulu = [&](const std::vector<ImRect>& taken) {
        const std::vector<TownName> names = names_in(rig, taken);
        return names
            .at(std::ranges::find(names, "Honolulu", [](const TownName& own) { return own.town->name; }) -
                names.begin())
            .words;
    };
    const ImRect usual = honolulu({}), other = honolulu({usual});
    EXPECT_FALSE(other.Overlaps(usual));
    EXPECT_THAT(towns_in(rig, {usual, other}), testing::Not(testing::Contains("Honolulu")));
}

TEST(TownNames, one_that_is_sought_is_named_at_any_zoom) {
    EXPECT_THAT(towns_in(Rig(pacific())), testing::Not(testing::Contains("Ōfunato")));
    EXPECT_THAT(towns_in(Rig(pacific({"view.town=ofunato"}))), testing::Contains("Ōfunato"));
}

TEST(TownNames, there_are_none_on_a_flat_floor_or_when_they_are_turned_off) {
    EXPECT_EQ(towns_in(Rig(pacific({"view.towns=false"}))), Texts{});
    EXPECT_EQ(towns_in(Rig(pacific({"medium.elevation=-4000"}))), Texts{});
}

TEST(ViewFlight, it_crosses_the_date_line_and_ends_over_the_place) {
    Rig rig(pacific({"view.centre=[141, 39]", "view.zoom=20"}));
    const Point hilo{-155.09, 19.73};
    ViewFlight flight(rig.workspace.document, hilo);
    double widest = 20;
    for (bool flies = true; flies; rig.frame()) {
        flies = flight.fly(rig.workspace.document, 0.1);
        EXPECT_GT(std::abs(rig.workspace.scene().view()[key::view::centre].x), 140);
        widest = std::min(widest, rig.workspace.scene().view()[key::view::zoom]);
    }
    EXPECT_LT(widest, 4);
    EXPECT_LT(ImLengthSqr(rig.camera().to_screen(hilo) - rig.camera().picture().GetCenter()), 2);
    EXPECT_FALSE(rig.workspace.files.has_unsaved_changes());
}

}  // namespace
}  // namespace wt::test::map_test
