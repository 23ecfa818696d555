// How elastic waves travel, fade and reflect, against closed forms.
#include <complex>

#include "tests/support/elastic.hpp"

namespace wt::test::elastic_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(ElasticWave);

// Lines of force are long enough that nothing from their ends arrives in time, so the waves at the middle are plane.

TEST_P(ElasticWave, back_wall_echoes_of_a_steel_plate_keep_time) {
    const Trace trace = record_channels(start(in_elastic(R"(
        duration = "17 us"
        grid = { size = ["200 mm", "20 mm"], spacing = "0.2 mm" }
        edges = { top = "free", bottom = "free" }
        medium = { vp = 5850, vs = 3220, density = 7800 }
        source = { from = [0, 0], to = ["200 mm", 0], frequency = "0.8 MHz", delay = "1.5 us", amplitude = 1 }
        receiver = { name = "r", at = ["100 mm", 0] })")))["r.vz"];
    const double period = 2 * 0.02 / 5850;
    const auto echo = [&](int n) { return trace.around(1.5e-6 + n * period, 1.5e-6).peak().time; };
    expect_close("microseconds between echoes", 1e6 * (echo(2) - echo(1)), 6.838, 0.005 * 6.838);
}

// The stress furthest from zero down the middle of the model, between two depths.
double stress_peak(Simulation& simulation, double time, double from, double to) {
    simulation.advance(step_at(time, simulation.time_step()) - simulation.step());
    const Grid& grid = simulation.grid();
    const std::vector<double> stress = field_of(simulation, Elastic::szz);
    Trace column{grid.spacing / 2, grid.spacing};
    for (int z = 0; z < grid.nz(); ++z) column.values.push_back(stress[z * grid.nx() + grid.nx() / 2]);
    return column.between(from, to).peak().value;
}

TEST_P(ElasticWave, steel_under_water_reflects_and_transmits_by_its_impedance) {
    Simulation simulation = start(in_elastic(R"(
        grid = { size = [640, 260], spacing = 1 }
        medium.material = "water"
        shape = { kind = "layer", top = 70, vp = 5850, vs = 3220, density = 7800 }
        source = { from = [0, 10], to = [640, 10], frequency = 40, delay = 0.03, amplitude = 1 })"));
    const double water = 1000 * 1480, steel = 7800 * 5850, reflection = (steel - water) / (steel + water);
    const double incident = stress_peak(simulation, 0.03 + 35.0 / 1480, 20, 70), met = 0.03 + 60.0 / 1480;
    expect_close("incident stress", incident, -0.5, 0.01);
    expect_close("transmission", stress_peak(simulation, met + 0.018, 70, 260) / incident, 1 + reflection,
                 0.02 * (1 + reflection));
    expect_close("reflection", stress_peak(simulation, met + 0.024, 0, 70) / incident, reflection, 0.02 * reflection);
}

constexpr std::string_view slab = R"(
    physics = "elastic"
    duration = 0.22
    grid = { size = [760, 110], spacing = 1 }
    medium = { vp = 1732, vs = 1000, density = 2000 }
    source = { from = [0, 30], to = [760, 30], delay = 0.05, amplitude = 1 }
    receiver = [{ name = "inside", at = [380, 60] }, { name = "edge", at = [380, 110] }])";

struct Polarity {
    const char *name, *channel;
    double speed;
    Point direction;

    Settings of_wavelength(double cells) const {
        return {with("source.0.direction", direction), with("source.0.frequency", speed / cells)};
    }
};
constexpr std::array<Polarity, 2> p_and_s{{{"P", ".vz", 1732, {0, 1}}, {"S", ".vx", 1000, {1, 0}}}};

// The stress of a wave is its velocity times the impedance, with the sign of its direction. So the stress returns
// upright from a rigid edge, where the velocity is inverted, and inverted from a free one.
TEST_P(ElasticWave, free_edge_doubles_the_velocity_and_a_rigid_one_holds_it_still) {
    for (const Polarity& wave : p_and_s) {
        for (const auto& [edge, sign] : {std::pair{"free", 1}, {"rigid", -1}}) {
            Recording traces =
                record_channels(start(slab, wave.of_wavelength(40) + Settings{with("edges.bottom", edge)}));
            const auto pulse = [&](const std::string& receiver, double path) {
                return traces[receiver + wave.channel].around(0.05 + path / wave.speed, 40 / wave.speed);
            };
            const double incident = 1 / (2 * 2000 * wave.speed);
            const std::string what = fmt::format("{} at a {} edge", wave.name, edge);
            expect_close(what + ", incident", pulse("inside", 30).peak().value / incident, 1, 0.02);
            expect_close(what + ", on it", pulse("edge", 80).peak().value / incident, 1 + sign, 0.04);
            const Peak echo = pulse("inside", 130).peak();
            expect_close(what + ", echo", echo.value / incident, sign, 0.02);
            expect_close(what + ", path of the echo in cells", (echo.time - 0.05) * wave.speed, 130, 0.5);
        }
    }
}

TEST_P(ElasticWave, stress_returns_inverted_from_a_free_edge_and_upright_from_a_rigid_one) {
    for (const auto& [edge, sign] : {std::pair{"free", -1}, {"rigid", 1}}) {
        Simulation simulation = start(slab, p_and_s[0].of_wavelength(40) + Settings{with("edges.bottom", edge)});
        const double incident = stress_peak(simulation, 0.05 + 40.0 / 1732, 50, 110);
        expect_close(edge, stress_peak(simulation, 0.05 + 120.0 / 1732, 50, 110) / incident, sign, 0.02);
    }
}

TEST_P(ElasticWave, plate_of_fifty_cells_in_air_rings_like_fifty_cells) {
    for (const Polarity& wave : p_and_s) {
        const Trace trace = record_channels(
            start(in_elastic(R"(
            grid = { size = [900, 56], spacing = 1 }
            edges = { top = "free", bottom = "free" }
            medium.material = "air"
            shape = { kind = "layer", top = 3, bottom = 53, vp = 1732, vs = 1000, density = 2000 }
            source = { from = [0, 3], to = [900, 3], delay = 0.06, amplitude = 1 }
            receiver = { name = "r", at = [450, 3] })"),
                  wave.of_wavelength(50) +
                      Settings{with("duration", 0.06 + 230 / wave.speed)}))[std::string("r") + wave.channel];
        const auto echo = [&](int n) { return trace.around(0.06 + n * 100 / wave.speed, 25 / wave.speed).peak().time; };
        expect_close(fmt::format("{} thickness", wave.name), (echo(2) - echo(1)) * wave.speed / 2, 50, 0.2);
    }
}

// The pulse's highest frequency, 2.5 times its peak, has 20 cells to a wavelength.
TEST_P(ElasticWave, rayleigh_wave_has_its_speed) {
    const double speed = 1000 * std::sqrt(2 - 2 / std::numbers::sqrt3);
    Recording traces = record_channels(start(in_elastic(R"(
        duration = 0.85
        grid = { size = [660, 80], spacing = 1 }
        edges.top = "free"
        medium = { vp = 1732.05, vs = 1000 }
        source = { at = [20, 0], frequency = 18.4, delay = 0.07, amplitude = 1 }
        receiver = [{ name = "near", at = [320, 0] }, { name = "far", at = [620, 0] }])")));
    const auto arrival = [&](const char* name, double path) {
        return traces[name].around(0.07 + path / speed, 0.1).arrival();
    };
    expect_close("speed over vs", 0.3 / (arrival("far.vz", 600) - arrival("near.vz", 300)), speed / 1000,
                 0.02 * 0.9194);
}

// A plane pulse of 40 cells that travels at an angle from straight down, as it passes two places.
struct Passage {
    static constexpr double cells = 50;
    Trace near, far;

    Passage(Backend backend, const Settings& medium, double speed, double degrees, Point motion, double spacing = 1) {
        const Point normal{std::sin(degrees * pi / 180), std::cos(degrees * pi / 180)}, along{normal.z, -normal.x};
        const Point size = Point{std::abs(along.x), std::abs(along.z)} * 480 + normal * (degrees == 45 ? 0 : 80);
        const Point whole{std::ceil(size.x), std::ceil(size.z)},
            centre = whole * 0.5 - normal * (degrees == 45 ? 0 : 30);
        const double period = 40 * spacing / speed;
        const Settings layout{with("grid.size", whole * spacing),
                              with("grid.spacing", spacing),
                              with("duration", 4 * period),
                              with("source.0.from", (centre - along * 239) * spacing),
                              with("source.0.to", (centre + along * 239) * spacing),
                              with("source.0.direction", motion),
                              with("source.0.frequency", 1 / period),
                              with("receiver.0.at", (centre + normal * 10) * spacing),
                              with("receiver.1.at", (centre + normal * (10 + cells)) * spacing)};
        const Scene scene = scene_of(in_elastic(R"(
            source = { from = [0, 0], to = [0, 0], amplitude = 1 }
            receiver = [{ name = "near" }, { name = "far" }])"),
                                     layout + medium);
        Recording traces = record_channels({scene, backend});
        const char* component = std::abs(motion.x) > std::abs(motion.z) ? ".vx" : ".vz";
        near = traces[std::string("near") + component];
        far = traces[std::string("far") + component];
    }

    double nepers_lost_at(double frequency) const {
        const auto amplitude = [&](const Trace& trace) {
            std::complex<double> sum;
            for (std::size_t i = 0; i < trace.values.size(); ++i)
                sum += trace.values[i] * std::polar(1.0, 2 * pi * frequency * trace.time(i));
            return std::abs(sum);
        };
        return std::log(amplitude(near) / amplitude(far));
    }
};

TEST_P(ElasticWave, viscosity_damps_as_kelvin_and_voigt_say_in_any_direction) {
    const Settings medium{
        "medium={ vp = 1800, vs = 1040, density = 2000, viscosity = 6.8358, shear_viscosity = 13.7672 }"};
    const auto expect_loss = [&](const char* wave, double speed, double viscosity, double degrees, Point motion) {
        const double omega = 2 * pi * 5e5, spacing = speed / 5e5 / 40;
        const double expected = omega * omega * viscosity / (2 * 2000 * std::pow(speed, 3));
        const Passage passage(GetParam(), medium, speed, degrees, motion, spacing);
        expect_close(fmt::format("{} at {} degrees, Np/m", wave, degrees),
                     passage.nepers_lost_at(5e5) / (Passage::cells * spacing), expected, 0.05 * expected);
    };
    expect_loss("P", 1800, 6.8358 + 2 * 13.7672, 0, {0, 1});
    expect_loss("P", 1800, 6.8358 + 2 * 13.7672, 45, {1, 1});
    expect_loss("S", 1040, 13.7672, 0, {1, 0});
    expect_loss("S", 1040, 13.7672, 45, {1, -1});
}

TEST_P(ElasticWave, damping_takes_half_its_rate_from_the_amplitude) {
    for (const Polarity& wave : p_and_s) {
        const Passage passage(GetParam(), {"medium={ vp = 1732, vs = 1000, damping = 20 }"}, wave.speed, 0,
                              wave.direction);
        expect_close(fmt::format("{} decay in 1/s", wave.name),
                     passage.nepers_lost_at(wave.speed / 40) * wave.speed / Passage::cells, 10, 0.2);
    }
}

TEST_P(ElasticWave, anisotropic_speeds_solve_the_christoffel_equation) {
    const double c33 = 2000.0 * 2000, c55 = 1200.0 * 1200, c11 = c33 * (1 + 2 * 0.25);
    const double coupling = std::sqrt((c33 - c55) * (c33 * (1 + 2 * 0.1) - c55));  // C13 + C55
    for (const double degrees : {0, 45, 90}) {
        const double x = std::sin(degrees * pi / 180), z = std::cos(degrees * pi / 180);
        const double xx = c11 * x * x + c55 * z * z, zz = c55 * x * x + c33 * z * z, xz = coupling * x * z;
        const double turn = std::atan2(2 * xz, xx - zz) / 2;
        for (const int sign : {1, -1}) {
            const double speed = std::sqrt((xx + zz + sign * std::hypot(xx - zz, 2 * xz)) / 2);
            const Passage passage(GetParam(), {"medium={ vp = 2000, vs = 1200, epsilon = 0.25, delta = 0.1 }"}, speed,
                                  degrees, Point{1, 0}.turned(sign > 0 ? turn : turn + pi / 2));
            expect_close(fmt::format("{} at {} degrees", sign > 0 ? "qP" : "qS", degrees),
                         Passage::cells / (passage.far.peak().time - passage.near.peak().time), speed, 0.005 * speed);
        }
    }
}

// A slanted force sends both P and S waves at the cut.
TEST_P(ElasticWave, nothing_crosses_a_crack_of_one_cell_at_any_angle) {
    double leak = 0;
    for (const double degrees :
         {0.0, 3.0, 10.0, 20.0, 26.565, 30.0, 40.0, 45.0, 50.0, 60.0, 75.0, 90.0, 120.0, 135.0}) {
        const Point along = Point{1, 0}.turned(degrees * pi / 180), normal = along.turned(pi / 2), centre{24, 24};
        const Point half = along * (24 / std::max(std::abs(along.x), std::abs(along.z)));
        const auto place = [](Point p) { return fmt::format("[{:.6f}, {:.6f}]", std::abs(p.x), std::abs(p.z)); };
        for (const std::string& cut :
             {fmt::format("flaw = {{ kind = 'crack', from = {}, to = {} }}", place(centre - half),
                          place(centre + half)),
              fmt::format("shape = {{ at = [24.3, 24.1], size = [99, 0.01], angle = {}, material = 'air' }}",
                          degrees)}) {
            Recording traces = record_channels(
                start(in_elastic(R"(
                duration = 0.04
                grid = { size = [48, 48], spacing = 1 }
                medium.material = "steel"
                source = { direction = [1, 2], frequency = 130, amplitude = 1 }
                receiver = [{ name = "before" }, { name = "behind" }]
                )" + cut),
                      {with("source.0.at", centre - normal * 12), with("receiver.0.at", centre - normal * 4),
                       with("receiver.1.at", centre + normal * 4)}));
            const double through =
                (traces["behind.vx"].largest() + traces["behind.vz"].largest()) / traces["before.vz"].largest();
            EXPECT_EQ(through, 0) << cut;
            leak = std::max(leak, through);
        }
    }
    expect_close("leak", leak, 0, 0);
}

}  // namespace
}  // namespace wt::test::elastic_wave_test
