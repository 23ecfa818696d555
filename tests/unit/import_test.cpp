// From a data file to a scene that runs.
#include "engine/studies/import/import.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::import_test {
namespace {

class Importing : public testing::Test {
protected:
    Proposal propose(const std::string& name, std::string_view bytes, const Answers& answers = {},
                     const Scene* open = nullptr) const {
        write_text(folder / name, bytes);
        return Import(folder / name).propose(answers, open);
    }

    TempFolder folder;
};

Texts keys_of(const Proposal& proposal) {
    Texts keys;
    for (const Question& question : proposal.questions) keys.push_back(question.key);
    return keys;
}

std::string notes_of(const Proposal& proposal) {
    return fmt::format("{}{}", fmt::join(proposal.notes, " "), proposal.problem);
}

void expect_waves(const Proposal& proposal, const std::filesystem::path& saved) {
    ASSERT_TRUE(proposal.scene) << proposal.problem;
    save_scene(*proposal.scene, saved);
    Simulation simulation(open_scene(saved), Backend::cpu);
    EXPECT_EQ(simulation.start(), moved_to(*proposal.scene, saved.parent_path()));
    simulation.advance(30);
    const float largest = simulation.solver().largest(wavefield);
    EXPECT_TRUE(largest > 0 && std::isfinite(largest));
}

TEST_F(Importing, each_kind_of_file_becomes_a_scene_with_waves_that_can_be_saved) {
    const TempFolder elsewhere;
    for (const auto& [name, bytes] : sample_files()) {
        if (name == "scene.toml" || name == "places.csv" || name == "wavelet.csv" || name.starts_with("record."))
            continue;
        SCOPED_TRACE(name);
        expect_waves(propose(name, bytes, name == "mesh" ? Answers{{"shape", "4 x 4 x 4"}} : Answers{}),
                     elsewhere / "saved.toml");
    }
}

TEST_F(Importing, each_reference_model_and_sea_floor_plays_without_a_warning) {
    if (reference_data("models").empty()) GTEST_SKIP() << "no reference data";
    for (const char* name : {"models/marmvz.bin", "models/marmeta.bin", "models/marmousi_II_marine.vs",
                             "models/marmousi_II_vp.sgy", "models/marmousi2_vp.npy", "models/seg_salt/vp.bin",
                             "bathymetry/hebrides_surfer6.grd", "samples/awp_source.bin"}) {
        SCOPED_TRACE(name);
        const Proposal proposal = Import(reference_data(name)).propose({}, nullptr);
        expect_waves(proposal, folder / "saved.toml");
        EXPECT_EQ(Simulation(proposal.scene.value(), Backend::cpu).warnings(), Texts{});
    }
}

TEST_F(Importing, it_asks_only_what_the_file_cannot_tell) {
    const std::vector<float> values = earth(42, 25, true);
    const Proposal raw = propose("a.bin", encoded(values));
    EXPECT_EQ(keys_of(raw), (Texts{"physics", "property", "fastest", "shape", "unit", "spacing", "spacing_z"}));
    EXPECT_EQ(raw.questions[3].answer, "42 x 25");
    EXPECT_EQ(keys_of(propose("a.npy", npy_file(values, "42, 25"))),
              (Texts{"physics", "property", "fastest", "unit", "spacing", "spacing_z"}));
    write_text(folder / "a.rsf", "n1=25 d1=5 unit1=m n2=42 d2=5 unit2=m unit=m/s in=a.bin");
    EXPECT_EQ(keys_of(propose("a.bin", encoded(values))), (Texts{"physics", "property"}));
}

TEST_F(Importing, answers_shape_the_scene_and_a_wrong_one_is_explained) {
    const std::string bytes = encoded(earth(42, 25, true));
    EXPECT_EQ(grid_of(propose("a.bin", bytes, {{"shape", "21×50"}, {"spacing", "2,5 km"}}).scene.value()).size,
              (Point{52500, 125000}));
    EXPECT_TRUE(mentions(propose("a.bin", bytes, {{"shape", "40 x 25"}}).problem, {"4200 bytes"}));
    EXPECT_TRUE(mentions(propose("a.bin", bytes, {{"spacing", "-1"}}).problem, {"Spacing", "above 0"}));
}

TEST_F(Importing, other_units_are_converted_aloud) {
    for (const auto& [unit, factor] : {std::pair("km/s", 1000.0F), {"ft/s", 0.3048F}}) {
        std::vector<float> values = earth(42, 25, true);
        const float slowest = std::ranges::min(values);
        for (float& value : values) value /= factor;
        const Proposal proposal = propose("a.bin", encoded(values));
        EXPECT_TRUE(mentions(notes_of(proposal), {fmt::format("converted from {}", unit)}));
        EXPECT_NEAR(background_speed(proposal.scene.value()), slowest, 0.01);
    }
    const Proposal depths =
        propose("a.grd", "DSAA\n3 3\n-40 -39\n30 31\n0 0\n3000 3100 3100\n3200 3300 3300\n3200 3300 3300\n");
    EXPECT_TRUE(mentions(notes_of(depths), {"converted to elevations"}));
    EXPECT_EQ(number_at(depths.scene.value(), "medium.elevation.scale"), -1);
}

TEST_F(Importing, a_second_property_and_tables_join_the_open_scene) {
    Scene scene = propose("vp.bin", encoded(earth(42, 25, true))).scene.value();
    const auto join = [&](const std::string& name, std::string_view bytes) {
        const Proposal proposal = propose(name, bytes, {}, &scene);
        ASSERT_FALSE(proposal.edits.empty()) << proposal.problem;
        scene = complete(edited(scene, proposal.edits));
    };
    join("rho.npy", npy_file(earth(42, 25, false), "25, 42"));
    join("a.csv", "name,x,z\nwell,100,200\n");
    join("b.csv", "t,w\n0,0\n0.01,1\n0.02,-1\n0.03,0\n");
    const auto is_from_file = [&](const Property& property) { return model_file(scene, property.param) != nullptr; };
    EXPECT_EQ(std::ranges::count_if(scene.physics().properties(), is_from_file), 2);
    EXPECT_EQ(channels_of(scene).back().name, "well.p");
    EXPECT_EQ(scene.sources()[0][key::source::file], "b.csv");
}

TEST_F(Importing, colours_become_materials_and_a_blurred_edge_makes_no_third) {
    const auto drawing = [](int x, int z) {
        return z < 10 ? 0xFFFFFFU : z == 10 ? 0x808080U : x > 50 && z > 20 ? 0x8080B0U : 0U;
    };
    const Scene scene =
        propose("a.png", png_file(60, 40, drawing), {{"width", "30 mm"}, {"#8080b0 elastic", "water"}}).scene.value();
    EXPECT_EQ(scene.records("colour").size(), 3);
    const Model model(scene);
    EXPECT_TRUE(model.is_masked(model.material({0.010, 0.002})));
    EXPECT_EQ(model.material({0.010, 0.015})[0], 5900);
    EXPECT_LT(model.material({0.028, 0.015})[0], 1500);
    const Material edge = model.material({0.010, 0.00525});
    EXPECT_TRUE(model.is_masked(edge) || edge[0] == 5900);
}

TEST_F(Importing, grey_levels_become_a_range_of_speeds) {
    const Proposal proposal = propose("a.png", png_file(300, 256, [](int, int z) { return 0x010101U * z; }),
                                      {{"black", "2 km/s"}, {"white", "4550"}, {"width", "3 km"}});
    EXPECT_NEAR(Model(proposal.scene.value()).material({1000, 1005})[0], 3000, 0.01);
}

TEST_F(Importing, a_shot_gather_does_not_open_as_a_model) {
    std::vector<float> traces(42UL * 25);
    for (std::size_t i = 0; i < traces.size(); ++i)
        traces[i] = static_cast<float>(0.2 * std::sin(0.9 * static_cast<double>(i)));
    EXPECT_TRUE(mentions(refusal([&] { propose("shot.sgy", segy_file(traces, 25, 5)); }), {"shot gather"}));
    EXPECT_TRUE(mentions(propose("traces.npy", npy_file(traces, "42, 25")).problem, {"shot gather"}));
    EXPECT_TRUE(propose("delta.npy", npy_file(traces, "42, 25")).scene);
}

TEST_F(Importing, a_table_of_faults_without_anchors_asks_for_one) {
    const std::string text =
        "lon,lat,depth_km,strike,dip,rake,length_km,width_km,slip\n-72,-35,5,16,14,104,450,100,15\n";
    EXPECT_EQ(keys_of(propose("a.csv", text)), Texts{"anchor"});
    EXPECT_TRUE(mentions(notes_of(propose("a.csv", text)), {"taken as its centre"}));
    EXPECT_TRUE(propose("a.csv", text, {{"anchor", "top-centre"}}).scene);
}

}  // namespace
}  // namespace wt::test::import_test
