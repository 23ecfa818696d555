// A run or an export replaces no input, and says what is left from before it.
#include "engine/studies/output/output_folder.hpp"
#include "engine/files/geographic.hpp"
#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"
#include "engine/studies/output/export.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::output_folder_test {
namespace {

namespace fs = std::filesystem;
using Contents = std::map<std::string, std::string>;

const std::string ground = R"(
    physics = "acoustic"
    duration = 0.1
    grid = { size = [200, 100], spacing = 10 }
    source = { name = "s", at = [50, 20], frequency = 15 }
    receiver = { name = "r", at = [150, 20] }
)";
const std::string all_formats = "output = { formats = ['segy', 'npy', 'raw', 'vtk'], model = true }\n";
const std::string sea = R"(
    physics = "tsunami"
    duration = 100
    grid = { region = [0, 2, 0, 2], spacing = 0.1 }
    medium.elevation = -4000
    source = { kind = "hump", at = [1, 1] }
)";

// Between them they write every kind of file.
std::vector<Scene> prolific_scenes() {
    const std::string plate = R"(
        physics = "elastic"
        duration = "1 µs"
        grid = { size = ["16 mm", "8 mm"], spacing = "0.4 mm" }
        edges.top = "free"
        medium.material = "steel"
        source = { name = "p", kind = "array", at = ["8 mm", 0], pitch = "0.7 mm", frequency = "1 MHz" }
        receiver.at = ["4 mm", "4 mm"]
        scan = { kind = "sector", shots = 2 }
    )";
    const std::string block = R"(
        physics = "quake"
        duration = 0.05
        grid = { size = [1000, 1000, 1000], spacing = 100 }
        source = {}
        receiver = {}
    )";
    const bool has_gdal = refusal([] { require_gdal({}); }) == "accepted";
    return {scene_of(ground + all_formats,
                     {"survey.shots=2", "output.snapshots=0.05", "view.show=peak", "imaging.kind=stack"}),
            scene_of(ground + "event = { time = 0.05, set.view.show = 'intensity' }"),
            scene_of(plate + all_formats, {"output.snapshots=1 µs"}),
            scene_of(block + all_formats, {"output.snapshots=0.05"}),
            scene_of(sea + "receiver = { at = [1.5, 1], green = true }\n" + all_formats,
                     has_gdal ? Settings{"output.formats=['geotiff', 'segy']"} : Settings{})};
}

Contents contents_of(const fs::path& folder) {
    Contents contents;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        if (!fs::is_directory(path)) contents[path.lexically_relative(folder)] = read_text(path);
    }
    return contents;
}

class OutputFolders : public testing::Test {
protected:
    using Writer = std::function<void(const fs::path& folder, const ProtectedFiles& inputs)>;

    Scene scene_with(const std::string& text) const { return scene_of(text, {}, folder.path()); }
    void simulate(const Scene& scene, const fs::path& into, const ProtectedFiles& inputs = {}) {
        warnings.clear();
        run_into_folder(scene, Backend::cpu, into, {progress, [&](const std::string& own) { warnings += own + "\n"; }},
                        inputs);
    }
    void expect_refusal(const Scene& scene, const std::string& name, const std::string& cause = "input") {
        const Contents before = contents_of(folder.path());
        EXPECT_TRUE(mentions(refusal([&] { simulate(scene, folder.path()); }), {name, cause}));
        EXPECT_TRUE(contents_of(folder.path()) == before) << name;
    }
    // Puts an input in the place of each file that is written, in turn.
    static void expect_each_file_is_foreseen(const Writer& write) {
        const TempFolder whole;
        write(whole.path(), {});
        for (const auto& [name, bytes] : contents_of(whole.path())) {
            EXPECT_TRUE(results_in(whole.path()).contains(name)) << name;
            const TempFolder own;
            fs::create_directories((own / name).parent_path());
            write_text(own / name, "mine");
            ProtectedFiles inputs;
            inputs.add(own / name);
            EXPECT_TRUE(mentions(refusal([&] { write(own.path(), inputs); }), {name, "input"}));
            EXPECT_TRUE(contents_of(own.path()) == (Contents{{name, "mine"}})) << name;
        }
    }
    void write_model(const std::string& name) const {
        write_text(folder / name, npy_file(earth(20, 10, false), "10, 20"));
    }

    TempFolder folder;
    std::string warnings;
    std::function<void(double)> progress = [](double) {};
};

TEST_F(OutputFolders, every_file_of_a_run_is_checked_before_any_is_written) {
    for (const Scene& scene : prolific_scenes())
        expect_each_file_is_foreseen([&](const fs::path& into, const auto& inputs) { simulate(scene, into, inputs); });
}

TEST_F(OutputFolders, every_file_of_an_export_is_checked_before_any_is_written) {
    for (const Scene& scene : prolific_scenes()) {
        Player player(scene, Backend::cpu);
        player.advance(step_at(scene.duration(), player.simulation().time_step()));
        expect_each_file_is_foreseen([&](const fs::path& into, const auto& inputs) {
            export_run(player, {into, scene.table("output")[key::output::formats]}, inputs);
        });
    }
}

TEST_F(OutputFolders, a_model_is_kept_under_any_name_that_leads_to_it) {
    write_model("earth.npy");
    const Scene scene = scene_with(ground + "medium.vp.file = 'earth.npy'\noutput.model = true");
    fs::create_hard_link(folder / "earth.npy", folder / "vp.npy");
    expect_refusal(scene, "vp.npy");
    EXPECT_TRUE(mentions(refusal([&] { simulate(scene, folder / "new/.."); }), {"vp.npy", "earth.npy"}));
    fs::remove(folder / "vp.npy");
    fs::create_symlink("earth.npy", folder / "traces.csv");
    expect_refusal(scene, "traces.csv");
}

TEST_F(OutputFolders, an_input_that_is_not_written_is_no_obstacle_and_no_leftover) {
    write_model("vp.npy");
    simulate(scene_with(ground + "medium.vp.file = 'vp.npy'"), folder.path());
    EXPECT_TRUE(fs::exists(folder / "traces.csv"));
    EXPECT_FALSE(mentions(warnings, {"left"}));
}

TEST_F(OutputFolders, the_data_of_a_header_is_an_input) {
    write_floats(folder / "vp.bin", earth(20, 10, true));
    write_text(folder / "earth.rsf", "n1=10 d1=10 n2=20 d2=10 in=vp.bin");
    expect_refusal(scene_with(ground + all_formats + "medium.vp.file = 'earth.rsf'"), "vp.bin");
}

TEST_F(OutputFolders, observations_and_gauges_are_inputs) {
    write_text(folder / "traces.csv", "time,height\n0,0\n10,0.5\n");
    expect_refusal(scene_with(sea + "receiver = { at = [1.5, 1], observed = 'traces.csv' }"), "traces.csv");
    write_text(folder / "gauges.csv", "name,longitude,latitude\na,1.5,1\n");
    expect_refusal(scene_with(sea + "receiver.file = 'gauges.csv'"), "gauges.csv");
}

TEST_F(OutputFolders, what_only_an_event_or_a_step_names_is_an_input) {
    write_text(folder / "traces.csv", "time,amplitude\n0,0\n0.01,1\n0.02,0\n");
    write_text(folder / "next.toml", "physics = 'acoustic'\nsource.file = 'traces.csv'");
    for (const char* naming : {"event = { time = 0.05, add.source.file = 'traces.csv' }",
                               "step.set.source.s.file = 'traces.csv'", "step.open = 'next.toml'"})
        expect_refusal(scene_with(ground + naming), "traces.csv");
}

TEST_F(OutputFolders, a_read_only_file_or_a_folder_is_not_replaced) {
    const Scene scene = scene_of(ground + all_formats);
    write_text(folder / "traces.sgy", "mine");
    fs::permissions(folder / "traces.sgy", fs::perms::owner_read);
    expect_refusal(scene, "traces.sgy", "read-only");
    fs::remove(folder / "traces.sgy");
    fs::create_directory(folder / "simulated.toml");
    expect_refusal(scene, "simulated.toml", "folder");
}

TEST_F(OutputFolders, a_run_is_repeated_in_place_without_touching_its_scene) {
    const fs::path file = folder / "simulated.toml";
    write_text(file, "# mine\n" + ground);
    simulate(open_scene(file), folder.path(), inputs_of_file(file));
    EXPECT_TRUE(fs::exists(folder / "traces.csv"));
    EXPECT_EQ(warnings, "");
    const Scene changed = open_scene(file, Settings{"medium.vp=1800"});
    EXPECT_TRUE(mentions(refusal([&] { simulate(changed, folder.path(), inputs_of_file(file)); }), {"simulated.toml"}));
    EXPECT_EQ(read_text(file), "# mine\n" + ground);
}

TEST_F(OutputFolders, what_is_left_is_named_and_kept_and_other_files_are_passed_over) {
    simulate(scene_of(sea), folder.path());
    simulate(scene_of(ground + all_formats, {"survey.shots=20", "output.snapshots=0.05"}), folder.path());
    for (const char* name : {"notes.csv", "traces-observed.sgy"}) write_text(folder / name, "mine");
    const std::size_t count = contents_of(folder.path()).size();
    simulate(scene_of(ground, {"survey.shots=17"}), folder.path());
    EXPECT_TRUE(mentions(warnings, {"traces.npy is left from an earlier run, and so is traces.sgy",
                                    "vp.bin is left from an earlier run, and so are vp.npy, vp.rsf",
                                    "highest.grd is left", "gauges.csv is left", "snapshots.pvd is left", "0002.vti",
                                    "shot-0018.csv is left from an earlier run, and so are gathers/shot-0019.csv, g",
                                    "shot-0001.sgy is left from an earlier run, and so are 19 more, up to"}));
    for (const char* name : {"notes", "observed", "traces.csv", "shot-0017.csv", "simulated"})
        EXPECT_FALSE(mentions(warnings, {name}));
    EXPECT_EQ(contents_of(folder.path()).size(), count);
}

TEST_F(OutputFolders, an_export_names_what_is_left) {
    Player player(scene_of(ground), Backend::cpu);
    player.advance(10);
    export_run(player, {folder.path(), {"segy"}});
    export_run(player, {folder.path(), {}, [&](const std::string& own) { warnings += own; }});
    EXPECT_EQ(warnings, (folder / "traces.sgy").string() + " is left from an earlier run");
}

TEST_F(OutputFolders, a_survey_that_is_cut_short_is_marked_until_one_finishes) {
    const Scene survey = scene_of(ground, {"survey.shots=4"});
    simulate(survey, folder.path());
    const auto stop_at = [&](double end) {
        progress = [&, end](double share) {
            EXPECT_TRUE(fs::exists(folder / unfinished_note));
            if (share > end) throw std::runtime_error("stopped");
        };
        EXPECT_THROW(simulate(survey, folder.path()), std::runtime_error);
    };
    stop_at(0.6);
    EXPECT_TRUE(mentions(warnings, {"incomplete", "shot-0003.csv is left", "shot-0004.csv", "traces.csv is left"}));
    EXPECT_FALSE(mentions(warnings, {"shot-0002.csv"}));
    stop_at(0);
    EXPECT_TRUE(fs::exists(folder / unfinished_note));
    progress = [](double) {};
    simulate(survey, folder.path());
    EXPECT_FALSE(fs::exists(folder / unfinished_note));
    EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace wt::test::output_folder_test
