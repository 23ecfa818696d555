// Sources in a full space, against the closed forms of Aki & Richards (2002), equations 4.23 and 4.29.
#include "engine/physics/quake/taps.hpp"
#include "tests/support/quake.hpp"
#include "tests/support/random.hpp"

namespace wt::test::quake_source_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(QuakeSource);

using Vector = std::array<double, 3>;
using Tensor = std::array<Vector, 3>;

constexpr double width = 0.09, centre = 0.3, moment = 1e15;

const std::string full_space = in_rock(fmt::format(R"(
    duration = 1.3
    time_step = 0.005
    grid = {{ size = [2800, 2400, 2400], spacing = 100 }}
    edges.top = "absorbing"
    source = {{ at = [400, 600, 1700], frequency = {}, delay = {} }}
    receiver = {{ name = "r", at = [2400, 600, 1700] }})",
                                                   1 / (pi * width), centre));

double bell(double time) { return std::exp(-std::pow((time - centre) / width, 2)); }
double bell_slope(double time) { return -2 * (time - centre) / (width * width) * bell(time); }
double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

double near_field(const Signal& signal, double r, double time) {
    constexpr int pieces = 200;
    const double piece = (r / beta - r / alpha) / pieces;
    double sum = 0;
    for (int i = 0; i < pieces; ++i)
        sum += (r / alpha + (i + 0.5) * piece) * signal(time - r / alpha - (i + 0.5) * piece) * piece;
    return sum;
}

Vector ray_to(Point offset) {
    return {offset.x / offset.length(), offset.y / offset.length(), -offset.z / offset.length()};
}

Signal velocity_from(const Tensor& m, Point offset, int n) {
    const double r = offset.length(), scale = moment / (width * std::sqrt(pi)) / (4 * pi * rho);
    const Vector g = ray_to(offset);
    const double radial = g[n] * dot(g, {dot(m[0], g), dot(m[1], g), dot(m[2], g)}), across = dot(m[n], g),
                 swell = g[n] * (m[0][0] + m[1][1] + m[2][2]);
    return [=](double t) {
        return scale * ((15 * radial - 3 * swell - 6 * across) * near_field(bell, r, t) / std::pow(r, 4) +
                        (6 * radial - swell - 2 * across) * bell(t - r / alpha) / std::pow(alpha * r, 2) -
                        (6 * radial - swell - 3 * across) * bell(t - r / beta) / std::pow(beta * r, 2) +
                        radial * bell_slope(t - r / alpha) / (std::pow(alpha, 3) * r) -
                        (radial - across) * bell_slope(t - r / beta) / (std::pow(beta, 3) * r));
    };
}

Tensor double_couple(double strike, double dip, double rake) {
    const double sf = std::sin(radians(strike)), cf = std::cos(radians(strike)), sd = std::sin(radians(dip)),
                 cd = std::cos(radians(dip)), sr = std::sin(radians(rake)), cr = std::cos(radians(rake));
    const Vector n{sd * cf, -sd * sf, cd}, d{cr * sf - sr * cd * cf, cr * cf + sr * cd * sf, sr * sd};
    Tensor m{};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) m[i][j] = n[i] * d[j] + d[i] * n[j];
    }
    return m;
}

// Over all three components together.
double misfit_of(const Recording& recording, const std::function<Signal(int)>& expected) {
    double error = 0, size = 0;
    for (int n = 0; n < 3; ++n) {
        const Trace& trace = recording.at(fmt::format("r.{}", components[n]));
        const Signal signal = expected(n);
        for (std::size_t i = 0; i < trace.values.size(); ++i) {
            const double value = signal(trace.time(i));
            error += std::pow(trace.values[i] - value, 2);
            size += value * value;
        }
    }
    return std::sqrt(error / size);
}

const Point source_at = Point::xyz(400, 600, 1700), oblique = Point::xyz(1430, 1170, -860);
const std::string with_moment = with("source.0.moment", moment),
                  obliquely = with_xyz("receiver.r.at", source_at + oblique);

TEST_P(QuakeSource, explosion_matches_the_closed_form) {
    const Recording heard = run(full_space, {"source.0.kind=explosion", with_moment, obliquely});
    constexpr Tensor identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    expect_below("misfit", misfit_of(heard, [&](int n) { return velocity_from(identity, oblique, n); }), 0.02);
}

TEST_P(QuakeSource, shear_wave_of_mxy_matches_the_closed_form_on_the_x_axis) {
    const Trace north = run(full_space, {with_moment}).at("r.north");
    constexpr Tensor mxy{{{0, 1, 0}, {1, 0, 0}, {0, 0, 0}}};
    expect_below("misfit", north.misfit(velocity_from(mxy, {2000, 0}, 1)), 0.05);
}

TEST_P(QuakeSource, any_strike_dip_and_rake_matches_the_closed_form) {
    double worst = 0;
    for_all(6, [&] {
        const double strike = pick(360), dip = pick(91), rake = pick(360) - 180;
        const Point shift = Point::xyz(pick(100), pick(100), pick(100));
        const Recording heard =
            run(full_space, {with_moment, obliquely, with_xyz("source.0.at", source_at + shift),
                             with("source.0.strike", strike), with("source.0.dip", dip), with("source.0.rake", rake)});
        worst = std::max(worst, misfit_of(heard, [&](int n) {
                             return velocity_from(double_couple(strike, dip, rake), oblique - shift, n);
                         }));
    });
    expect_below("worst misfit", worst, 0.03);
}

TEST_P(QuakeSource, force_matches_the_solution_of_stokes) {
    const Recording heard = run(full_space, {"source.0.kind=force", "source.0.wavelet=gaussian",
                                             "source.0.direction=[2, -1, 2]", "source.0.amplitude=3e12", obliquely});
    const Vector force{2e12, -1e12, -2e12}, g = ray_to(oblique);
    const double r = oblique.length();
    const auto expected = [&](int n) -> Signal {
        return [&, radial = g[n] * dot(g, force), own = force[n]](double t) {
            return ((3 * radial - own) * near_field(bell_slope, r, t) / std::pow(r, 3) +
                    radial * bell_slope(t - r / alpha) / (alpha * alpha * r) -
                    (radial - own) * bell_slope(t - r / beta) / (beta * beta * r)) /
                   (4 * pi * rho);
        };
    };
    expect_below("misfit", misfit_of(heard, expected), 0.03);
}

TEST_P(QuakeSource, fault_is_the_sum_of_its_patches_each_delayed_by_the_rupture) {
    const Point middle = Point::xyz(700, 800, 1700), along = Point::xyz(0.5, std::sqrt(0.75), 0) * 1000,
                down = Point::xyz(std::sqrt(0.75) / 2, -0.25, std::sqrt(0.75)) * 600,
                first = middle - along * 0.4 + down * 0.25;
    Simulation simulation = start(
        full_space, {"source.0.kind=fault", with_xyz("source.0.at", middle), with_moment, obliquely, "duration=1.5",
                     "source.0={ strike = 30, dip = 60, rake = 110, length = 1000, width = 600, rupture_speed = 2500 }",
                     "source.0={ hypocentre_along = 0.1, hypocentre_down = 0.75 }"});
    const auto expected = [&](int n) -> Signal {
        return [&, n](double t) {
            constexpr int side = 6;
            double sum = 0;
            for (int i = 0; i < 2 * side; ++i) {
                for (int j = 0; j < side; ++j) {
                    const Point patch =
                        middle + along * ((i + 0.5) / (2 * side) - 0.5) + down * ((j + 0.5) / side - 0.5);
                    sum += velocity_from(double_couple(30, 60, 110), source_at + oblique - patch,
                                         n)(t - (patch - first).length() / 2500);
                }
            }
            return sum / (2 * side * side);
        };
    };
    expect_below("misfit", misfit_of(record(simulation), expected), 0.06);
    EXPECT_NEAR(slip_of(simulation.model(), simulation.now().sources()[0]), moment / (rho * beta * beta * 6e5), 1e-6);
}

TEST_P(QuakeSource, loss_does_not_make_its_strength_depend_on_the_cell_that_it_is_in) {
    const auto peak = [&](Point shift) {
        return run(full_space, {"medium.qs=20", "duration=1", with_xyz("source.0.at", source_at + shift),
                                with_xyz("receiver.r.at", source_at + shift + Point{2000, 0})})
            .at("r.north")
            .largest();
    };
    const double plain = peak({0, 50});
    for (const Point shift : {Point{100, 50}, Point{0, 150, 100}}) expect_close("ratio", peak(shift) / plain, 1, 0.02);
}

}  // namespace
}  // namespace wt::test::quake_source_test
