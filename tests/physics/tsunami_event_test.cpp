// Real earthquakes: Sumatra 2004 against easyWave, and Chile 2010 against a buoy.
#include "engine/files/surfer.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/echoes.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::tsunami_event_test {
namespace {

namespace fs = std::filesystem;

WT_SUITE_ON_EACH_BACKEND(TsunamiEvent);

constexpr std::string_view sumatra = R"(
    physics = "tsunami"
    duration = "300 min"
    time_step = 15
    medium.elevation = { file = "indian5.grd" }
    edges = { top = "open", bottom = "open", left = "open", right = "open" }
    source = { file = "Sumatra2004.flt", smooth = false }
    receiver = [{ file = "offshore.poi" }, { file = "stations.poi", green = true }]
    output.interval = 30)";

// Our value and easyWave's at each node in the sea of its map, which is cropped.
std::vector<std::pair<double, double>> paired(const GeoGrid& ours, const GeoGrid& theirs) {
    const auto left = static_cast<int>(std::lround((theirs.west - ours.west) / ours.across)),
               top = static_cast<int>(std::lround((ours.north - theirs.north) / ours.down));
    std::vector<std::pair<double, double>> pairs;
    for (int y = 0; y < theirs.ny; ++y) {
        for (int x = 0; x < theirs.nx; ++x) {
            if (!std::isnan(ours.at(left + x, top + y)))
                pairs.emplace_back(ours.at(left + x, top + y), theirs.at(x, y));
        }
    }
    return pairs;
}

void expect_easywaves_maps(const fs::path& ours, const fs::path& theirs) {
    double low = 0, high = 0, worst = 0;
    for (const auto& [our, their] :
         paired(read_surfer(ours / "uplift.grd"), read_surfer(theirs / "initial_height.grd"))) {
        low = std::min(low, our);
        high = std::max(high, our);
        if (our != 0 && their != 0) worst = std::max(worst, std::abs(our - their));  // else at the cut-off
    }
    expect_close("lowest initial height", low, -4.703, 1e-3);
    expect_close("highest initial height", high, 5.090, 1e-3);
    expect_below("worst error of initial height", worst, 1e-3);

    double error = 0, size = 0;
    for (const auto& [our, their] : paired(read_surfer(ours / "highest.grd"), read_surfer(theirs / "max_height.grd"))) {
        error += (our - their) * (our - their);
        size += their * their;
    }
    expect_below("misfit of the highest map", std::sqrt(error / size), 0.02);

    std::vector<double> minutes;
    for (const auto& [our, their] :
         paired(read_surfer(ours / "arrival.grd"), read_surfer(theirs / "arrival_min.grd"))) {
        if (their >= 0) minutes.push_back(std::abs(our / 60 - their));
    }
    ASSERT_GT(minutes.size(), 100'000);
    std::ranges::sort(minutes);
    expect_below("median error of the arrival map in minutes", minutes[minutes.size() / 2], 0.5);
    expect_below("its 99th percentile", minutes[minutes.size() * 99 / 100], 3);
}

void expect_easywaves_gauges(const fs::path& ours, const fs::path& theirs, const std::string& kind, double minutes) {
    std::map<std::string, Row> gauges;
    for (const Row& row : read_rows(ours / "gauges.csv")) gauges[row.fields.at("gauge")] = row;
    EXPECT_EQ(gauges.size(), 12 + 24);
    const Table traces = read_table(ours / "traces.csv"), series = read_table(theirs / (kind + "_series.csv"));
    const bool offshore = kind == "offshore";
    double peak = 0, arrival = 0, misfit = 0;
    for (const Row& their : read_rows(theirs / (kind + "_summary.csv"))) {
        const std::string& name = their.fields.at("name");
        SCOPED_TRACE(name);
        const Row& our = gauges.at(name);
        EXPECT_NEAR(our["node_longitude"], their["node_lon"], 1e-4);
        EXPECT_NEAR(our["node_latitude"], their["node_lat"], 1e-4);
        EXPECT_EQ(our["depth"], their["node_depth_m"]);
        EXPECT_EQ(our.fields.at("arrival").empty(), their["arrival_min"] < 0);
        if (their["arrival_min"] < 0) continue;
        peak = std::max(peak, std::abs(our[offshore ? "peak" : "peak_by_greens_law"] / their["max_height_m"] - 1));
        arrival = std::max(arrival, std::abs(our["arrival"] / 60 - their["arrival_min"]));
        const Trace trace{0, 30, traces[name + (offshore ? ".height" : ".coast")]};
        misfit = std::max(misfit, trace.misfit(Trace{0, 30, series[name]}));
        EXPECT_NEAR(trace.values.front(), series[name].front(), 1e-3);
    }
    expect_below(kind + " worst error of peak", peak, 0.02);
    expect_below(kind + " worst error of arrival in minutes", arrival, minutes);
    if (offshore) expect_below("offshore worst misfit of series", misfit, 0.03);
}

TEST_P(TsunamiEvent, sumatra_matches_easywave_from_its_own_files) {
    const fs::path reference = reference_data("easywave-sumatra");
    if (reference.empty()) GTEST_SKIP() << "no reference data";
    const Scene scene = scene_of(sumatra, {}, reference);
    double moment = 0;
    for (const Fault& fault : faults_of(scene, scene.sources().front()))
        moment += std::pow(10, 1.5 * fault.magnitude() + 9.1);
    expect_close("magnitude", (std::log10(moment) - 9.1) / 1.5, 9.29, 0.005);

    const TempFolder folder;
    std::string warnings;
    run_into_folder(scene, GetParam(), folder.path(), {.warning = [&](const std::string& text) { warnings += text; }});
    EXPECT_TRUE(mentions(warnings, {"off the grid", "Rodriguez_Island", "and 7 more"}));
    std::istringstream rejected(read_text(reference / "stations_rejected.txt"));
    const std::string kept = read_text(folder / "gauges.csv");
    for (std::string name, rest; rejected >> name && std::getline(rejected, rest);)
        EXPECT_FALSE(mentions(kept, {name}));
    expect_easywaves_maps(folder.path(), reference);
    expect_easywaves_gauges(folder.path(), reference, "offshore", 0.5);
    expect_easywaves_gauges(folder.path(), reference, "stations", 3);
}

Scene chile(Edits edits = {}) {
    const Scene whole = built_in_scene("chile-2010");
    for (const Record& gauge : whole.receivers()) {
        if (gauge[key::name] != "DART 32412") edits.emplace_back(Remove{address_of(gauge)});
    }
    edits.insert(edits.end(), {setting("tsunami", "grid.region", Points{{-95, -65}, {-45, -10}}),
                               setting("tsunami", "duration", 13000.0)});
    return varied("chile-2010", edits);
}

TEST_P(TsunamiEvent, chile_reaches_its_buoy_when_and_as_high_as_was_observed) {
    Simulation simulation(chile(), GetParam());
    const Scene& scene = simulation.start();
    const Uplift floor = uplift_of(simulation.model(), scene.sources().front());
    expect_close("uplift", std::ranges::max(floor.heights), 5.23, 0.01);
    expect_close("subsidence", std::ranges::min(floor.heights), -2.45, 0.01);
    const Peak crest = record(simulation).at("DART 32412").peak();
    expect_close("time of the crest", crest.time, 11760, 300);
    expect_close("height of the crest", crest.value, 0.234, 0.3 * 0.234);
}

TEST_P(TsunamiEvent, tohoku_has_a_crest_that_converges) {
    const auto crest_at = [&](double minutes) {
        const Edits nearby{removal("tsunami", "receiver.DART 46411"), removal("tsunami", "receiver.DART 51407"),
                           setting("tsunami", "duration", 2700.0), setting("tsunami", "grid.spacing", minutes / 60),
                           setting("tsunami", "grid.region", Points{{139, 152}, {33, 44}})};
        Simulation simulation(varied("tohoku-2011", nearby), GetParam());
        return record(simulation).at("DART 21418").peak().value;
    };
    const double fine = crest_at(1.25);
    expect_close("m at DART 21418", crest_at(2.5), fine, 0.05 * fine);
}

TEST_P(TsunamiEvent, chile_from_a_slip_model_matches_the_crest_at_its_buoy) {
    const fs::path model = reference_data("slip/maule2010_lorito.fsp");
    if (model.empty()) GTEST_SKIP() << "no reference data";
    Simulation simulation(chile({setting("tsunami", "source.maule.file", model.string())}), GetParam());
    const Peak crest = record(simulation).at("DART 32412").peak();
    expect_close("time of the crest", crest.time, 11760, 300);
    expect_close("height of the crest", crest.value, 0.234, 0.1 * 0.234);
}

TEST(TsunamiRecord, of_the_chilean_buoy_loads_as_observed) {
    const fs::path path = reference_data("tsunami/chile2010_dart32412.csv");
    if (path.empty()) GTEST_SKIP() << "no reference data";
    const Scene scene = chile({setting("tsunami", "receiver.0.observed", path.string())});
    std::vector<Sample> samples = *observations_of(scene.receivers().front());
    std::erase_if(samples, [](const Sample& sample) { return sample.time < 1200; });  // the ground shook until then
    const Sample crest = std::ranges::max(samples, {}, &Sample::value);
    EXPECT_EQ(crest.time, 11760);
    EXPECT_NEAR(crest.value, 0.234, 5e-4);
}

}  // namespace
}  // namespace wt::test::tsunami_event_test
