// Hiding an earthquake, and finding it again from its seismograms.
#include "engine/studies/locating/locating.hpp"
#include "engine/physics/quake/phases.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/model/rock.hpp"
#include "engine/scene/toml.hpp"
#include "engine/studies/locating/contours.hpp"
#include "engine/studies/locating/hiding.hpp"
#include "engine/studies/theory/observe.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test::locating_test {
namespace {

constexpr std::string_view block = R"(
    physics = "quake"
    duration = 12
    grid = { size = [32000, 28000, 12000], spacing = 1000 }
    medium = { vp = 6000, vs = 3464 }
    source = { name = "quake", at = [15000, 12000, 5000], frequency = 1 }
    receiver = [{ name = "a", at = [3000, 3000, 0] }, { name = "b", at = [29000, 4000, 0] },
                { name = "c", at = [16000, 26000, 0] }])";

// A solid ball in empty space, which is faster inside and has a liquid core.
constexpr std::string_view ball = R"(
    physics = "elastic"
    duration = 4.5
    grid = { size = [13000, 13000], spacing = 50 }
    medium.density = 0
    shape = [{ kind = "ellipse", size = [12600, 12600], vp = 5000, vs = 2800, density = 2700 },
             { kind = "ellipse", size = [9500, 9500], vp = 5600, vs = 3100, density = 3000 },
             { kind = "ellipse", size = [5000, 5000], vp = 4000, vs = 0, density = 5000 }]
    source = { name = "quake", at = [6500, 800], direction = [1, 1], frequency = 5 }
    receiver = [{ name = "a", at = [6500, 220] }, { name = "b", at = [10940, 2060] }, { name = "c", at = [12780, 6500] },
                { name = "d", at = [10940, 10940] }, { name = "e", at = [6500, 12780] }, { name = "f", at = [2060, 10940] },
                { name = "g", at = [220, 6500] }, { name = "h", at = [2060, 2060] }])";

constexpr double metres_per_second_of_lag = 6000.0 * 3464 / (6000 - 3464);

Point source_of(const Simulation& simulation) { return simulation.now().sources()[0][key::place::at]; }

void play_to_end(Player& player) {
    player.end_gesture();
    player.advance(step_at(player.end_time(), player.simulation().time_step()) - player.simulation().step());
}

// The middles of the pulses that are near to where the waves are due.
void pick_middles(Player& player) {
    const Simulation& simulation = player.simulation();
    const Record source = simulation.now().sources()[0];
    const double zero = peak_time(simulation, source), reach = 0.6 / source[key::source::frequency];
    for (const Channel& station : locating_stations(simulation)) {
        const auto times = StationTimes::of(simulation.model(), station.at);
        const double due = zero + times->p_time(source_of(simulation)).value();
        const auto p = pick(player.traces(), station, due, reach),
                   s = pick(player.traces(), station, due + times->lag(source_of(simulation)).value(), reach);
        if (p && s) player.edit({set_picks(simulation.now(), {name_of(station), {p->time, s->time}})});
    }
}

TEST(Locating, picks_are_kept_in_order_saved_and_undone_without_touching_the_run) {
    Player player(scene_of(block), Backend::cpu);
    player.advance(20);
    player.seek(10);
    player.play(0, 10);
    player.edit({set_picks(player.simulation().now(), {"b", {5.5, 3.25}})});
    player.end_gesture();
    player.edit({set_picks(player.simulation().now(), {"a", {2}})});
    player.end_gesture();
    EXPECT_EQ(player.traces().last_step(), 20);
    const std::vector<StationPicks> both{{"b", {3.25, 5.5}}, {"a", {2}}};
    EXPECT_EQ(picks_of(scene_of(scene_to_toml(player.timeline().latest()))), both);
    EXPECT_EQ(sightings_of(player.simulation()).size(), 1);
    player.undo();
    EXPECT_EQ(picks_of(player.simulation().now()), std::vector{both[0]});
    player.edit(renamed_picks(player.simulation().now(), "b", "z"));
    EXPECT_EQ(picks_of(player.simulation().now())[0].station, "z");
}

TEST(Locating, picks_that_cannot_be_read_are_refused) {
    EXPECT_EQ(picks_of(scene_of(block, {"locate.picks=['a: 2 s, 500 ms']"}))[0].times, (std::vector{0.5, 2.0}));
    EXPECT_TRUE(mentions(refusal_of(block, {"locate.picks=['a 2']"}), {"a pick is a station and its times"}));
    EXPECT_TRUE(mentions(refusal_of(block, {"locate.picks=['a: 1, 2, 3']"}), {"a pick is a station and its times"}));
    EXPECT_TRUE(mentions(refusal_of(block, {"locate.picks=['a: 1', 'a: 2']"}), {"picked twice"}));
    EXPECT_NE(refusal_of(block, {"locate.picks=['a: soon']"}), "accepted");
}

TEST(Locating, a_contour_is_one_ring_or_ends_at_a_gap) {
    std::vector<float> cone;
    for (int i = 0; i < 21 * 21; ++i)
        cone.push_back(static_cast<float>(std::hypot(i % 21 - 10, std::floor(i / 21.0) - 10)));
    const std::vector<Points> ring = contours_of(cone, 21, 6.5);
    ASSERT_EQ(ring.size(), 1);
    EXPECT_EQ(ring[0].front(), ring[0].back());
    for (const Point place : ring[0]) EXPECT_NEAR((place - Point{10, 10}).length(), 6.5, 0.03);
    std::fill_n(&cone[210], 21, NAN);
    EXPECT_EQ(contours_of(cone, 21, 6.5).size(), 2);
}

TEST(Locating, a_circle_on_the_map_shrinks_with_the_depth) {
    const Model model(scene_of(block));
    const StationTimes times(model, Point::xyz(3000, 3000, 0));
    for (const double depth : {0, 4000, 11000}) {
        const std::vector<Points> circle = times.locus(2, depth);
        ASSERT_EQ(circle.size(), 1);
        EXPECT_NEAR((circle[0][17] - times.station()).length(),
                    std::sqrt(std::pow(2 * metres_per_second_of_lag, 2) - depth * depth), 20);
    }
    EXPECT_TRUE(times.locus(1, 11000).empty());
}

TEST(Locating, in_a_section_it_is_a_circle_in_even_rock_and_keeps_to_the_solid_otherwise) {
    const Model even(scene_of("physics = 'elastic'\nmedium = { vp = 6000, vs = 3464 }"));
    const std::vector<Points> half = StationTimes(even, {2000, 0}).locus(0.15, 0);
    ASSERT_EQ(half.size(), 1);
    for (const Point place : half[0])
        EXPECT_NEAR((place - Point{2000, 0}).length(), 0.15 * metres_per_second_of_lag, 4) << "a quarter of a node";

    const Model round(scene_of(ball));
    const StationTimes times(round, {6500, 220});
    EXPECT_FALSE(times.lag({6500, 6500}) || times.lag({300, 300}));
    const std::vector<Points> arcs = times.locus(0.9, 0);
    EXPECT_EQ(arcs.size(), 2) << "the core parts them";
    for (const Points& arc : arcs) {
        for (const Point place : arc) EXPECT_NEAR((place - Point{6500, 6500}).length(), 4400, 2050);
    }
}

TEST(Locating, any_number_hides_it_where_true_lags_lead_back_and_s_comes_in_time) {
    for (const std::string_view text : {block, ball}) {
        const Simulation simulation(scene_of(text), Backend::cpu);
        for_all(10, [&] {
            const int seed = 1 + pick(1'000'000);
            const Edits edits = hide_source(simulation, seed);
            require(edits == hide_source(simulation, seed), "the same number gave another place");
            const Record source = complete_after(simulation.now(), edits).sources()[0];
            const Point place = source[key::place::at];
            require(is_hidden_source(source) && rock_at(simulation.model(), place).vs > 0, "it is not hidden in rock");
            std::vector<Sighting> heard;
            for (const Channel& station : locating_stations(simulation)) {
                const auto times = StationTimes::of(simulation.model(), station.at);
                const double p = source[key::source::delay] + times->p_time(place).value(),
                             lag = times->lag(place).value();
                if (p + lag < simulation.now().duration()) heard.push_back({{}, times, p, lag});
            }
            const std::optional<Point> fit = best_fit(heard, simulation.grid());
            require(fit && (*fit - place).length() < simulation.grid().spacing / 2, "it is not found");
            require(std::abs(origin_time(heard, *fit).value() - source[key::source::delay]) < 0.05,
                    "its time is wrong");
        });
        EXPECT_NE(hide_source(simulation, 1), hide_source(simulation, 2));
    }
}

TEST(Locating, hiding_says_what_is_lacking) {
    const auto refusal_with = [](const Settings& settings) {
        return refusal([&] { hide_source(Simulation(scene_of(block, settings), Backend::cpu), 1); });
    };
    EXPECT_TRUE(mentions(refusal_with({"receiver.c.off=true"}), {"three stations"}));
    EXPECT_TRUE(mentions(refusal_with({"source.quake.wavelet=sine"}), {"a pulse"}));
    EXPECT_TRUE(mentions(refusal_with({"duration=4"}), {"make the duration longer"}));
    EXPECT_TRUE(mentions(refusal_with({"source.quake.frequency=0.2", "duration=40"}), {"raise the frequency"}));
}

TEST(Locating, stations_in_a_line_leave_it_no_side_to_hide_on) {
    const Simulation simulation(scene_of(block, {"receiver.a.at=[3000, 14000, 0]", "receiver.b.at=[29000, 14000, 0]",
                                                 "receiver.c.at=[31000, 14000, 0]"}),
                                Backend::cpu);
    EXPECT_TRUE(mentions(refusal([&] { hide_source(simulation, 1); }), {"not along one line"}));
}

TEST(Locating, a_hidden_source_has_no_theory_and_its_run_waits_at_the_end) {
    Player player(scene_of(block, {"view.theory=['phases']", "view.components=ZRT", "loop=true", "playback=1000"}),
                  Backend::cpu);
    EXPECT_EQ(predictions_of(player.simulation())[0].findings.size(), 6);
    player.edit(hide_source(player.simulation(), 1));
    player.end_gesture();
    const Prediction veiled = predictions_of(player.simulation())[0];
    EXPECT_TRUE(veiled.findings.empty() && veiled.curves.empty() && veiled.arrivals.empty());
    const Record& view = player.simulation().now().view();
    EXPECT_FALSE(view.has(*view.section().find("components")));
    for (int frame = 0; frame < 1000 && player.playing(); ++frame) player.play(1, 1);
    EXPECT_FALSE(player.playing());
    EXPECT_GE(player.simulation().time(), 11.99);
}

TEST(Locating, the_built_in_earthquake_is_found_from_middles_or_from_first_swings) {
    Player player(open_scene("find-the-earthquake", {}), Backend::cpu);
    play_to_end(player);
    const Simulation& simulation = player.simulation();
    const auto miss_of = [&](const std::vector<Sighting>& sightings) {
        EXPECT_EQ(sightings.size(), 5);
        const Point miss = best_fit(sightings, simulation.grid()).value() - source_of(simulation);
        expect_below("miss of the epicentre", std::hypot(miss.x, miss.y), 600);
        return miss;
    };
    // The near field draws the middle of P forward, which costs the depth but not the epicentre.
    pick_middles(player);
    miss_of(sightings_of(simulation));

    const Record source = simulation.now().sources()[0];
    const double swing = peak_time(simulation, source) - 0.225 / source[key::source::frequency];
    for (const Channel& station : locating_stations(simulation)) {
        StationPicks picks{name_of(station)};
        for (const Finding& wave : phase_findings(simulation, source, station))
            picks.times.push_back(swing + wave.measure(player.traces()).value());
        player.edit({set_picks(simulation.now(), picks)});
    }
    const Point miss = miss_of(sightings_of(simulation));
    // From 30 km away, a twentieth of a second in each lag is a fifth of the depth.
    expect_below("miss in depth", std::abs(miss.z), source_of(simulation).z / 4);
    expect_close("origin time", origin_time(sightings_of(simulation), source_of(simulation) + miss).value(), swing,
                 0.15);
}

TEST(Locating, one_in_a_ball_with_a_liquid_core_is_found_from_its_seismograms) {
    Player player(scene_of(ball), Backend::cpu);
    player.advance(5);
    player.edit(hide_source(player.simulation(), 1));
    player.end_gesture();
    EXPECT_EQ(player.simulation().step(), 0) << "it happens again";
    play_to_end(player);
    pick_middles(player);
    const Point source = source_of(player.simulation());
    EXPECT_GT((source - Point{6500, 6500}).length(), 5500) << "it is near the surface";
    std::vector<Sighting> sightings = sightings_of(player.simulation());
    std::ranges::sort(sightings, {}, &Sighting::lag);
    ASSERT_GE(sightings.size(), 3);
    const Point fit = best_fit(std::span(sightings).first(3), player.simulation().grid()).value();
    expect_below("miss", (fit - source).length(), 400);
}

// Those rays are traced through the planet's own profile, and owe nothing to the grid that the search uses.
TEST(Locating, on_the_earth_the_times_of_rays_lead_back_to_it) {
    Simulation simulation(open_scene("earth", {}), Backend::cpu);
    for (const int seed : {1, 2, 3}) {
        simulation.edit(hide_source(simulation, seed));
        simulation.edit({setting(simulation, "source.quake.hidden", false)});
        const std::vector<Arrival> arrivals = predictions_of(simulation).at(0).arrivals;
        for (const Channel& station : locating_stations(simulation)) {
            const auto p = std::ranges::find(arrivals, "P", &Arrival::label)->time(station),
                       s = std::ranges::find(arrivals, "S", &Arrival::label)->time(station);
            if (p && s) simulation.edit({set_picks(simulation.now(), {name_of(station), {*p, *s}})});
        }
        const Point fit = best_fit(sightings_of(simulation), simulation.grid()).value();
        expect_below("miss", (fit - source_of(simulation)).length(), 100e3);
    }
}

}  // namespace
}  // namespace wt::test::locating_test
