// Waves through the whole Earth, timed as the window times them.
#include "engine/model/library.hpp"
#include "engine/physics/elastic/first_motions.hpp"
#include "engine/physics/elastic/planet/timing.hpp"
#include "engine/physics/elastic/sources.hpp"
#include "engine/session/lesson.hpp"
#include "tests/support/planet.hpp"

namespace wt::test::planet_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(PlanetWave);

constexpr HistoryBudget budget{.checkpoints = 0, .traces = 64'000'000};

void play_out(Player& player) {
    while (player.playing() && player.simulation().time() < player.simulation().now().duration()) player.play(0.1, 1e9);
}

// The source lies off the grid's axes, and station N is 10 N degrees from it.
Scene earth_with(const Settings& settings) {
    return scene_of(
        with_planet("source = { name = 's', degrees = 27 }\nreceiver = { name = 'r', ring = [37, 207], count = 18 }"),
        settings);
}

struct Stations {
    std::string_view phase;
    Range degrees;
};

// PcP and ScS are weak beside the waves that run through the upper mantle. Those are the same in an Earth without a
// core, so the echoes are timed on what the core adds.
void expect_published_times(Backend backend, Settings settings, double depth, const std::vector<Stations>& timed) {
    std::map<std::string_view, std::vector<PublishedTime>> published;
    std::array<double, 2> ends{};  // of the whole run, and of the one without a core
    for (const PublishedTime& own : prem_times()) {
        const auto stations = std::ranges::find(timed, own.phase, &Stations::phase);
        if (own.depth != depth || stations == timed.end() || own.distance < stations->degrees.low ||
            own.distance > stations->degrees.high)
            continue;
        published[stations->phase].push_back(own);
        for (std::size_t i = 0; i < (own.phase.find('c') == 1 ? 2 : 1); ++i)
            ends[i] = std::max(ends[i], own.time + 150);
    }
    settings.push_back(with("source.s.depth", depth));
    Simulation simulation(earth_with(settings + Settings{with("duration", ends[0])}), backend);
    const Earthquake earthquake = *earthquake_of(simulation);
    const double origin = origin_time(simulation);
    const Recording whole = record_channels(std::move(simulation)),
                    coreless = record_channels(
                        {earth_with(settings + Settings{"shape.earth.core_radius=0", with("duration", ends[1])}),
                         backend});
    for (const auto& [phase, times] : published) {
        double worst = 0;
        for (const PublishedTime& own : times) {
            const std::string channel = fmt::format("r_{}.{}", own.distance / 10, phase.back() == 'P' ? "up" : "along");
            const Trace trace = whole.at(channel).around(origin + own.time, 2 * earthquake.period);
            std::vector<float> samples(trace.values.begin(), trace.values.end());
            for (std::size_t i = 0; i < samples.size() && phase.find('c') == 1; ++i)
                samples[i] -= static_cast<float>(coreless.at(channel)(trace.time(i)));
            const double time =
                time_by_flank(earthquake, samples, trace.start - origin, trace.interval, own.time).value_or(0);
            worst = std::max(worst, std::abs(time / own.time - 1));
        }
        EXPECT_GE(times.size(), 3U);
        expect_below(fmt::format("{} from {} km, the worst of {}", phase, depth / 1000, times.size()), worst, 0.01);
    }
}

// Nearer than these stations, the rays of the upper mantle come in a crowd; and at 140° PKP spills over PKIKP.
// The sources send their wave to every station, which no fault does.
const Settings explosion{"source.s.kind=explosion"},
    level_force{with("source.s.direction", Point{1, 0}.turned(radians(27)))};

TEST_P(PlanetWave, phases_take_the_published_times_with_the_default_grid) {
    if (prem_times().empty()) GTEST_SKIP() << "needs WAVETANK_DATA";
    for (const double depth : {0.0, 100e3, 600e3}) {
        expect_published_times(GetParam(), explosion, depth,
                               {{"P", {30, 90}}, {"PcP", {10, 50}}, {"PKIKP", {140, 180}}});
        expect_published_times(GetParam(), level_force, depth, {{"S", {50, 80}}, {"ScS", {10, 30}}});
    }
}

TEST_P(PlanetWave, phases_take_the_published_times_at_a_period_of_15_s) {
    if (prem_times().empty() || GetParam() == Backend::cpu) GTEST_SKIP() << "needs WAVETANK_DATA and a GPU";
    const Settings fine{"grid.detail=3", "grid.shorter_waves=3", "source.s.frequency=0.022"};
    for (const double depth : {0.0, 100e3, 600e3}) {
        expect_published_times(GetParam(), fine + explosion, depth,
                               {{"P", {20, 90}}, {"PcP", {10, 70}}, {"PKIKP", {150, 180}}});
        expect_published_times(GetParam(), fine + level_force, depth, {{"S", {30, 80}}, {"ScS", {10, 60}}});
    }
}

// Straight through the core would take S to 170° in under 1950 s, and no other S wave comes there so soon.
TEST_P(PlanetWave, s_crosses_the_core_only_when_it_is_frozen) {
    const Settings coarse = level_force + Settings{"grid.detail=0.5", "duration=2150"};
    Simulation frozen(earth_with(coarse + Settings{"shape.earth.liquid=false"}), GetParam());
    const Earthquake earthquake = *earthquake_of(frozen);
    const double due = origin_time(frozen) + earthquake.arrival("SJS", 170).value_or(RayArrival{}).time;
    const auto heard = [&](Simulation simulation) {
        return record_channels(std::move(simulation))["r_17.along"].around(due, earthquake.period);
    };
    const Trace solid = heard(std::move(frozen)), liquid = heard({earth_with(coarse), GetParam()});
    expect_close("SJS over its predicted time", solid.arrival() / due, 1, 0.01);
    expect_below("what comes then through the liquid core, over that", liquid.largest() / solid.largest(), 0.2);
}

TEST_P(PlanetWave, first_motions_lie_in_the_quarters_of_the_beachball) {
    const std::string flat = in_elastic(R"(duration = 0.5
        grid = { size = [2000, 2000], spacing = 10 }
        source = { name = "s", at = [1003, 1207], frequency = 9 }
        receiver = { from = [100, 500], to = [1900, 500], count = 12 })"),
                      round = with_planet(
                          "duration = 1000\ngrid = { detail = 0.35 }\nsource = { name = 's', degrees = 27, depth = "
                          "'1200 km' }\nreceiver = { ring = [-43, 97], count = 15 }");
    for (const auto& [text, dip, slip] :
         {std::tuple(flat, 20, "thrust"), {flat, -65, "normal"}, {round, 70, "thrust"}}) {
        Player player(
            scene_of(text, {"source.s.kind=double-couple", with("source.s.dip", dip), with("source.s.slip", slip)}),
            GetParam(), budget);
        play_out(player);
        const Record& source = player.simulation().now().sources().front();
        const MomentTensor moment = moment_of(player.simulation().now(), source, source[key::place::at]);
        std::map<FirstMotion::Sense, int> counts;
        for (const auto& [station, way, sense] : section_first_motions(player.simulation(), player.traces(), source)) {
            const double outward =
                moment.xx * way.x * way.x + moment.zz * way.z * way.z + 2 * moment.xz * way.x * way.z;
            ++counts[sense];
            EXPECT_TRUE(std::abs(outward) < 0.4 ||
                        sense == (outward > 0 ? FirstMotion::Sense::push : FirstMotion::Sense::pull))
                << station.name << " with a dip of " << dip;
        }
        EXPECT_GE(std::min(counts[FirstMotion::Sense::push], counts[FirstMotion::Sense::pull]), 2) << dip;
    }
}

// The least depth is a quarter of a P wave, which is 280 km at this period.
TEST_P(PlanetWave, first_motions_of_a_thrust_are_up_or_else_withheld) {
    for (const auto& [depth, count] : {std::pair(10e3, 0U), {200e3, 0U}, {300e3, 5U}}) {
        Player player(
            scene_of(
                with_planet("duration = 1000\ngrid = { detail = 0.35 }\nreceiver = { ring = [50, 90], count = 5 }\n"
                            "source = { name = 's', kind = 'double-couple', frequency = 0.0075 }"),
                {with("source.s.depth", depth)}),
            GetParam(), budget);
        play_out(player);
        const std::vector<FirstMotion> motions =
            section_first_motions(player.simulation(), player.traces(), player.simulation().now().sources().front());
        EXPECT_EQ(motions.size(), count);
        EXPECT_EQ(std::ranges::count(motions, FirstMotion::Sense::push, &FirstMotion::sense), count);
    }
}

TEST_P(PlanetWave, lesson_on_the_core) {
    Lesson lesson(built_in_scene("lesson-core"));
    lesson.check();
    Player player(lesson.cover(), GetParam(), budget);
    const auto take = [&](int step) {
        lesson.go_to(step, player,
                     [&](const Scene& scene) -> Player& { return player = Player(scene, GetParam(), budget); });
        return *earthquake_of(player.simulation());
    };
    const auto measured = [&](std::string_view quantity) {
        play_out(player);
        const std::vector<Finding> findings = theory::planet_phases.predict(player.simulation()).findings;
        const auto found = std::ranges::find(findings, quantity, &Finding::quantity);
        return found != findings.end() ? found->measure(player.traces()).value_or(0) : 0;
    };
    EXPECT_TRUE(take(1).arrival("P", 179));
    const std::vector<Shadow> shadows = take(2).shadows;
    ASSERT_EQ(shadows.size(), 2U);
    EXPECT_EQ(fmt::format("{:.0f} {:.0f} {:.0f}", shadows[0].from, shadows[0].to, shadows[1].from), "98 145 103");
    take(3);
    EXPECT_EQ(std::ranges::count(take(4).shadows, Wave::shear, &Shadow::wave), 0);
    EXPECT_GT(take(5).shadows.front().from, 120);
    EXPECT_NEAR(take(6).planet->typical_speed, 6180, 10);
    expect_close("ScS", measured("ScS at station"), 935, 9);
    take(7);
    expect_close("PKIKP in minutes", measured("PKIKP at station") / 60, 19, 0.3);
}

}  // namespace
}  // namespace wt::test::planet_wave_test
