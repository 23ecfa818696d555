// Faults, lists of them, and the other things that lift the sea.
#include "engine/physics/tsunami/fault_list.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::fault_test {
namespace {

const std::string ocean = in_tsunami(R"(
    grid = { region = [-5, 5, -5, 5], spacing = 0.05 }
    medium.elevation = -4000
)");

Fault fault_with(std::string_view keys) {
    return fault_of(scene_of(fmt::format("{}source = {{ {} }}", ocean, keys)).sources().front());
}

double moment_at(double magnitude) { return std::pow(10, 1.5 * magnitude + 9.1); }

TEST(Okada, gives_the_published_uplift_to_four_figures) {
    const Dislocation plane{.depth = 4, .dip = 70, .length = 3, .width = 2};
    Dislocation along = plane, up = plane;
    along.strike_slip = up.dip_slip = 1;
    expect_close("strike slip", along.uplift(2, 3), -2.747e-3, 5e-7);
    expect_close("dip slip", up.uplift(2, 3), -3.564e-2, 5e-6);
}

TEST(Okada, gives_table_2_and_its_slopes) {
    const auto path = reference_data("tsunami/okada1985_table2.csv");
    if (path.empty()) GTEST_SKIP() << "no reference data";
    for (const Row& row : read_rows(path)) {
        const std::string& slip = row.fields.at("slip");
        if (slip == "tensile") continue;
        SCOPED_TRACE(row.fields.at("case") + " " + slip);
        const Dislocation fault{
            row["d"], row["dip_deg"], row["L"], row["W"], slip == "strike" ? 1.0 : 0, slip == "dip" ? 1.0 : 0};
        const double x = row["x"], y = row["y"], step = 1e-4;
        const auto expect = [&](double value, const char* name) {
            EXPECT_NEAR(value, row[name], 5e-4 * std::abs(row[name]) + 1e-8) << name;
        };
        expect(fault.uplift(x, y), "uz");
        expect((fault.uplift(x + step, y) - fault.uplift(x - step, y)) / (2 * step), "duz_dx");
        expect((fault.uplift(x, y + step) - fault.uplift(x, y - step)) / (2 * step), "duz_dy");
    }
}

TEST(Fault, missing_sizes_follow_from_the_moment) {
    const Fault alone = fault_with("magnitude = 8.6");
    EXPECT_NEAR(alone.length, 1e3 * std::pow(10, 0.5 * 8.6 - 1.8), 1e-3);
    for (const char* keys : {"", ", slip = 7", ", length = 4e5", ", width = 1e5"}) {
        const Fault fault = fault_with(fmt::format("magnitude = 8.6{}", keys));
        EXPECT_NEAR(fault.width / fault.length, 0.5, 1e-12) << keys;
        EXPECT_NEAR(3.5e10 * fault.length * fault.width * fault.slip / moment_at(8.6), 1, 1e-9) << keys;
    }
    EXPECT_NEAR(fault_with("magnitude = 8.6, slip = 7, length = 4e5").width, moment_at(8.6) / (3.5e10 * 7 * 4e5), 1e-3);
    EXPECT_NEAR(moment_at(fault_with("slip = 7, length = 4e5, width = 1e5").magnitude()) / (3.5e10 * 7 * 4e10), 1,
                1e-9);
    EXPECT_TRUE(mentions(refusal([] { fault_with("magnitude = 8, slip = 7, length = 4e5, width = 1e5"); }),
                         {"magnitude of 8.59", "leave out"}));
}

TEST(Fault, above_ground_is_refused_with_a_depth_that_fits) {
    const std::string scene = ocean + "source = { length = 2e5, width = 1e5, slip = 5, dip = 20, depth = '10 km' }";
    const std::string message = refusal_of(scene);
    ASSERT_TRUE(mentions(message, {"test.toml:", "above the ground", "at least "}));
    const std::size_t from = message.find("at least ") + 9;
    const std::string depth = with("source.0.depth", message.substr(from, message.find(" deep") - from));
    EXPECT_NEAR(number_at(scene_of(scene, {depth}), "source.0.depth"), 5e4 * std::sin(pi / 9), 10);
    const Simulation simulation(scene_of(scene, {depth}), Backend::cpu);
    EXPECT_GT(simulation.solver().largest(wavefield), 1);
    EXPECT_LT(simulation.solver().largest(wavefield), 5);
}

TEST(Fault, that_is_upright_lifts_one_side_as_the_other_sinks) {
    for (const char* depth : {"0", "5e3"}) {
        const std::string keys =
            fmt::format("length = 2e5, width = 5e4, slip = 4, anchor = 'top-centre', depth = {}", depth);
        const Fault upright = fault_with(keys + ", dip = 90"), steep = fault_with(keys + ", dip = 89.99");
        EXPECT_GT(upright.uplift({0.1, 0.2}), 0.5);
        EXPECT_NEAR(upright.uplift({0.1, 0.2}), -upright.uplift({-0.1, 0.2}), 1e-9);
        EXPECT_NEAR(upright.uplift({0.1, 0.2}), steep.uplift({0.1, 0.2}), 1e-3);
        // Some nodes lie on its trace.
        Simulation simulation(scene_of(fmt::format("{}source = {{ {}, dip = 90 }}", ocean, keys)), Backend::cpu);
        EXPECT_LE(simulation.solver().largest(wavefield), 2);
        simulation.advance(50);
        EXPECT_LE(simulation.solver().largest(wavefield), 2);
    }
}

TEST(Fault, is_the_same_from_each_anchor) {
    const std::string keys = "length = 2e5, width = 1e5, slip = 5, dip = 30, strike = 40, rake = 70";
    const Fault centred = fault_with(keys + ", depth = 4e4");
    for (const auto& [anchor, along, up] :
         {std::tuple("top-centre", 0.5, 1), {"top-start", 0, 1}, {"bottom-start", 0, 0}, {"bottom-centre", 0.5, 0}}) {
        const Point at = centred.above(along, up);
        const Fault fault = fault_with(fmt::format("{}, anchor = '{}', at = [{}, {}], depth = {}", keys, anchor, at.x,
                                                   at.z, up == 1 ? 15e3 : 65e3));
        EXPECT_NEAR(fault.uplift({0.1, 0.4}), centred.uplift({0.1, 0.4}), 1e-3) << anchor;
    }
}

class Sources : public testing::Test {
protected:
    std::vector<Fault> list(std::string_view text) const {
        write_text(folder / "a.flt", text);
        return read_faults({folder / "a.flt"}).faults;
    }
    Simulation lifted_by(std::string_view keys) const {
        return {scene_of(fmt::format("{}source = {{ {} }}", ocean, keys), {}, folder.path()), Backend::cpu};
    }

    TempFolder folder;
};

TEST_F(Sources, sample_lists_are_read) {
    const auto samples = reference_data("samples");
    if (samples.empty()) GTEST_SKIP() << "no reference data";
    for (const auto& [name, count, anchor, rigidity] : {std::tuple("Sumatra2004.flt", 2U, Anchor::top_start, 4.2e10),
                                                        {"Illapel2015_shiva.flt", 456, Anchor::centre, 3.5e10},
                                                        {"Pisagua2014_Wei.flt", 304, Anchor::top_centre, 4.2e10}}) {
        const std::vector<Fault> faults = read_faults({samples / name}).faults;
        EXPECT_EQ(faults.size(), count) << name;
        EXPECT_EQ(faults.back().anchor, anchor) << name;
        EXPECT_EQ(faults.back().rigidity, rigidity) << name;
    }
    EXPECT_EQ(read_faults({samples / "Pisagua2014_Wei.flt"}).faults.front().slip, 0);
}

TEST_F(Sources, list_reads_alike_however_it_was_saved) {
    const std::string text =
        "; two\n-location 01.5 -02 30 -strike 10 -dip 12 -rake 90 -mw 8\n\n"
        "-slip 3 -refpos mt -size 100 50 -rake 80 -dip 20 -strike 5 -location 1 2 3\n";
    const std::vector<Fault> faults = list(text);
    ASSERT_EQ(faults.size(), 2);
    EXPECT_EQ(faults[1], (Fault{{1, 2}, 3e3, Anchor::top_centre, 5, 20, 80, 1e5, 5e4, 3, 3.5e10}));
    for (const std::string& spelling : spellings_of(text)) EXPECT_EQ(list(spelling), faults);
}

TEST_F(Sources, remarks_and_zeros_are_read_as_easywave_reads_them) {
    const std::string line = "-location 1 2 34 -strike 327 -dip 12 -rake 114 ", sized = line + "-size 20 20 -slip 2";
    for (const char* remark : {" ; Bengkulu", "; -slip 9", " Bengkulu 2007", " -mw 0", " -slip 7"})
        EXPECT_EQ(list(sized + remark), list(sized)) << remark;
    EXPECT_EQ(list(line + "-mw 8 -size 0 0"), list(line + "-mw 8"));
    EXPECT_TRUE(mentions(refusal([&] { list(line + "-mw 8 ; -slip 2"); }), {"a.flt:1", "easyWave reads -slip"}));
}

TEST_F(Sources, mistake_in_a_list_is_refused_with_its_line) {
    const auto refused = [&](const std::string& line) { return refusal([&] { list("; note\n" + line); }); };
    EXPECT_TRUE(mentions(refused("-location 1 2 30 -strike 1 -dip 12 -mw 8"), {"a.flt:2", "-rake"}));
    EXPECT_TRUE(mentions(refused("-location 1 2 30 -strke 1"), {"a.flt:2", "-strike"}));
    EXPECT_TRUE(mentions(refused("-location 1 2"), {"a.flt:2", "depth"}));
    EXPECT_TRUE(mentions(refused("-location 1 2 30 -strike 1 -dip 120 -rake 90 -mw 8"), {"a.flt:2", "dip"}));
    EXPECT_TRUE(mentions(refused(""), {"0 faults"}));
}

TEST_F(Sources, adjust_depth_lowers_only_a_fault_that_stands_out) {
    const std::string rest = " -strike 0 -dip 30 -rake 90 -size 200 100 -slip 5";
    EXPECT_TRUE(mentions(refusal([&] { list("-location 0 0 10" + rest); }), {"a.flt:1", "25 km"}));
    EXPECT_NEAR(list("-adjust_depth -location 0 0 10" + rest).front().depth, 25e3, 1e-6);
    EXPECT_EQ(list("-adjust_depth -location 0 0 40" + rest).front().depth, 40e3);
}

TEST_F(Sources, fault_with_no_strike_is_a_round_hump_of_the_height_that_easywave_gives_it) {
    const std::string line = "-location 0 0 30 -dip 15 -rake 90 -size 200 100 -slip 5";
    list(line + " -strike 0");
    double energy = 0;
    for (const double height : values_of(lifted_by("file = 'a.flt', cutoff = 0, smooth = false")))
        energy += std::pow(height * 0.05 * metres_per_degree, 2);
    list(line);
    const Simulation round = lifted_by("file = 'a.flt', cutoff = 0, smooth = false");
    const double radius = 2e5 / std::sqrt(2 * pi), height = std::sqrt(2 * energy / pi) / radius;
    const auto hump = [&](Point p) {
        return height * std::cos(pi / 2 * std::min(p.length() * metres_per_degree / radius, 1.0));
    };
    expect_below("mismatch", mismatch(round.read(wavefield), sampled(round.grid(), hump)), 0.01);
}

TEST_F(Sources, uplift_grid_is_bilinear_and_zero_outside_and_at_blanks) {
    write_text(folder / "lift.flt", "DSAA\n3 2\n360 362\n1 2\n0 0\n1 2 1.70141e38\n3 4 5\n");
    const Simulation simulation = lifted_by("file = 'lift.flt', smooth = false");
    for (const auto& [place, height] :
         {std::pair(Point{0, 1}, 1.0), {{2, 2}, 5}, {{0.5, 1.5}, 2.5}, {{1.5, 1}, 1}, {{-0.05, 1}, 0}, {{1, 2.05}, 0}})
        EXPECT_NEAR(value_near(simulation.grid(), simulation.read(wavefield), place), height, 1e-6);
}

TEST_F(Sources, water_column_passes_each_wave_of_the_floor_by_kajiuras_share) {
    constexpr double radius = 9e3, depth = 4000, step = 1e-6;
    double expected = 0;
    for (int i = 0; i < 2000; ++i) {
        const double k = (i + 0.5) * step;
        expected += radius * radius / 2 * k * std::exp(-std::pow(k * radius / 2, 2)) / std::cosh(k * depth) * step;
    }
    const Simulation simulation(scene_of(ocean + "source = { kind = 'hump', at = [0, 0], radius = 9e3, smooth = true }",
                                         {"grid={ region = [-0.5, 0.5, -0.5, 0.5], spacing = 0.01 }"}),
                                Backend::cpu);
    expect_close("crest", value_near(simulation.grid(), simulation.read(wavefield), {0, 0}), expected, 0.01);
}

TEST_F(Sources, patches_lift_the_sea_half_way_through_their_own_slip) {
    write_text(folder / "late.param", R"(#Total number of fault_segments= 1
#Fault_segment = 1 nx(Along-strike)= 2 Dx= 40.00km ny(downdip)= 1 Dy= 30.00km
#Lat. Lon. depth slip rake strike dip t_rup t_ris t_fal mo
-3 0 17 250 90 0 13 0 0 0 1e26
3 0 17 250 90 0 13 180 20 20 1e26
)");
    Simulation simulation = lifted_by("file = 'late.param'");
    const auto north_at = [&](double time) {
        simulation.advance(step_at(time, simulation.time_step()) - simulation.step());
        return value_near(simulation.grid(), simulation.read(wavefield), {-0.1, 3});
    };
    EXPECT_GT(value_near(simulation.grid(), simulation.read(wavefield), {-0.1, -3}), 0.2);
    EXPECT_LT(std::abs(north_at(180)), 1e-3);
    EXPECT_GT(north_at(215), 0.2);
}

TEST_F(Sources, hump_is_a_gaussian) {
    const Simulation simulation = lifted_by("kind = 'hump', at = [1, 0], radius = '50 km', amplitude = -2");
    const auto hump = [](Point p) {
        return -2 * std::exp(-std::pow((p - Point{1, 0}).length() * metres_per_degree / 5e4, 2));
    };
    expect_below("mismatch", mismatch(simulation.read(wavefield), sampled(simulation.grid(), hump)), 1e-4);
}

}  // namespace
}  // namespace wt::test::fault_test
