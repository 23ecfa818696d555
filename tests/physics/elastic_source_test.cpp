// What forces, explosions and probes send out, against closed forms and published traces. No scale is fitted.
#include "tests/support/elastic.hpp"
#include "tests/support/files.hpp"

namespace wt::test::elastic_source_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(ElasticSource);

constexpr double vp = 1732, vs = 1000, density = 2000, frequency = 20, delay = 0.075;
constexpr Point offset{71.1, 47.6};  // from the source to the receiver, neither of which is on a node

constexpr std::string_view full_space = R"(
    physics = "elastic"
    duration = 0.25
    grid = { size = [120, 100], spacing = 1 }
    medium = { vp = 1732, vs = 1000, density = 2000 }
    source = { at = [25.3, 25.2], frequency = 20, delay = 0.075, amplitude = 1 }
    receiver = { name = "r", at = [96.4, 72.8] })";

using Field = std::function<double(Point)>;

Field slope(const Field& field, Point direction) {
    return [=](Point at) { return (field(at + direction * 0.05) - field(at - direction * 0.05)) / 0.1; };
}

// With G_c for the scalar wave of speed c, rho u = f G_s + grad (f . grad) of the double time integral of
// vp^2 G_p - vs^2 G_s.
TEST_P(ElasticSource, point_force_matches_the_full_space_solution) {
    const Point force = Point{1, 2}.unit();
    const Signal wavelet = ricker(frequency, delay);
    const Signal rate = [&](double time) { return (wavelet(time + 1e-6) - wavelet(time - 1e-6)) / 2e-6; };
    const Signal integral = [](double time) {
        return (time - delay) * std::exp(-std::pow(pi * frequency * (time - delay), 2));
    };
    Recording traces = record_channels(start(full_space, {with("source.0.direction", force)}));
    for (const auto& [name, direction] : {std::pair{"r.vx", Point{1, 0}}, {"r.vz", Point{0, 1}}}) {
        const Point component = direction;
        const Signal exact = [&](double time) {
            const Field potential = [&](Point at) {
                return vp * vp * cylindrical_wave(integral, vp, at.length())(time) -
                       vs * vs * cylindrical_wave(integral, vs, at.length())(time);
            };
            return (force.dot(component) * cylindrical_wave(rate, vs, offset.length())(time) +
                    slope(slope(potential, force), component)(offset)) /
                   density;
        };
        expect_below(fmt::format("{} misfit", name), traces[name].misfit(exact), 0.03);
    }
}

// rho v = -grad G_p, for the moment rate.
TEST_P(ElasticSource, explosion_matches_the_full_space_solution) {
    Recording traces = record_channels(start(full_space, {"source.0.kind=explosion"}));
    for (const auto& [name, direction] : {std::pair{"r.vx", Point{1, 0}}, {"r.vz", Point{0, 1}}}) {
        const Point component = direction;
        const Signal exact = [&](double time) {
            const Field wave = [&](Point at) {
                return cylindrical_wave(ricker(frequency, delay), vp, at.length())(time);
            };
            return -slope(wave, component)(offset) / density;
        };
        expect_below(fmt::format("{} misfit", name), traces[name].misfit(exact), 0.03);
    }
}

// A double couple is two pairs of opposed forces, so its field is a slope of the force's. A thrust that dips 30° down
// to the right squeezes the rock along a line 15° from the level, which rises to the right, and stretches it across.
TEST_P(ElasticSource, double_couple_matches_the_full_space_solution) {
    const Point squeezed = Point{1, 0}.turned(radians(-15)), stretched = squeezed.turned(radians(90));
    const Signal wavelet = ricker(frequency, delay);
    const Signal twice_integrated = [](double time) {
        return -std::exp(-std::pow(pi * frequency * (time - delay), 2)) / (2 * std::pow(pi * frequency, 2));
    };
    Recording traces = record_channels(start(full_space, {"source.0.kind=double-couple", "source.0.dip=30"}));
    for (const auto& [name, direction] : {std::pair{"r.vx", Point{1, 0}}, {"r.vz", Point{0, 1}}}) {
        const Point component = direction;
        const Signal exact = [&](double time) {
            const Field shear = [&](Point at) { return cylindrical_wave(wavelet, vs, at.length())(time); };
            const Field potential = [&](Point at) {
                return vp * vp * cylindrical_wave(twice_integrated, vp, at.length())(time) -
                       vs * vs * cylindrical_wave(twice_integrated, vs, at.length())(time);
            };
            const auto of_pair = [&](Point way) {
                return -way.dot(component) * slope(shear, way)(offset) -
                       slope(slope(slope(potential, way), way), component)(offset);
            };
            return (of_pair(stretched) - of_pair(squeezed)) / density;
        };
        expect_below(fmt::format("{} misfit", name), traces[name].misfit(exact), 0.03);
    }
}

// A moment M leaves the ground M / (2 pi rho vp^2 r) further out.
TEST_P(ElasticSource, explosion_moves_the_ground_outward_for_good) {
    const Trace trace = record_channels(start(
        full_space, {"source.0.kind=explosion", "source.0.wavelet=gaussian", "receiver.0.at=[37.3, 25.2]"}))["r.vx"];
    const double moment = 1 / (std::sqrt(pi) * frequency);
    const double moved = mean_of(trace.values) * trace.time(trace.values.size());
    expect_close("displacement over the static one", moved * 2 * pi * density * vp * vp * 12 / moment, 1, 0.02);
}

TEST_P(ElasticSource, surface_force_matches_the_published_solution_of_lambs_problem) {
    const auto path = reference_data("seismograms/lamb_2d.csv");
    if (path.empty()) GTEST_SKIP() << "WAVETANK_DATA does not name the reference data";
    const Table table = read_table(path);
    const std::vector<double>& times = table["t_s"];
    const double interval = (times.back() - times[0]) / static_cast<double>(table.rows() - 1);
    const Trace along{0.09 + times[0], interval, table["vx_m_s"]}, up{0.09 + times[0], interval, table["vz_up_m_s"]};
    Recording traces = record_channels(start(in_elastic(R"(
        duration = 0.85
        grid = { size = [1030, 120], spacing = 1 }
        edges.top = "free"
        medium = { vp = 3200, vs = 1847.5, density = 2200 }
        source = { at = [20, 0], frequency = 14.5, delay = 0.09, amplitude = 1 }
        receiver = { name = "r", at = [1010, 0] })")));
    expect_below("vx misfit", traces["r.vx"].misfit(along), 0.02);
    expect_below("vz misfit", traces["r.vz"].misfit([&](double time) { return -up(time); }), 0.02);
}

// So wide that the waves from its ends come too late.
constexpr std::string_view wide_probe = R"(
    physics = "elastic"
    grid = { size = [400, 80], spacing = 1 }
    source = { kind = "contact", width = 380, taper = 0, wavelet = "ricker", amplitude = 1e6, delay = 0.06 }
    receiver = [{ name = "ahead", at = [200, 60] }, { name = "behind", at = [200, 20] }])";

Signal launched(double impedance, double speed, double distance) {
    return [=](double time) { return 1e6 / impedance * ricker(speed / 50, 0.06 + distance / speed)(time); };
}

TEST_P(ElasticSource, contact_probe_launches_its_traction_over_the_impedance) {
    for (const auto& [wave, channel, speed] : {std::tuple{"p", "behind.vz", vp}, {"shear", "behind.vx", vs}}) {
        const Trace trace =
            record_channels(start(wide_probe, {"edges.top=free", "medium={ vp = 1732, vs = 1000, density = 2000 }",
                                               with("source.0.wave", wave), with("source.0.frequency", speed / 50),
                                               with("duration", 0.06 + 60 / speed)}))[channel];
        expect_below(fmt::format("{} misfit", wave), trace.misfit(launched(density * speed, speed, 20)), 0.02);
    }
}

TEST_P(ElasticSource, immersion_probe_sends_its_wave_one_way) {
    for (const double depth : {40.0, 40.3, 40.5}) {
        Recording traces = record_channels(start(
            wide_probe, {"medium.material=water", "source.0.kind=immersion", with("source.0.at", Point{200, depth}),
                         with("source.0.frequency", 1480.0 / 50), "duration=0.11"}));
        expect_below(fmt::format("misfit ahead, from {} m", depth),
                     traces["ahead.vz"].misfit(launched(1000 * 1480, 1480, 60 - depth)), 0.02);
        expect_below(fmt::format("behind over ahead, from {} m", depth),
                     traces["behind.vz"].largest() / traces["ahead.vz"].largest(), 0.01);
    }
}

TEST_P(ElasticSource, source_and_receiver_can_change_places_in_a_random_medium) {
    const auto trace = [&](const char* edge, Point from, Point direction, Point to, const char* channel) {
        return record_channels(start(in_elastic(R"(
            duration = 0.12
            grid = { size = [90, 70], spacing = 1 }
            edges = { top = "free", left = "rigid" }
            medium = { material = "aluminium", epsilon = 0.1, shear_viscosity = 1e5 }
            shape = [{ kind = "layer", top = 50, dip = 10, material = "water" },
                     { kind = "ellipse", at = [40, 20], size = [20, 9], angle = 30, material = "lead", damping = 40 }]
            flaw = [{ kind = "grain", grain_size = 5, contrast = 0.3 },
                    { kind = "porosity", at = [60, 25], size = [30, 20], pore_size = 3 }]
            source.frequency = 60
            receiver.name = "r")"),
                                     {with("edges.right", edge), with("edges.bottom", edge), with("source.0.at", from),
                                      with("source.0.direction", direction), with("receiver.0.at", to)}))[channel];
    };
    const Point surface{12.3, 0};
    // Where a sponge meets another absorber, what little comes back is not reciprocal.
    for (const auto& [edge, bound] : {std::pair{"free", 1e-4}, {"absorbing", 1e-3}}) {
        for (const Point other : {Point{80.6, 38.2}, Point{30.4, 64.7}}) {
            expect_below(
                fmt::format("misfit at a depth of {} m, with {} edges", other.z, edge),
                trace(edge, surface, {1, 0}, other, "r.vz").misfit(trace(edge, other, {0, 1}, surface, "r.vx")), bound);
        }
    }
}

}  // namespace
}  // namespace wt::test::elastic_source_test
