// What the built-in earthquakes say that they show.
#include "engine/base/spectrum.hpp"
#include "engine/model/library.hpp"
#include "engine/physics/quake/seismogram.hpp"
#include "engine/session/player.hpp"
#include "kernels/volume/picture.hpp"
#include "tests/support/quake.hpp"

namespace wt::test::quake_lesson_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(QuakeLesson);

class Lesson {
public:
    Lesson(const std::string& name, Backend backend, const Settings& settings = {})
        : player_(open_scene(name, settings), backend) {
        player_.advance(step_at(simulation().now().duration(), simulation().time_step()));
    }

    const Simulation& simulation() const { return player_.simulation(); }
    // 0 is Z, 1 radial and 2 transverse.
    Trace trace(std::string_view name, int component, Quantity quantity = Quantity::velocity) const {
        const std::vector<Station> stations = stations_of(simulation().model(), simulation().channels());
        const Seismogram motion = seismogram_of(player_.traces(), *std::ranges::find(stations, name, &Station::name),
                                                Components::zrt, quantity);
        return {0, player_.traces().interval(), {motion[component].begin(), motion[component].end()}};
    }
    double peak_at(Point place) const {
        const Grid& grid = simulation().grid();
        return std::sqrt(simulation().read(
            observable_of(SurfaceMap::peak))[grid.section_at(place) * grid.nx() + grid.cell_at(place).x0]);
    }

private:
    Player player_;
};

TEST_P(QuakeLesson, first_motion_is_up_in_the_north_east_and_turns_with_the_strike) {
    for (const int strike : {0, 90}) {
        const Lesson lesson("first-motion", GetParam(), {with("source.0.strike", strike), "duration=4.2"});
        const double sign = strike == 0 ? 1 : -1;
        EXPECT_GT(sign * lesson.trace("NE", 0).peak().value, 0);
        EXPECT_GT(sign * lesson.trace("NE", 1).peak().value, 0);
        EXPECT_LT(sign * lesson.trace("SE", 0).peak().value, 0);
    }
}

TEST_P(QuakeLesson, p_and_s_come_on_time_and_only_s_is_transverse) {
    const Lesson lesson("p-then-s", GetParam());
    const double distance = std::hypot(30e3, 8e3), p = 1.5 + distance / alpha, s = 1.5 + distance / beta;
    const Trace radial = lesson.trace("station", 1, Quantity::displacement),
                transverse = lesson.trace("station", 2, Quantity::displacement);
    // The near field draws the peak of each pulse a little toward the other.
    expect_close("P", radial.around(p, 0.8).peak().time - 1.5, 5.17, 0.12);
    expect_close("S", transverse.around(s, 0.8).peak().time - 1.5, 8.96, 0.12);
    expect_below(
        "P on T, over P on R",
        lesson.trace("station", 2).between(0, p).largest() / lesson.trace("station", 1).between(0, p).largest(), 0.15);
}

TEST_P(QuakeLesson, rayleigh_wave_runs_at_its_speed) {
    const Lesson lesson("rayleigh", GetParam());
    const double apart = 28e3 / 11 * 6;
    expect_close("speed", apart / (lesson.trace("line_11", 0).arrival() - lesson.trace("line_5", 0).arrival()), 3185,
                 0.015 * 3185);
}

TEST_P(QuakeLesson, love_waves_need_the_slow_layer) {
    const auto after_s = [&](const Settings& settings) {
        const Trace transverse = Lesson("love", GetParam(), settings).trace("line_12", 2);
        return transverse.between(2.1 + 31e3 / beta + 1.5, 17).largest() / transverse.largest();
    };
    EXPECT_GT(after_s({}), 0.9);
    expect_below("without the layer", after_s({"shape.layer={ vp = 6000, vs = 3464, density = 2700 }"}), 0.05);
}

TEST_P(QuakeLesson, basin_rings_at_a_quarter_wavelength_and_raises_the_peak) {
    const Lesson basin("basin", GetParam()),
        bare("basin", GetParam(), {"shape.basin={ vp = 6000, vs = 3464, density = 2700 }"});
    const Trace soft = basin.trace("town", 2), hard = bare.trace("town", 2);
    const Spectrum spectrum = spectrum_of(std::vector<float>(soft.values.begin(), soft.values.end()), soft.interval);
    // A basin of this width rings a little above an endless layer.
    expect_close("frequency", peak_frequency(spectrum).value_or(0), 800.0 / (4 * 500), 0.04);
    EXPECT_GT(soft.between(9, 14).largest(), 20 * hard.between(9, 14).largest());
    EXPECT_GT(basin.peak_at(Point::xyz(7e3, 6e3, 0)), 2 * bare.peak_at(Point::xyz(7e3, 6e3, 0)));
    EXPECT_NEAR(basin.simulation().highest_carried(), 0.886, 0.005);
}

// The quarter wavelength is that of a plane wave, which no point source makes, so the whole layer is given a push.
// The sides are far enough away not to be heard.
double ringing_of_sediment(double thickness, Backend backend) {
    Simulation simulation(scene_of(in_rock(R"(
        duration = 3.4
        grid = { size = [36000, 24000, 2000], spacing = 166.66667 }
        shape = { kind = "layer", vp = 2000, vs = 800, density = 2000 }
        receiver.name = "r")"),
                                   Settings{with("shape.0.bottom", thickness)}),
                          backend);
    const Grid& grid = simulation.grid();
    std::vector<float> push(grid.cells().area() * grid.ny());
    for (std::size_t i = 0; i < push.size(); ++i) {
        const double depth = grid.centre_of(0, static_cast<int>(i / grid.nx() % grid.nz())).z;
        push[i] = depth < thickness ? static_cast<float>(std::cos(pi * depth / thickness / 2)) : 0;
    }
    simulation.solver().write(Quake::vx, push);
    const Trace east = record(simulation).at("r.east");
    std::vector<double> turns;
    for (std::size_t i = 2; i < east.values.size(); ++i) {
        const double before = east.values[i - 1], after = east.values[i];
        if (before * after < 0) turns.push_back(east.time(i) - east.interval * after / (after - before));
    }
    return 1 / (turns.at(2) - turns.at(0));
}

// Its floor lies on the face of a cell, a third of the way through one, and half way.
TEST_P(QuakeLesson, endless_sediment_rings_at_a_quarter_wavelength) {
    for (const double thickness : {500, 390, 417})
        expect_close("frequency", ringing_of_sediment(thickness, GetParam()), 800 / (4 * thickness), 0.02);
}

TEST_P(QuakeLesson, q_of_50_leaves_about_half_after_ten_seconds) {
    const auto heard = [&](const Settings& settings) {
        return Lesson("attenuation", GetParam(), settings).trace("far", 2).largest();
    };
    expect_close("share left", heard({}) / heard({"medium.qs=1e6"}), std::exp(-pi * 10 / 50), 0.02);
}

TEST_P(QuakeLesson, shaking_is_strongest_ahead_of_the_rupture) {
    const Lesson lesson("directivity", GetParam());
    EXPECT_GT(lesson.peak_at(Point::xyz(41e3, 16e3, 0)), 4 * lesson.peak_at(Point::xyz(7e3, 16e3, 0)));
}

}  // namespace
}  // namespace wt::test::quake_lesson_test
