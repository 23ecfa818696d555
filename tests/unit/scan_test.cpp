// B-scans and sector scans, and what a run with probes writes into its folder.
#include "engine/physics/elastic/scan.hpp"
#include "engine/scene/toml.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/echoes.hpp"
#include "tests/support/files.hpp"

namespace wt::test::scan_test {
namespace {

// Its scan is on line 9.
constexpr std::string_view plate = R"(physics = "elastic"
    duration = "8 µs"
    grid = { size = ["32 mm", "20 mm"], spacing = "0.2 mm" }
    edges = { top = "free", bottom = "free" }
    medium.material = "steel"
    gate = { from = "3.5 µs", to = "7 µs", level = 0 }
    flaw = { at = ["20 mm", "13 mm"], diameter = "4 mm" }
    source = { name = "p", kind = "array", at = ["16 mm", 0], pitch = "0.7 mm", frequency = "2 MHz", cycles = 3 }
)";
constexpr std::string_view stepped = R"(scan = { kind = "b", from = ["14 mm", 0], to = ["26 mm", 0], shots = 7 })",
                           swept = R"(scan = { kind = "sector", first_angle = -10, last_angle = 40, shots = 11 })";
// For the tests that measure places. The plate's own grid is coarse, for speed.
constexpr const char* fine = "grid.spacing=0.1 mm";
constexpr Point hole{20 * mm, 13 * mm};
// Wider than a wavelength, or the wave that creeps around it would merge with its echo.
constexpr double hole_radius = 2 * mm;

Scene plate_with(std::string_view scan, const Settings& settings = {}) {
    return scene_of(fmt::format("{}{}", plate, scan), settings);
}

class Scanning : public testing::Test {
protected:
    void simulate(const Scene& scene) {
        run_into_folder(scene, Backend::cpu, folder.path(),
                        {[&](double share) { progress.push_back(share); },
                         [&](const std::string& warning) { warnings += warning + "\n"; }});
    }

    TempFolder folder;
    std::vector<double> progress;
    std::string warnings;
};

TEST_F(Scanning, b_scan_finds_the_top_of_a_hole) {
    simulate(plate_with(stepped, {fine}));
    const Table gates = read_table(folder / "scan-gates.csv"), echoes = read_table(folder / "scan.csv");
    ASSERT_EQ(gates.rows(), 7);
    for (std::size_t shot = 0; shot < 7; ++shot) EXPECT_NEAR(gates["probe_x"][shot], (14 + 2.0 * shot) * mm, 1e-9);
    expect_close("mm across", Trace{14, 2, gates["amplitude"]}.peak().time, hole.x / mm, 0.2);
    expect_close("mm down", gates["depth"][3] / mm, (hole.z - hole_radius) / mm, 0.4);
    EXPECT_NEAR(gates["x"][3], hole.x, 1e-6);
    EXPECT_EQ(gates["z"][3], gates["depth"][3]);

    ASSERT_EQ(echoes.names.size(), 8);
    const Heard alone(plate_with("", {fine, "source.p.at=[0.02, 0]"}), Backend::cpu);
    const std::vector<double>& shot = echoes["shot_4.echo"];
    EXPECT_TRUE(std::vector<float>(shot.begin(), shot.end()) == alone.rf.samples);
    EXPECT_FALSE(std::filesystem::exists(folder / "sector.npy"));
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), 1);
}

TEST(Study, goes_on_in_slices_and_keeps_what_it_has_found_when_cancelled) {
    Scan whole(plate_with(stepped), Backend::cpu), sliced(plate_with(stepped), Backend::cpu);
    whole.finish([&] {
        if (whole.shots().size() == 3) whole.cancel();
    });
    EXPECT_FALSE(whole.is_running() || whole.is_done());
    EXPECT_EQ(whole.advance(100), 0);
    EXPECT_EQ(whole.shots().size(), 3);
    EXPECT_NEAR(whole.progress(), 3.5 / 7, 0.5 / 7);
    while (sliced.is_running()) sliced.advance_for(1e-3);
    EXPECT_EQ(sliced.progress(), 1);
    ASSERT_EQ(sliced.shots().size(), 7);
    EXPECT_EQ(sliced.shots()[2].rf.samples, whole.shots().at(2).rf.samples);
}

TEST_F(Scanning, sector_scan_puts_the_echo_on_the_near_side_of_a_hole) {
    simulate(plate_with(swept, {fine}));
    const Array picture = read_npy(folder / "sector.npy");
    ASSERT_EQ(picture.rows, 200);
    ASSERT_EQ(picture.columns, 320);
    // Between the firing pulse and the back wall.
    const auto row = [&](std::ptrdiff_t z) { return picture.values.begin() + z * picture.columns; };
    const auto [z, x] = std::div(static_cast<int>(std::max_element(row(70), row(160)) - row(0)), picture.columns);
    const Point brightest = Point{x + 0.5, z + 0.5} * (0.1 * mm),
                facing = hole + (Point{16 * mm, 0} - hole).unit() * hole_radius;
    // Half the step between two beams is 0.5 mm there.
    expect_below("mm from the hole's face", (brightest - facing).length() / mm, 0.7);
    EXPECT_EQ(row(100)[20], 0) << "outside the fan";
    const Table gates = read_table(folder / "scan-gates.csv");
    EXPECT_EQ(gates["angle"], (std::vector<double>{-10, -5, 0, 5, 10, 15, 20, 25, 30, 35, 40}));
}

TEST_F(Scanning, plain_run_writes_the_gate_of_each_probe_and_warns_of_an_older_scan) {
    simulate(plate_with(swept, {"scan.shots=2"}));
    const Scene scene = plate_with("", {"source.p.at=[0.02, 0]"});
    simulate(scene);
    const Heard heard(scene, Backend::cpu);
    const Reading echo = heard.in_gate();
    EXPECT_TRUE(mentions(
        read_text(folder / "gates.csv"),
        {"probe,zero,time,amplitude,path,depth,x,z\n", fmt::format("p,{:.7g},{:.7g},", heard.probe.zero, echo.time)}));
    EXPECT_EQ(read_table(folder / "traces.csv")["p.echo"].size(), heard.rf.samples.size());
    EXPECT_TRUE(mentions(warnings, {"scan.csv is left", "sector.npy is left"}));
}

TEST_F(Scanning, probe_off_the_part_leaves_its_gate_empty) {
    simulate(plate_with(swept, {"scan.shots=2", "source.p.at=[0.016, 0.006]"}));
    EXPECT_TRUE(mentions(warnings, {"off the part"}));
    EXPECT_TRUE(read_text(folder / "gates.csv").ends_with(",,,,,,\n"));
    EXPECT_EQ(std::ranges::max(read_npy(folder / "sector.npy").values), 0);
}

TEST(Scan, goes_on_in_pieces_and_tells_how_far_it_is) {
    const Scene scene = plate_with(stepped, {"scan.shots=3"});
    Scan pieces(scene, Backend::cpu), whole(scene, Backend::cpu);
    EXPECT_EQ(pieces.progress(), 0);
    for (double before = 0; !pieces.is_done(); before = pieces.progress()) {
        pieces.advance(37);
        ASSERT_GT(pieces.progress(), before);
        ASSERT_EQ(static_cast<std::size_t>(pieces.progress() * 3 + 1e-9), pieces.shots().size());
    }
    while (!whole.is_done()) whole.advance(1'000'000);
    for (int shot = 0; shot < 3; ++shot) EXPECT_TRUE(pieces.shots()[shot].rf.samples == whole.shots()[shot].rf.samples);
    EXPECT_TRUE(scene_of(scene_to_toml(scene)) == scene);
}

TEST(Scan, by_default_keeps_the_whole_probe_on_the_part) {
    for (const char* kind : {"contact", "angle", "tofd"}) {
        Scan scan(plate_with("scan = { kind = 'b', shots = 2 }", {with("source.p.kind", kind), "duration=4 µs"}),
                  Backend::cpu);
        while (!scan.is_done()) scan.advance(100);
        EXPECT_GT(scan.shots()[1].at.x - scan.shots()[0].at.x, 10 * mm) << kind;
        for (const Scan::Shot& shot : scan.shots()) EXPECT_EQ(shot.probe.problem, "") << kind;
    }
}

TEST_F(Scanning, bad_scan_is_refused_before_anything_is_written) {
    const auto refused = [&](std::string_view scan, const Settings& settings = {}) {
        return refusal([&] { simulate(plate_with(scan, settings)); });
    };
    EXPECT_TRUE(mentions(refused(swept, {"source.p.kind=contact"}), {"test.toml:9:", "needs a phased array"}));
    EXPECT_TRUE(mentions(refused(stepped, {"source.p.kind=force"}), {"test.toml:9:", "needs a probe"}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.probe=pp"}), {"did you mean \"p\""}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.to=[0.014, 0]"}), {"test.toml:9:", "starts where it ends"}));
    EXPECT_TRUE(mentions(refused(swept, {"scan.last_angle=-10"}), {"test.toml:9:", "starts where it ends"}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.to=[26, 0]"}), {"off the grid"}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.shots=2000", "duration=10 ms"}), {"2000 shots", "can hold"}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.shots=1"}), {"shots"}));
    EXPECT_TRUE(mentions(refused(stepped, {"scan.first_angle=5"}), {"no meaning"}));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace wt::test::scan_test
