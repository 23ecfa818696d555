// Loss, the surface and layers in three dimensions.
#include <complex>
#include <numeric>

#include "engine/model/library.hpp"
#include "kernels/equations/quake.hpp"
#include "tests/support/files.hpp"
#include "tests/support/quake.hpp"

namespace wt::test::quake_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(QuakeWave);

std::complex<double> spectrum_at(const Trace& trace, double frequency) {
    std::complex<double> sum;
    for (std::size_t i = 0; i < trace.values.size(); ++i)
        sum += std::polar(1.0, -2 * pi * frequency * trace.time(i)) * trace.values[i];
    return sum;
}

TEST_P(QuakeWave, q_is_as_given_and_speeds_hold_at_the_reference_frequency) {
    const std::string scene = in_rock(R"(
        duration = 2.6
        time_step = 0.005
        grid = { size = [6600, 1600, 1600], spacing = 100 }
        edges.top = "absorbing"
        attenuation = { band = [0.1, 40], reference = 2 }
        source = { at = [300, 800, 800], frequency = 3.5 }
        receiver = [{ name = "near", at = [3300, 800, 800] }, { name = "far", at = [6300, 800, 800] }])");
    for (const auto& [kind, field, speed, q] :
         {std::tuple("moment", "north", beta, 20.0), {"explosion", "east", alpha, 30.0}}) {
        const std::string source = with("source.0.kind", kind);
        const Recording elastic = run(scene, {source}), lossy = run(scene, {source, "medium.qs=20", "medium.qp=30"});
        for (const double frequency : {2, 3, 4}) {
            const auto passage = [&, name = std::string(field)](const Recording& heard) {
                return spectrum_at(heard.at("far." + name), frequency) /
                       spectrum_at(heard.at("near." + name), frequency);
            };
            const std::complex<double> change = std::log(passage(lossy) / passage(elastic));
            expect_close(fmt::format("Q of {} at {} Hz", kind, frequency),
                         -pi * frequency * 3000 / (speed * change.real()), q, 0.15 * q);
            expect_close(fmt::format("speed of {} at {} Hz", kind, frequency),
                         1 + change.imag() * speed / (2 * pi * frequency * 3000), std::pow(frequency / 2, 1 / (pi * q)),
                         0.004);
        }
    }
}

TEST_P(QuakeWave, shallow_explosion_lifts_the_ground_and_makes_a_rayleigh_wave) {
    const Recording heard = run(in_rock(R"(
        duration = 2.4
        time_step = 0.005
        grid = { size = [5800, 1200, 2000], spacing = 100 }
        source = { kind = "explosion", at = [400, 600, 150], frequency = 3.537, delay = 0.3 }
        receiver = [{ name = "a", at = [3400, 600, 0] }, { name = "b", at = [5400, 600, 0] }, { name = "c", at = [700, 900, 0] }])"));
    const auto arrival = [&](const char* name, double distance) {
        return heard.at(name).around(0.3 + distance / 3185, 0.35).arrival();
    };
    expect_close("Rayleigh speed over vs", 2000 / (arrival("b.up", 5000) - arrival("a.up", 3000)) / beta, 0.9194,
                 0.03 * 0.9194);
    for (const char* component : components) {
        const std::vector<double>& values = heard.at(fmt::format("c.{}", component)).values;
        EXPECT_GT(std::accumulate(values.begin(), values.end(), 0.0), 0) << "it stays moved outward: " << component;
    }
}

// A sign, a weight or a cell that was wrong anywhere near the surface would break this.
TEST_P(QuakeWave, source_and_station_can_change_places) {
    const std::string scene = in_rock(R"(
        duration = 1.2
        grid = { size = [1500, 1500, 1000], spacing = 100 }
        shape = { kind = "basin", at = [500, 600, 0], size = [900, 800, 330], vp = 4000, vs = 2000, density = 2200 }
        source = { kind = "force", frequency = 1.5 }
        receiver.name = "r")");
    const Point a = Point::xyz(430, 520, 0), b = Point::xyz(1170, 1040, 140);
    const Trace there = run(scene, {with_xyz("source.0.at", a), "source.0.direction=[0, 0, -1]",
                                    with_xyz("receiver.r.at", b), "duration=2"})
                            .at("r.east");
    const Trace back = run(scene, {with_xyz("source.0.at", b), "source.0.direction=[1, 0, 0]",
                                   with_xyz("receiver.r.at", a), "duration=2"})
                           .at("r.up");
    expect_below("misfit", there.misfit(back), 0.01);
}

// A boundary that was shifted would echo sooner to one side than to the other. It may fall within a cell.
TEST_P(QuakeWave, layer_boundary_lies_where_the_scene_puts_it) {
    const std::string scene = in_rock(R"(
        duration = 2
        time_step = 0.005
        grid = { size = [600, 600, 5000], spacing = 100 }
        edges.top = "absorbing"
        shape = { kind = "layer", density = 2700 }
        source = { kind = "force", direction = [1, 0, 0], frequency = 2 }
        receiver.name = "r")");
    const auto echo_time = [&](double source_depth, const std::string& layer) {
        const Point place = Point::xyz(300, 300, source_depth);
        Settings settings{with_xyz("source.0.at", place), with_xyz("receiver.r.at", place)};
        const Trace direct = run(scene, settings).at("r.east");
        settings.push_back("shape.0={ vp = 6600, vs = 3800, density = 3000, " + layer + " }");
        Trace echo = run(scene, settings).at("r.east");
        for (std::size_t i = 0; i < echo.values.size(); ++i) echo.values[i] -= direct.values[i];
        return echo.arrival();
    };
    for (const double depth : {2500, 2530, 2550}) {
        const double below = echo_time(depth - 1700, with("top", depth)),
                     above = echo_time(depth + 1700, with("bottom", depth));
        expect_close("shift, in cells", beta * (below - above) / 4 / 100, 0, 0.1);
    }
}

TEST_P(QuakeWave, loh1_matches_the_published_solution) {
    const std::filesystem::path file = reference_data("seismograms/loh1_sigma0.2.csv");
    if (file.empty()) GTEST_SKIP() << "WAVETANK_DATA does not name a folder with seismograms/loh1_sigma0.2.csv";
    const Table published = read_table(file);
    Simulation simulation(open_scene("loh1", Settings{"grid.spacing=100"}), GetParam());
    const Recording heard = record(simulation);
    const Trace &east = heard.at("station.east"), &north = heard.at("station.north"), &up = heard.at("station.up");
    const auto check = [&](const char* name, const Signal& ours) {
        expect_below(name, Trace{0, published["t_s"][1], published[name]}.between(0, 9).misfit(ours), 0.06);
    };
    check("v_radial", [&](double t) { return 0.6 * north(t) + 0.8 * east(t); });
    check("v_transverse", [&](double t) { return 0.6 * east(t) - 0.8 * north(t); });
    check("v_down", [&](double t) { return -up(t); });
}

TEST(QuakeSurface, derivatives_are_exact_for_parabolas) {
    for (const Stagger where : {Stagger::face, Stagger::node}) {
        const closure::Table table = closure::derivative(where);
        const double own = where == Stagger::node ? 0.5 : 0;
        for (int row = 0; row < closure::rows; ++row) {
            for (const int power : {1, 2}) {
                double slope = 0;
                for (int k = 0; k < closure::width; ++k)
                    slope += closure::near_weight * table[row][k] * std::pow(k + 0.5 - own, power);
                EXPECT_NEAR(slope, power * std::pow(row + own, power - 1), 1e-5) << row;
            }
        }
    }
}

}  // namespace
}  // namespace wt::test::quake_wave_test
