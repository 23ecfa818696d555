// Rays through a planet, against closed forms and the times that TauP gives for PREM.
#include "tests/support/planet.hpp"
#include "tests/support/random.hpp"

namespace wt::test::ray_test {
namespace {

Earthquake earthquake_at(double depth, std::string_view keys = "", std::string_view more = "") {
    const std::string text =
        fmt::format("grid = {{ detail = 0.2 }}\nsource = {{ depth = {}, degrees = 40, frequency = 1 }}", depth);
    return *earthquake_of(Simulation(scene_of(with_planet(text, keys) + std::string(more)), Backend::cpu));
}

// 0 if it does not come.
double time_of(const Earthquake& earthquake, std::string_view phase, double distance) {
    return earthquake.arrival(phase, distance).value_or(RayArrival{}).time;
}

TEST(Rays, run_straight_in_an_even_planet) {
    const Planet planet{.levels = {{1000, 10, 5, 1}, {400, 10, 5, 1}, {400, 4, 0, 1}, {0, 4, 0, 1}}, .core = 400};
    const std::vector<NamedPhase> phases = phases_in(planet);
    const auto time = [&](std::string_view name, double depth, double distance) {
        const NamedPhase& phase = *std::ranges::find(phases, name, &NamedPhase::name);
        return first_arrival(trace_phase(planet, depth, phase), distance).value_or(RayArrival{}).time;
    };
    const auto chord = [](double from, double to, double angle) {
        return (Point{from, 0} - Point{to, 0}.turned(radians(angle))).length();
    };
    for_all(25, [&] {
        const double depth = 10.0 * pick(40), distance = 1 + 0.1 * pick(1000);
        const auto agrees = [](double traced, double exact) { return std::abs(traced / exact - 1) < 1e-4; };
        require(agrees(time("S", depth, distance), chord(1000 - depth, 1000, distance) / 5), "S");
        require(agrees(time("PcP", 0, distance), 2 * chord(1000, 400, distance / 2) / 10), "PcP");
        require(agrees(time("PP", 0, distance), 2 * chord(1000, 1000, distance / 2) / 10), "PP");
    });
    EXPECT_NEAR(time("PKP", 100, 180), 1100 / 10.0 + 800 / 4.0, 0.01);
    EXPECT_EQ(time("S", 0, 2 * degrees(std::acos(0.4)) + 0.1), 0);
    EXPECT_GT(time("S", 0, 2 * degrees(std::acos(0.4)) - 0.1), 0);
}

TEST(Rays, take_the_published_times_through_prem) {
    const std::vector<PublishedTime> times = prem_times();
    if (times.empty()) GTEST_SKIP() << "needs WAVETANK_DATA";
    for (const double depth : {0.0, 100e3, 600e3}) {
        const Earthquake earthquake = earthquake_at(depth);
        // TauP writes p and s for the rays of P and S that leave upward.
        std::map<std::pair<std::string, double>, double> firsts;
        for (const PublishedTime& own : times) {
            const std::string phase = own.phase == "p" ? "P" : own.phase == "s" ? "S" : own.phase;
            if (own.depth != depth || own.time == 0 || phase_named(earthquake.phases, phase) == nullptr) continue;
            double& first = firsts.try_emplace({phase, own.distance}, own.time).first->second;
            first = std::min(first, own.time);
        }
        double worst = 0;
        for (const auto& [key, time] : firsts) {
            const double error = std::abs(time_of(earthquake, key.first, -key.second) / time - 1);
            EXPECT_LT(error, 0.002) << key.first << " at " << key.second << " from " << depth;
            worst = std::max(worst, error);
        }
        EXPECT_GT(firsts.size(), 90U);
        expect_below(fmt::format("the worst of {} times from {} km", firsts.size(), depth / 1000), worst, 0.002);
    }
}

// The limits are TauP's.
TEST(Rays, leave_the_published_shadows) {
    for (const auto& [depth, p_from, p_to, s_from] :
         {std::tuple(0.0, 98.4, 145.0, 102.7), {100e3, 98.1, 144.8, 102.4}, {600e3, 96.1, 143.4, 100.4}}) {
        const std::vector<Shadow> shadows = earthquake_at(depth).shadows;
        ASSERT_EQ(shadows.size(), 2U);
        expect_close("start of the P shadow", shadows[0].from, p_from, 0.2);
        expect_close("end of the P shadow", shadows[0].to, p_to, 0.2);
        expect_close("start of the S shadow", shadows[1].from, s_from, 0.2);
        EXPECT_EQ(shadows[1].to, 180);
    }
}

TEST(Rays, follow_the_core_as_it_now_is) {
    EXPECT_TRUE(earthquake_at(0, "core_radius = 0").shadows.empty());
    const Earthquake frozen = earthquake_at(0, "liquid = false");
    EXPECT_EQ(std::ranges::count(frozen.shadows, Wave::shear, &Shadow::wave), 0);
    EXPECT_NEAR(time_of(frozen, "SJS", 180), 935.66 + 2 * 3480 / 7.26466, 0.5);
    EXPECT_EQ(time_of(frozen, "SKS", 100), 0);
    // As the shadow-zone scene answers.
    EXPECT_NEAR(earthquake_at(10e3, "core_radius = '2820 km'").shadows[0].from, 120, 0.5);
}

TEST(Rays, are_delayed_or_stopped_by_what_is_painted) {
    const Earthquake plain = earthquake_at(0);
    const std::string_view left_half =
        "[[shape]]\npoints = [[6900e3, 0], [0, 0], [0, 14e6], [6900e3, 14e6]]\nkind = 'polygon'\n";
    const auto painted = [&](std::string_view paint) {
        return *earthquake_of(Simulation(scene_of(with_planet("grid = { detail = 0.25 }\nsource = {}") +
                                                  std::string(left_half) + std::string(paint)),
                                         Backend::cpu));
    };
    const Earthquake slow = painted("anomaly = -0.1"), molten = painted("vs = 0");
    EXPECT_NEAR(time_of(slow, "P", -60) / time_of(plain, "P", 60), 1 / 0.9, 0.012);
    EXPECT_NEAR(time_of(slow, "P", 60) / time_of(plain, "P", 60), 1, 0.002);
    EXPECT_EQ(time_of(molten, "S", -60), 0);
    EXPECT_NEAR(time_of(molten, "P", -60), time_of(plain, "P", 60), 0.01);
}

}  // namespace
}  // namespace wt::test::ray_test
