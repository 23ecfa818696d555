// Migration and inversion.
#include <random>

#include "engine/model/library.hpp"
#include "engine/studies/imaging/inversion.hpp"
#include "engine/studies/imaging/migration.hpp"
#include "engine/studies/imaging/working_model.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::imaging_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Imaging);

// The wavelength is 100 m.
constexpr std::string_view line = R"(
    physics = "acoustic"
    duration = 1.0
    grid = { size = [1400, 700], spacing = 10 }
    medium = { vp = 2000, density = 2000 }
    survey = { shots = 4, step = [273, 0] }
    imaging.kind = "rtm"
    source = { name = "shot", at = [292, 13], frequency = 20 }
    receiver = { name = "line", from = [3, 17], to = [1397, 17], count = 71 }
)";
const std::string dipping = std::string(line) + R"(
    shape = { kind = "polygon", points = [[0, 283], [1400, 583], [1400, 700], [0, 700]], vp = 2400, density = 2300 })";
const std::string boulder = std::string(line) + R"(
    shape = { kind = "ellipse", at = [613, 372], size = [20, 20], vp = 2600, density = 2600 })";

constexpr std::string_view blob = R"(
    physics = "acoustic"
    duration = 1.1
    grid = { size = [1200, 640], spacing = 20 }
    medium = { vp = 2000, gradient = 0.8 }
    survey = { shots = 3, step = [437, 0] }
    imaging = { kind = "fwi", smooth = 150, iterations = 16 }
    source = { name = "shot", at = [163, 33], frequency = 9 }
    receiver = { name = "line", from = [7, 27], to = [1193, 41], count = 31 }
    shape = { kind = "ellipse", at = [580, 250], size = [360, 170], vp = 2650 }
)";

struct Image {
    Grid grid;
    std::vector<float> values;

    float at(int x, int z) const { return values[static_cast<std::size_t>(z) * grid.nx() + x]; }
    std::vector<float> column(double x) const {
        std::vector<float> own;
        for (int z = 0; z < grid.nz(); ++z) own.push_back(at(grid.cell_at({x, 0}).x0, z));
        return own;
    }
    // Of the strongest value in a column, whatever its sign.
    double depth_at(double x) const {
        const std::vector<float> own = column(x);
        const auto peak = std::ranges::max_element(own, {}, [](float value) { return std::abs(value); });
        return grid.centre_of(0, static_cast<int>(peak - own.begin())).z;
    }
};

Image image_of(Migration& migration) {
    migration.finish([] {});
    return {migration.simulation().grid(), migration.image()};
}

Image image_of(const Scene& scene, Backend backend, const Migration::Records& records = {}) {
    Migration migration(scene, backend, records);
    return image_of(migration);
}

TEST_P(Imaging, a_dipping_reflector_migrates_to_its_place_as_a_positive_peak) {
    for (const char* setting : {"edges.top=absorbing", "edges.top=free", "source.shot.wavelet=gaussian",
                                "source.shot.wavelet=gaussian-derivative"}) {
        const Image image = image_of(scene_of(dipping, {setting}), GetParam());
        double worst = 0;
        for (const double x : {455.0, 605.0, 755.0, 905.0, 1055.0}) {
            worst = std::max(worst, std::abs(image.depth_at(x) - (283 + 300 * x / 1400)));
            EXPECT_GT(std::ranges::max(image.column(x)), -std::ranges::min(image.column(x))) << setting << x;
        }
        expect_below(fmt::format("error in depth with {}, in wavelengths", setting), worst / 100, 0.125);
    }
}

TEST_P(Imaging, a_diffractor_migrates_to_its_place_and_smiles_or_frowns_at_wrong_speeds) {
    Migration right(scene_of(boulder), GetParam());
    const Image image = image_of(right);
    const auto cell = static_cast<int>(
        std::ranges::max_element(image.values, {}, [](float value) { return std::abs(value); }) - image.values.begin());
    const Point found = image.grid.centre_of(cell % image.grid.nx(), cell / image.grid.nx());
    expect_below("error in place, in wavelengths", (found - Point{613, 372}).length() / 100, 0.25);

    const auto rise_of_wings = [&](double scale) {
        const Image wrong = image_of(scene_of(boulder, {with("imaging.scale", scale)}), GetParam(), right.records());
        EXPECT_GT((wrong.depth_at(613) - 372) / (scale - 1), 250) << scale;
        return wrong.depth_at(613) - (wrong.depth_at(613 - 160) + wrong.depth_at(613 + 160)) / 2;
    };
    EXPECT_GT(rise_of_wings(1.2), 10);
    EXPECT_LT(rise_of_wings(0.8), -10);
}

TEST_P(Imaging, an_image_is_the_same_however_many_shots_run_at_once) {
    const Scene scene = scene_of(dipping, {"grid.spacing=20", "source.shot.frequency=10", "survey.shots=3"});
    Migration singly(scene, GetParam(), {}, 1);
    while (singly.is_running()) singly.advance(37);
    EXPECT_GT(std::ranges::max(singly.image()), 0);
    EXPECT_TRUE(singly.image() == image_of(scene, GetParam()).values);
}

WaveformMisfit::Result evaluated(WaveformMisfit& misfit, const std::vector<float>& speeds) {
    misfit.evaluate(speeds);
    misfit.advance(misfit.last_step());
    return misfit.result();
}

// Along a smooth random change of every cell: those at the edges, the sources and the receivers too.
TEST_P(Imaging, the_gradient_matches_a_central_difference_of_the_misfit) {
    const std::vector<Settings> cases{
        {}, {"edges.top=free", "edges.left=rigid"}, {"survey.tow=true", "receiver.line.to=[310, 41]"}};
    for (std::mt19937 random(7); const Settings& settings : cases) {
        const Simulation simulation(imaged_scene(scene_of(blob, settings)), GetParam());
        const std::vector<float> start = working_speeds(simulation);
        WaveformMisfit misfit(simulation, 3000);
        misfit.observe(true_speeds(simulation), 9);
        misfit.advance(misfit.last_step());
        const std::vector<float> gradient = evaluated(misfit, start).gradient;

        std::vector<float> change(start.size()), above = start, below = start;
        std::ranges::generate(change, [&] { return std::uniform_real_distribution<float>(-10, 10)(random); });
        change = blurred(change, simulation.grid().nx(), 1);
        double predicted = 0;
        for (std::size_t i = 0; i < start.size(); ++i) {
            above[i] += change[i], below[i] -= change[i];
            predicted += gradient[i] * (above[i] - below[i]);
        }
        const double measured = evaluated(misfit, above).misfit - evaluated(misfit, below).misfit;
        expect_close(fmt::format("gradient over difference, with {}", settings), predicted / measured, 1, 0.01);
    }
}

double error_left(const Inversion& inversion) {
    return inversion.history().back().model_error / inversion.history().front().model_error;
}

TEST_P(Imaging, inversion_finds_a_buried_body_and_its_misfit_never_rises) {
    Inversion inversion(scene_of(blob), GetParam());
    inversion.finish([] {});
    const std::vector<Inversion::Standing>& history = inversion.history();
    EXPECT_EQ(history.back().iteration, 16);
    EXPECT_EQ(history.back().frequency, 9);
    for (std::size_t i = 1; i < history.size(); ++i)
        EXPECT_TRUE(history[i].frequency > history[i - 1].frequency || history[i].misfit <= history[i - 1].misfit) << i;
    expect_below("model error, over the start's", error_left(inversion), 0.7);
}

TEST_P(Imaging, a_start_that_is_already_true_stays_so) {
    Inversion inversion(
        scene_of(blob, {"imaging.smooth=0", "imaging.iterations=2", "medium.gradient=0", "shape.0.vp=2000"}),
        GetParam());
    inversion.finish([] {});
    EXPECT_LT(inversion.history().back().model_error, 1e-3);
}

TEST_P(Imaging, starting_too_high_skips_cycles) {
    const auto error_from = [](const Settings& settings) {
        Inversion inversion(built_in_scene("inversion", settings), GetParam());
        inversion.finish([] {});
        return error_left(inversion);
    };
    expect_below("model error from low frequencies, over the start's", error_from({}), 0.5);
    EXPECT_GT(error_from({"imaging.lowest=9"}), 0.95);
}

TEST_P(Imaging, marmousi_is_inverted_to_six_tenths_of_its_error) {
    const std::filesystem::path model = reference_data("models/marmousi2_vp.npy");
    if (model.empty() || GetParam() == Backend::cpu) GTEST_SKIP() << "it needs the model, and a GPU";
    const Scene scene =
        scene_of(read_text(project_root() / "docs/examples/marmousi-inversion.toml"), {}, model.parent_path());
    Inversion inversion(scene, GetParam());
    inversion.finish([] {});
    expect_below("model error, over the start's", error_left(inversion), 0.6);
    expect_below("gigabytes", inversion.plan().bytes() / 1e9, 2);
}

TEST(ImagingLimits, a_scene_with_nothing_to_image_is_refused) {
    const auto refused = [](std::string_view text, const Settings& settings = {}) {
        return refusal([&] { const Migration migration(scene_of(text, settings), Backend::cpu); });
    };
    EXPECT_TRUE(mentions(refused(line, {"receiver.line.off=true"}), {"test.toml:7", "needs receivers"}));
    EXPECT_TRUE(mentions(refused(line, {"source.shot.off=true"}), {"needs a source"}));
    EXPECT_TRUE(mentions(refused(line, {"source.shot.wavelet=sine"}), {"never stops"}));
}

TEST(ImagingLimits, a_survey_too_large_is_refused_with_what_would_fit) {
    const auto bytes_of = [](const Settings& settings) {
        return Migration(scene_of(line, settings), Backend::cpu).plan().bytes();
    };
    const std::string message = refusal([&] { bytes_of({"imaging.memory=0.007"}); });
    ASSERT_TRUE(mentions(message, {"is allowed", "A duration of ", " would fit"}));
    const std::size_t first = message.find("duration of ") + 12;
    const double duration = parse_quantity(message.substr(first, message.find(" would") - first), Unit::second);
    EXPECT_LE(bytes_of({"imaging.memory=0.007", with("duration", duration)}), 7e6);
    EXPECT_NE(refusal([&] { bytes_of({"imaging.memory=0.007", with("duration", 1.1 * duration)}); }), "accepted");
    EXPECT_TRUE(mentions(refusal([&] { bytes_of({"duration=1e5"}); }), {"is free", "would fit"}));
}

TEST(WorkingModel, is_the_true_slowness_under_a_gaussian_times_the_scale) {
    const Simulation simulation(scene_of(std::string(line) + R"(shape = { kind = "layer", top = 350, vp = 4000 })",
                                         {"imaging.smooth=60", "imaging.scale=1.1"}),
                                Backend::cpu);
    const Image speeds{simulation.grid(), working_speeds(simulation)};
    for (const int row : {0, 28, 34, 41, 69}) {
        const double below = std::erfc((350 - speeds.grid.centre_of(0, row).z) / 60 / std::sqrt(2)) / 2;
        EXPECT_NEAR(speeds.at(3, row), 1.1 / std::lerp(1 / 2000.0, 1 / 4000.0, below), 2) << row;
    }
}

}  // namespace
}  // namespace wt::test::imaging_test
