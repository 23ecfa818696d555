// Rays through plane layers, first arrivals and Zoeppritz's coefficients, against closed forms and against runs.
#include "engine/model/library.hpp"
#include "engine/studies/theory/avo.hpp"
#include "engine/studies/theory/eikonal.hpp"
#include "engine/studies/theory/zoeppritz.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::seismic_theory_test {
namespace {

constexpr std::string_view four_layers = R"(
    physics = "acoustic"
    duration = 1.75
    grid = { size = [4200, 900], spacing = 10 }
    medium.vp = 1500
    shape = [{ kind = "layer", top = 150, vp = 2400 }, { kind = "layer", top = 400, bottom = 500, vp = 2000 },
             { kind = "layer", top = 500, vp = 4500 }]
    source = { at = [100, 0], frequency = 20 }
    receiver = { from = [100, 0], to = [4100, 0], count = 41 })";
constexpr std::array<std::pair<double, double>, 3> thicknesses_and_speeds{{{150, 1500}, {250, 2400}, {100, 2000}}};

// The offset and the time of the ray with a horizontal slowness, down through so many layers.
std::pair<double, double> descent(double slowness, std::size_t layers) {
    double offset = 0, time = 0;
    for (const auto& [thickness, speed] : std::span(thicknesses_and_speeds).first(layers)) {
        const double angle = std::asin(slowness * speed);
        offset += thickness * std::tan(angle);
        time += thickness / std::cos(angle) / speed;
    }
    return {offset, time};
}

Player played(const Scene& scene) {
    Player player(scene, Backend::cpu, HistoryBudget{.checkpoints = 0, .traces = 64'000'000});
    while (player.simulation().time() < 0.99 * scene.duration()) player.play(0.004 * scene.duration(), 1e9);
    return player;
}

double time_of(const Simulation& simulation, const Theory& theory, std::string_view label, Point place) {
    const std::vector<Arrival> arrivals = theory.predict(simulation).arrivals;
    const auto arrival = std::ranges::find(arrivals, label, &Arrival::label);
    if (arrival == arrivals.end()) return NAN;
    return arrival->time({.at = place}).value_or(NAN) - peak_time(simulation, *first_emitter(simulation));
}

TEST(Strata, level_layers_give_the_times_of_snells_law) {
    const Point source{100, 0};
    const Strata strata(Model(scene_of(four_layers)), source);
    ASSERT_EQ(strata.boundaries().size(), 3);
    for (const double slowness : {0.0, 1e-4, -3e-4, 4.1e-4}) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [offset, time] = descent(slowness, i + 1);
            EXPECT_NEAR(strata.reflected(i, source, source + Point{2 * offset, 0}).value_or(0), 2 * time, 1e-8);
        }
        const auto [offset, time] = descent(slowness, 3);
        EXPECT_NEAR(strata.direct(source, {100 + offset, 499.999999}).value_or(0), time, 1e-8);
    }
    const auto [critical, rise] = descent(1 / 4500.0, 3);
    EXPECT_NEAR(strata.head(2, source, {3100, 0}).value_or(0), 2 * rise + (3000 - 2 * critical) / 4500, 1e-9);
    EXPECT_FALSE(strata.head(2, source, {99 + 2 * critical, 0}));
    EXPECT_FALSE(strata.head(1, source, {3100, 0})) << "a slow layer has no head wave";
    EXPECT_FALSE(strata.reflected(0, source, {300, 200})) << "nor does an echo cross its own boundary";
}

TEST(Strata, dipping_layers_give_the_least_time) {
    const Point source{500, 0}, receiver{2500, 0};
    const Strata strata(Model(scene_of(R"(
        physics = "acoustic"
        shape = [{ kind = "layer", top = 200, dip = 4, vp = 3000 }, { kind = "layer", top = 1200, dip = -9, vp = 3600 }])")),
                        source);
    const auto on = [](double top, double dip, double x) { return Point{x, top + x * std::tan(radians(dip))}; };
    const double critical = std::asin(2000.0 / 3000), depth = on(200, 4, 500).z * std::cos(radians(4));
    EXPECT_NEAR(strata.head(0, source, receiver).value_or(0),
                (2000 * std::sin(critical + radians(4)) + 2 * depth * std::cos(critical)) / 2000, 1e-9);

    // Fermat's principle, by moving one turning point at a time.
    const auto flight = [&](const std::array<double, 3>& x) {
        const Point in = on(200, 4, x[0]), turn = on(1200, -9, x[1]), out = on(200, 4, x[2]);
        return ((in - source).length() + (receiver - out).length()) / 2000 +
               ((turn - in).length() + (out - turn).length()) / 3000;
    };
    std::array<double, 3> best{500, 1500, 2500};
    for (int trial = 0; trial < 60'000; ++trial) {
        std::array moved = best;
        moved[trial % 3] += (trial % 2 == 0 ? 10 : -10) * std::pow(0.9998, trial);
        if (flight(moved) < flight(best)) best = moved;
    }
    EXPECT_NEAR(strata.reflected(1, source, receiver).value_or(0), flight(best), 1e-8);
}

TEST(Strata, no_ray_is_drawn_through_an_anisotropic_layer) {
    const Strata strata(Model(scene_of(four_layers, {"shape.0.epsilon=0.2"})), {100, 0});
    EXPECT_TRUE(strata.reflected(0, {100, 0}, {900, 0}));
    EXPECT_FALSE(strata.reflected(1, {100, 0}, {900, 0}));
}

TEST(SeismicTheory, run_bears_out_the_echoes_and_head_waves_of_several_layers) {
    const Player player = played(scene_of(four_layers));
    std::map<std::string, Finding> findings;
    for (const Theory* theory : {&theory::moveout, &theory::first_arrivals}) {
        for (const Finding& finding : theory->predict(player.simulation()).findings)
            findings[finding.quantity] = finding;
    }
    for (const char* name : {"Echo at 0 m", "Echo 2 at 0 m", "Echo 3 at 0 m", "Head wave 3's speed", "Intercept 3"}) {
        const Finding& finding = findings.at(name);
        expect_close(name, finding.measure(player.traces()).value_or(0), finding.predicted, 0.015 * finding.predicted);
    }
    EXPECT_NEAR(findings.at("Head wave 3's speed").predicted, 4500, 1e-3);

    double worst = 0;
    for (double x = 400; x <= 4100; x += 100) {
        double first = INFINITY;
        for (const char* wave : {"direct", "head", "head 3"})
            first = std::fmin(first, time_of(player.simulation(), theory::moveout, wave, {x, 0}));
        const double error =
            std::abs(time_of(player.simulation(), theory::first_arrivals, "first", {x, 0}) / first - 1);
        worst = error <= worst ? worst : error;
    }
    expect_below("first arrivals against the rays", worst, 0.01);
}

// The worst relative error, on a ring and off the nodes.
double eikonal_error(const std::function<Rock(Point)>& rock, Point source, double radius,
                     const std::function<double(Point)>& exact) {
    std::vector<Rock> rocks;
    for (int i = 0; i < 200 * 200; ++i) rocks.push_back(rock(Point{i % 200 + 0.5, std::floor(i / 200.0) + 0.5} * 10));
    const Eikonal eikonal(200, 10, rocks, source);
    double worst = 0;
    for (int angle = 0; angle < 360; angle += 7) {
        const Point place = Point{1000, 1000} + Point{radius, 0}.turned(radians(angle));
        worst = std::max(worst, std::abs(eikonal.time_at(place).value_or(0) / exact(place) - 1));
    }
    return worst;
}

TEST(Eikonal, matches_closed_forms) {
    const Point source{813, 927};
    const auto speed = [](Point place) { return 1500 + 0.5 * place.x + 0.9 * place.z; };
    const double slope = std::hypot(0.5, 0.9);
    expect_below("a slanted gradient",
                 eikonal_error([&](Point place) { return Rock{speed(place)}; }, source, 700,
                               [&](Point place) {
                                   return std::acosh(1 + std::pow(slope * (place - source).length(), 2) /
                                                             (2 * speed(source) * speed(place))) /
                                          slope;
                               }),
                 0.002);

    const Rock shale{.vp = 3000, .epsilon = 0.3, .delta = 0.1, .tilt = radians(33)};
    expect_below(
        "tilted shale",
        eikonal_error([&](Point) { return shale; }, source, 900,
                      [&](Point place) { return (place - source).length() / shale.group_speed(place - source, 1); }),
        0.002);

    // A wall from the left edge, two nodes thick.
    const auto walled = [](Point place) {
        return Rock{place.x < 1000 && std::abs(place.z - 1060) < 10 ? 0.0 : 2000.0};
    };
    expect_below(
        "round a wall",
        eikonal_error(walled, source, 900,
                      [&](Point place) {
                          const Point upper{1000, 1050}, lower{1000, 1070};
                          const auto is_past = [&](Point from, Point tip) {
                              return (place - from).dot((tip - from).turned(pi / 2)) > 0;
                          };
                          if (place.z < 1050 || !is_past(source, upper)) return (place - source).length() / 2000;
                          return ((upper - source).length() +
                                  (place.x > 1000 ? (place - upper).length() : 20 + (place - lower).length())) /
                                 2000;
                      }),
        0.02);
}

TEST(SeismicTheory, first_arrival_follows_edits_and_does_not_cross_a_crack) {
    Simulation simulation(scene_of(R"(
        physics = "elastic"
        grid = { size = [900, 400], spacing = 1 }
        shape = { at = [600, 200], size = [0.5, 100], angle = 31, material = "air" }
        source.at = [100, 0])"),
                          Backend::cpu);
    const auto first_at = [&](Point place) { return time_of(simulation, theory::first_arrivals, "first", place); };
    EXPECT_NEAR(first_at({400, 400}), 500.0 / 3000, 2e-4);
    simulation.edit({setting(simulation, "medium.vp", 2000.0)});
    EXPECT_NEAR(first_at({400, 400}), 500.0 / 2000, 3e-4);
    EXPECT_GT(first_at({850, 300}), std::hypot(750, 300) / 2000);
    simulation.edit({setting(simulation, "shape.0.size", Point{0.5, 900})});
    EXPECT_TRUE(std::isnan(first_at({850, 300})));
}

constexpr Rock shale{.vp = 3050, .vs = 1250, .density = 2400}, granite{.vp = 5500, .vs = 3200, .density = 2700},
    water{.vp = 1500, .density = 1000}, mud{.vp = 1900, .density = 1700};

TEST(Zoeppritz, matches_closed_forms_and_conserves_energy) {
    for (double angle = 0; angle < radians(89); angle += radians(4)) {
        const double p = std::sin(angle) / shale.vp;
        const auto cosine = [&](const Rock& near, double speed) {
            return std::sqrt(std::complex(1 - std::pow(std::sin(angle) * speed / near.vp, 2)));
        };
        const auto fluid = (mud.density * mud.vp * std::cos(angle) - water.density * water.vp * cosine(water, mud.vp)) /
                           (mud.density * mud.vp * std::cos(angle) + water.density * water.vp * cosine(water, mud.vp));
        EXPECT_LT(std::abs(scattered_by(water, mud, angle).reflected_p - fluid), 1e-12);

        // A free surface.
        const double a = 1 / (shale.vs * shale.vs) - 2 * p * p,
                     b = 4 * p * p * std::cos(angle) / shale.vp * cosine(shale, shale.vs).real() / shale.vs;
        EXPECT_NEAR(scattered_by(shale, {}, angle).reflected_p.real(), (b - a * a) / (b + a * a), 1e-12);
        EXPECT_NEAR(scattered_by(shale, {}, angle).reflected_s.real(),
                    4 * p * std::cos(angle) / shale.vs * a / (b + a * a), 1e-12);

        for (const auto& [near, far] :
             {std::pair{shale, granite}, {granite, shale}, {water, granite}, {shale, water}}) {
            const Scattered waves = scattered_by(near, far, angle);
            const auto flux = [&, from = near](const Rock& rock, double speed, std::complex<double> ratio) {
                return rock.density * speed * cosine(from, speed).real() * std::norm(ratio);
            };
            EXPECT_NEAR((flux(near, near.vp, waves.reflected_p) + flux(near, near.vs, waves.reflected_s) +
                         flux(far, far.vp, waves.passed_p) + flux(far, far.vs, waves.passed_s)) /
                            flux(near, near.vp, 1),
                        1, 1e-9);
        }
    }
}

void expect_zoeppritz(const Scene& scene, double widest, double tolerance) {
    const Player player = played(scene);
    const Avo avo(player.simulation());
    ASSERT_EQ(avo.obstacle(), "");
    for (const Avo::Mode mode : avo.modes()) {
        double worst = 0, reached = 0;
        for (const Avo::Ray& ray : avo.rays(mode)) {
            if (degrees(ray.angle) > widest) continue;
            worst = std::max(worst,
                             std::abs(avo.measured(ray, player.traces()).value_or(9) - avo.predicted(mode, ray.angle)));
            reached = std::max(reached, degrees(ray.angle));
        }
        EXPECT_GT(reached, widest - 3);
        expect_below(fmt::format("{} {} coefficient, worst error to {}", scene.physics().traits().name,
                                 Avo::name_of(mode), widest),
                     worst, tolerance);
    }
}

TEST(Zoeppritz, gas_sand_reflects_as_predicted) { expect_zoeppritz(built_in_scene("avo"), 45, 0.01); }

TEST(Zoeppritz, so_does_a_dipping_fluid) {
    expect_zoeppritz(scene_of(R"(
        physics = "acoustic"
        duration = 1.2
        grid = { size = [1800, 1000], spacing = 8 }
        shape = { kind = "layer", top = 600, dip = 7, vp = 1700, density = 1900 }
        source = { at = [300, 30] }
        receiver = { from = [100, 30], to = [1700, 30], count = 33 })"),
                     42, 0.01);
}

TEST(Zoeppritz, says_what_it_needs) {
    const auto obstacle = [](const Settings& settings) {
        return Avo(Simulation(scene_of(four_layers, settings), Backend::cpu)).obstacle();
    };
    EXPECT_TRUE(mentions(obstacle({"edges.top=free"}), {"ghosts"}));
    EXPECT_TRUE(mentions(obstacle({"shape.0.delta=0.1"}), {"isotropic"}));
    EXPECT_TRUE(mentions(obstacle({"receiver.0.to=[150, 0]"}), {"direct wave"}));
}

}  // namespace
}  // namespace wt::test::seismic_theory_test
