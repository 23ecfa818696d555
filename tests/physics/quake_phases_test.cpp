// The times and the first motions of P and S at each station.
#include "engine/physics/quake/mechanism.hpp"
#include "engine/physics/quake/phases.hpp"
#include "engine/physics/quake/rays.hpp"
#include "engine/physics/quake/theories.hpp"
#include "engine/studies/theory/observe.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test::quake_phases_test {
namespace {

using Sense = FirstMotion::Sense;

// Two rings of stations, and one that is buried under the source.
std::string ringed_quake() {
    std::string text = R"(
        physics = "quake"
        duration = 4.6
        grid = { size = [24000, 24000, 12000], spacing = 600 }
        medium = { vp = 6000, vs = 3464 }
        source = { name = "quake", at = [12000, 12000, 6000], frequency = 0.6 }
        receiver = [{ at = [18000, 15000, 11000] })";
    for (int i = 0; i < 16; ++i) {
        const Point at = Point{12000, 12000} + Point{i % 2 == 0 ? 11000.0 : 5000.0, 0}.turned(radians(22.5 * i + 7));
        text += fmt::format(", {{ at = [{}, {}, 0] }}", at.x, at.z);
    }
    return text + "]";
}

Player played(const Scene& scene) {
    Player player(scene, Backend::cpu);
    player.advance(step_at(scene.duration(), player.simulation().time_step()));
    return player;
}

// From a point of the beachball, as it is drawn, back to a direction.
Point ray_through(Point place) {
    const double square = place.dot(place);
    return place * std::sqrt(2 - square) + Point{0, 1 - square};
}

// Why the first motions do not fit the beachball; empty if they do.
std::string misfit_of_first_motions(const Settings& settings) {
    const Player player = played(scene_of(ringed_quake(), settings));
    const Record& source = player.simulation().now().sources()[0];
    const std::vector<FirstMotion> motions = first_motions(player.simulation(), player.traces(), source);
    if (motions.size() != 17) return fmt::format("only {} stations", motions.size());
    for (const auto& [station, take_off, sense] : motions) {
        const Point ray = ray_through(on_beachball(take_off));
        const double outward = Mechanism(source).tensor(ray, ray);
        if (sense == Sense::unclear ? std::abs(outward) > 0.25 : (sense == Sense::push) != (outward > 0))
            return fmt::format("{} is {} where the pattern is {}", name_of(station), static_cast<int>(sense), outward);
    }
    return "";
}

TEST(QuakePhases, first_motions_lie_in_their_quadrants) {
    EXPECT_EQ(misfit_of_first_motions({}), "");
    EXPECT_EQ(misfit_of_first_motions({"source.0.dip=30", "source.0.rake=90"}), "");
    EXPECT_EQ(misfit_of_first_motions({"source.0.kind=explosion"}), "");
    EXPECT_EQ(misfit_of_first_motions({"source.0.dip=60", "source.0.rake=-90", "source.0.wavelet=ricker"}), "");
    for_all(4, [] {
        const std::string misfit = misfit_of_first_motions(
            {with("source.0.strike", pick(360)), with("source.0.dip", pick(91)), with("source.0.rake", pick(360))});
        require(misfit.empty(), misfit);
    });
}

TEST(QuakePhases, no_first_motion_is_shown_before_the_wave) {
    Player player(scene_of(ringed_quake()), Backend::cpu);
    player.advance(step_at(2.5, player.simulation().time_step()));
    EXPECT_TRUE(first_motions(player.simulation(), player.traces(), player.simulation().now().sources()[0]).empty());
}

TEST(QuakePhases, a_far_station_over_a_slow_layer_is_reached_by_a_head_wave) {
    const Simulation simulation(scene_of(R"(
        physics = "quake"
        grid = { size = [40000, 4000, 10000], spacing = 500 }
        medium = { vp = 6000, vs = 3464 }
        shape = { kind = "layer", bottom = 3000, vp = 3000, vs = 1732 })"),
                                Backend::cpu);
    const Rays rays = rays_between(simulation, Point::xyz(36000, 2000, 1500), Point::xyz(4000, 2000, 0));
    const double time = 32000 / 6000.0 + 4500 * std::cos(radians(30)) / 3000;
    expect_close("P", rays.p, time, 0.015 * time);
    expect_close("S", rays.s, time * 6000 / 3464, 0.015 * time * 6000 / 3464);
    expect_close("take-off angle", degrees(std::atan2(-rays.take_off.x, rays.take_off.z)), 30, 2);
}

TEST(QuakePhases, the_table_has_every_station_and_says_why_a_time_is_missing) {
    const Player player = played(scene_of(ringed_quake(), {"duration=5.6", "source.0.dip=50", "source.0.rake=40"}));
    const Prediction phases = theory::phases.predict(player.simulation());
    ASSERT_EQ(phases.findings.size(), 2 * 17);
    int late = 0;
    for (const Finding& finding : phases.findings) {
        EXPECT_EQ(finding.measure.excuse(1, 20), "not yet");
        if (const std::optional<double> time = finding.measure(player.traces())) {
            EXPECT_NEAR(*time, finding.predicted, 0.5) << finding.quantity;
            continue;
        }
        EXPECT_NE(finding.measure.excuse(5.6, 5.6), "not yet");
        late += finding.measure.excuse(0, 5.6) == "after the run" ? 1 : 0;
    }
    EXPECT_EQ(late, 8) << "S at the outer ring";
}

TEST(QuakePhases, times_stay_when_the_run_goes_on_past_its_end) {
    Player player = played(scene_of(ringed_quake(), {"duration=7"}));
    const Measure measure = theory::phases.predict(player.simulation()).findings.back().measure;
    const double time = measure(player.traces()).value();
    player.advance(player.simulation().step());
    EXPECT_EQ(measure(player.traces()), time);
}

TEST(QuakePhases, a_pick_near_the_end_of_the_run_is_made_with_what_there_is) {
    const auto time_within = [](double duration) {
        const Player player = played(scene_of(ringed_quake(), {with("duration", duration)}));
        const Measure measure = picked_time(lone_receivers(player.simulation())[1], 2, 12530 / 3464.0, 1);
        return measure(player.traces()).value_or(0);
    };
    expect_close("S", time_within(7), time_within(9), 0.05);
}

}  // namespace
}  // namespace wt::test::quake_phases_test
