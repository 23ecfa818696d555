// The numbers of an ultrasonic testing lesson, out of the built-in scenes: 25 mm of steel at 5900 and 3230 m/s.
#include <complex>

#include "tests/support/echoes.hpp"

namespace wt::test::ultrasonic_lesson_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(UltrasonicLesson);

constexpr double plate = 25 * mm, perspex_p = 2730;
Set endless_depth() { return setting("elastic", "edges.bottom", "absorbing"); }

double snell(double angle, double from_speed, double to_speed) {
    return degrees(std::asin(std::sin(radians(angle)) * to_speed / from_speed));
}

// An amplitude for each whole degree from straight down.
struct Lobes {
    int first = 0;
    std::vector<double> heights;

    Trace part(double from, double to) const { return Trace{1.0 * first, 1, heights}.between(from, to); }
    double peak() const { return part(-90, 90).peak().time; }
    // Midway between where the highest lobe has fallen by 6 dB, which the ripples of a near field do not move.
    double centre(double from = -90, double to = 90) const {
        const Trace lobe = part(from, to);
        const Peak top = lobe.peak();
        const auto edge = [&](double step) {
            double angle = top.time;
            while (lobe(angle) > top.value / 2 && std::abs(angle) < 90) angle += step;
            return angle;
        };
        return (edge(-0.01) + edge(0.01)) / 2;
    }
    double height(double from = -90, double to = 90) const { return part(from, to).largest(); }
};

// What passes receivers on an arc in the steel, at the probe's own frequency. Far from a probe, motion along the
// radius is a P wave and motion across it is shear.
struct Arc {
    Lobes p, shear;
    Probe probe;

    Arc(Scene scene, Backend backend, Point centre, double radius, int first, int last) : p{first}, shear{first} {
        const auto outward = [](int angle) { return Point{0, 1}.turned(-radians(angle)); };
        for (int angle = first; angle <= last; ++angle) {
            scene.records_to_edit("receiver")
                .push_back(Record(scene.schema().section("receiver"))
                               .set(key::name, fmt::format("at{}", angle))
                               .set(key::place::at, centre + outward(angle) * radius));
        }
        Simulation simulation(complete(scene), backend);
        probe = probes_of(simulation).at(0);
        Recording traces = record(simulation);
        const double frequency = scene.sources().front()[key::source::frequency];
        for (int angle = first; angle <= last; ++angle) {
            const auto x = tone(traces[fmt::format("at{}.vx", angle)], frequency),
                       z = tone(traces[fmt::format("at{}.vz", angle)], frequency);
            const Point out = outward(angle);
            p.heights.push_back(std::abs(x * out.x + z * out.z));
            shear.heights.push_back(std::abs(x * out.z - z * out.x));
        }
    }

    static std::complex<double> tone(const Trace& trace, double frequency) {
        std::complex<double> sum;
        for (std::size_t i = 0; i < trace.values.size(); ++i)
            sum += trace.values[i] * std::polar(trace.interval, 2 * pi * frequency * trace.time(i));
        return sum;
    }
};

// The shear wave of a normal force on a half-space (Miller and Pursey 1954), summed over the face of a 2.5 MHz probe.
Lobes far_shear(double steered, double width) {
    const double k = steel_p / steel_s, wavenumber = 2 * pi * 2.5e6 / steel_s;
    Lobes lobes{40};
    for (int angle = lobes.first; angle < 90; ++angle) {
        const double sine = std::sin(radians(angle)), cosine = std::cos(radians(angle)), s = k * k * sine * sine;
        const double point = 2 * sine * cosine * std::sqrt(s - 1) /
                             std::hypot(std::pow(2 * s - k * k, 2), 4 * s * std::sqrt(s - 1) * k * cosine);

        double face = 0;
        for (int i = 0; i < 100; ++i) {
            const double out = (i + 0.5) / 100, gain = std::pow(std::sin(pi / 2 * std::min(1.0, (1 - out) / 0.4)), 2);
            face += gain * std::cos(wavenumber * out * width / 2 * (sine - std::sin(radians(steered))));
        }
        lobes.heights.push_back(point * std::abs(face));
    }
    return lobes;
}

TEST_P(UltrasonicLesson, back_wall_echoes_repeat_and_the_gate_reads_the_thickness) {
    const Heard heard(varied("back-wall", {setting("elastic", "grid.size", Point{14 * mm, plate}),
                                           setting("elastic", "duration", 18.2 * us),
                                           setting("elastic", "source.probe.at", Point{7 * mm, 0})}),
                      GetParam());
    const double trip = 2 * plate / steel_p;
    const Reading first = heard.in_gate(), second = heard.near(2 * trip, 0.6 * us);
    expect_close("µs between echoes", (second.time - first.time) / us, trip / us, 0.005 * trip / us);
    expect_close("µs to the first", heard.flight(first) / us, trip / us, 0.005 * trip / us);
    expect_close("mm in the gate", first.location.value().depth / mm, 25, 0.125);
    expect_close("mm at the second echo", second.location.value().depth / mm, 50, 0.25);
}

TEST_P(UltrasonicLesson, wedges_send_shear_beams_at_their_angles) {
    for (const auto& [angle, wedge] : {std::pair{45, 36.7}, {60, 47.05}, {70, 52.6}}) {
        const Point index{9 * mm, 0};
        const Arc arc(varied("angle-beam", {removal("elastic", "flaw.hole"), endless_depth(),
                                            setting("elastic", "duration", 17.5 * us),
                                            setting("elastic", "grid.size", Point{45 * mm, 31 * mm}),
                                            setting("elastic", "source.probe.at", index),
                                            setting("elastic", "source.probe.angle", 1.0 * angle)}),
                      GetParam(), index, 35 * mm, 30, 85);
        expect_close(fmt::format("wedge for {}°", angle), degrees(arc.probe.wedge_angle().value()), wedge, 0.05);
        // A fanned beam is pulled toward the normal, since the surface radiates less toward the grazing angle.
        if (angle < 70) expect_close(fmt::format("beam of {}°", angle), arc.shear.peak(), angle, 2);
        if (angle > 45)
            expect_close(fmt::format("{}° against the far field", angle), arc.shear.peak(),
                         far_shear(angle, 16 * mm).peak(), 0.5);
        expect_below(fmt::format("P / shear at {}°", angle), arc.p.height(angle, angle) / arc.shear.height(), 0.1);
    }
}

TEST_P(UltrasonicLesson, wider_wedge_holds_its_beam_to_70_degrees) {
    const Point index{15 * mm, 0};
    const Arc arc(
        varied("angle-beam",
               {removal("elastic", "flaw.hole"), endless_depth(), setting("elastic", "duration", 24 * us),
                setting("elastic", "grid.size", Point{65 * mm, 29 * mm}), setting("elastic", "source.probe.at", index),
                setting("elastic", "source.probe.angle", 70.0), setting("elastic", "source.probe.width", 28 * mm)}),
        GetParam(), index, 50 * mm, 55, 85);
    expect_close("beam", arc.shear.peak(), 70, 2);
}

TEST_P(UltrasonicLesson, meshed_wedge_refracts_to_45_degrees) {
    const Point crystal{14.73 * mm, 9.9 * mm};
    const double top = 19.98 * mm, wedge = 36.7;
    const Point index{crystal.x + (top - crystal.z) * std::tan(radians(wedge)), top};
    const Arc arc(varied("wedge", {endless_depth(), setting("elastic", "grid.size", Point{54 * mm, 49.5 * mm}),
                                   setting("elastic", "duration", 20 * us)}),
                  GetParam(), index, 32 * mm, 28, 62);
    expect_close("beam", arc.shear.centre(), snell(wedge, perspex_p, steel_s), 2);
    expect_below("P / shear", arc.p.height(45, 45) / arc.shear.height(), 0.1);
    const std::vector<Beam::Vertex>& ray = arc.probe.beam.vertices;
    const Point leg = ray.at(2).at - ray.at(1).at;
    expect_close("drawn axis", degrees(std::atan2(leg.x, leg.z)), snell(wedge, perspex_p, steel_s), 0.5);
}

TEST_P(UltrasonicLesson, tilted_immersion_probe_makes_45_degree_shear) {
    const Point probe{7 * mm, 3 * mm};
    const double top = 6 * mm, tilt = 18.9;
    const Arc arc(
        varied("water-on-steel",
               {setting("elastic", "grid.size", Point{30 * mm, 27 * mm}), setting("elastic", "duration", 14 * us),
                setting("elastic", "shape.plate.top", top), setting("elastic", "source.probe.at", probe)}),
        GetParam(), {probe.x + (top - probe.z) * std::tan(radians(tilt)), top}, 23 * mm, 28, 62);
    expect_close("beam", arc.shear.centre(), snell(tilt, water_p, steel_s), 2);
    expect_below("P / shear", arc.p.height(45, 45) / arc.shear.height(), 0.1);
}

// The notch's face is `stand_off` from the index point.
Scene corner_scene(double stand_off, Edits edits) {
    const double face = 38 * mm, middle = face + 0.25 * mm;
    edits.insert(edits.end(),
                 {setting("elastic", "grid.size", Point{42 * mm, plate}), setting("elastic", "duration", 29 * us),
                  setting("elastic", "flaw.notch.from", Point{middle, plate}),
                  setting("elastic", "flaw.notch.to", Point{middle, 21 * mm}),
                  setting("elastic", "source.probe.at", Point{face - stand_off, 0})});
    return varied("corner-echo", edits);
}

TEST_P(UltrasonicLesson, corner_echo_comes_from_the_corner) {
    const Heard heard(corner_scene(plate, {}), GetParam());
    const Reading echo = heard.in_gate();
    const double trip = 2 * std::hypot(plate, plate) / steel_s;
    // The grid slows this pulse by 0.3 %, and the beam's slanting rays, whose paths are longer, by about as much.
    expect_close("µs after the zero", heard.flight(echo) / us, trip / us, 0.01 * trip / us);
    expect_below("mm from the corner", (echo.location.value().at - Point{38 * mm, plate}).length() / mm, 0.3);
}

TEST_P(UltrasonicLesson, corner_echo_is_highest_one_thickness_away) {
    Trace heights{22 * mm, 3 * mm};
    for (std::size_t i = 0; i < 3; ++i) {
        const Heard heard(corner_scene(heights.time(i), {setting("elastic", "grid.spacing", 0.1 * mm),
                                                         setting("elastic", "gate.from", 20 * us)}),
                          GetParam());
        heights.values.push_back(heard.in_gate().amplitude);
    }
    expect_close("stand-off in mm", heights.peak().time / mm, 25, 1);
}

TEST_P(UltrasonicLesson, array_steers_by_its_delays) {
    const Point centre{7 * mm, 0};
    const Scene scene = varied(
        "phased-array",
        {removal("elastic", "flaw.hole"), endless_depth(), setting("elastic", "duration", 5.6 * us),
         setting("elastic", "grid.size", Point{24 * mm, 22 * mm}), setting("elastic", "source.array.at", centre)});
    const Arc arc(scene, GetParam(), centre, 22 * mm, 12, 48);
    const double delay = 0.6 * mm * std::sin(radians(30)) / steel_p;
    const std::vector<Aperture::Strip>& elements = arc.probe.sender.strips;
    ASSERT_EQ(elements.size(), 16);
    for (std::size_t i = 1; i < elements.size(); ++i)
        EXPECT_NEAR(elements[i].delay - elements[i - 1].delay, delay, 1e-13);
    expect_close("beam", arc.p.peak(), 30, 1);
    expect_below("shear / P", arc.shear.height(30, 30) / arc.p.height(), 0.1);

    // Two places level with each other and five elements apart, astride the beam.
    const Point along{0.5, std::sqrt(0.75)}, middle = centre + along * (8 * mm);
    Simulation simulation(scene, GetParam());
    simulation.edit({adding(scene, "receiver",
                            fmt::format("name = 'r', from = [{0}, {2}], to = [{1}, {2}], count = 2",
                                        middle.x - 1.5 * mm, middle.x + 1.5 * mm, middle.z))});
    Recording traces;
    record(simulation, 2.9 * us, traces);
    const double across = traces["r_2.vz"].arrival() - traces["r_1.vz"].arrival();
    expect_close("ns for each element", 1e9 * across / 5, 1e9 * delay, 1);
}

TEST_P(UltrasonicLesson, coarse_pitch_adds_a_grating_lobe) {
    const auto lobes = [](double pitch) {
        // Only P waves are measured, and they have 15 cells to a wavelength on this grid.
        const Scene scene =
            varied("grating-lobe",
                   {setting("elastic", "grid.size", Point{56 * mm, 41 * mm}),
                    setting("elastic", "grid.spacing", 0.08 * mm), setting("elastic", "duration", 11.5 * us),
                    setting("elastic", "view.show", "wavefield"), setting("elastic", "source.array.pitch", pitch)});
        return Arc(scene, GetParam(), {28 * mm, 0}, 40 * mm, -42, 42).p;
    };
    const Lobes coarse = lobes(1.2 * mm), fine = lobes(0.6 * mm);
    const double wavelength = steel_p / 5e6, lobe = degrees(std::asin(0.5 - wavelength / (1.2 * mm)));
    expect_close("main lobe", coarse.centre(0, 90), 30, 1);
    expect_close("grating lobe", coarse.centre(-90, 0), lobe, 1);
    // The two lie almost equally far from the normal, where each element radiates alike.
    expect_close("grating / main lobe at 1.2 mm", coarse.height(-90, 0) / coarse.height(0, 90), 1, 0.15);
    expect_below("grating / main lobe at 0.6 mm", fine.height(-35, -23) / fine.height(0, 90), 0.05);
}

TEST_P(UltrasonicLesson, tofd_times_the_tips_of_a_crack) {
    const double middle = 31 * mm;
    const Heard heard(varied("tofd", {setting("elastic", "grid.size", Point{2 * middle, plate}),
                                      setting("elastic", "duration", 14.5 * us),
                                      setting("elastic", "source.pair.at", Point{middle, 0}),
                                      setting("elastic", "flaw.crack.from", Point{middle + 0.02 * mm, 10 * mm}),
                                      setting("elastic", "flaw.crack.to", Point{middle + 0.02 * mm, 15 * mm})}),
                      GetParam());
    const auto by_way_of = [](double depth) { return 2 * std::hypot(57.735 * mm / 2, depth) / steel_p; };
    for (const auto& [what, depth] :
         {std::pair{"lateral wave", 0.0}, {"upper tip", 10 * mm}, {"lower tip", 15 * mm}, {"back wall", plate}}) {
        const double time = by_way_of(depth);
        const Reading echo = heard.near(time, 0.25 * us);
        expect_close(fmt::format("µs to the {}", what), heard.flight(echo) / us, time / us, 0.005 * time / us);
        if (depth > 0)
            expect_close(fmt::format("mm to the {}", what), echo.location.value().depth / mm, depth / mm, 0.5);
    }
    EXPECT_EQ(heard.in_gate().time, heard.near(by_way_of(15 * mm), 0.25 * us).time) << "the scene gates the lower tip";

    const Trace trace = heard.trace(), upper = trace.around(by_way_of(10 * mm), 0.25 * us);
    double both = 0, first = 0, second = 0;
    for (std::size_t i = 0; i < upper.values.size(); ++i) {
        const double lower = trace(upper.time(i) + by_way_of(15 * mm) - by_way_of(10 * mm));
        both += upper.values[i] * lower;
        first += upper.values[i] * upper.values[i];
        second += lower * lower;
    }
    expect_close("correlation of the tips", both / std::sqrt(first * second), -1, 0.2);
}

}  // namespace
}  // namespace wt::test::ultrasonic_lesson_test
