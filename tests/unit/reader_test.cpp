// Reading scenes: defaults, --set, and what is said about mistakes.
#include "engine/model/materials.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sim/scales.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::reader_test {
namespace {

std::string in_earth(std::string_view lines) { return fmt::format("physics = 'acoustic'\n{}", lines); }

TEST(Reader, everything_but_the_physics_has_a_default) {
    for (const std::string_view physics : both_physics) {
        Simulation simulation(scene_of(fmt::format("physics = '{}'\n[[source]]\n[[receiver]]", physics)), Backend::cpu);
        EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
        Recording traces;
        record(simulation, 0.1 * simulation.start().duration(), traces);
        EXPECT_GT(traces["r1"].largest(), 0);
    }
}

TEST(Reader, typo_is_placed_and_the_nearest_key_is_offered) {
    EXPECT_EQ(refusal_of(in_earth("[[source]]\n  frequncy = 15")),
              R"(test.toml:3:3: unknown key "frequncy"; did you mean "frequency"?)");
    EXPECT_TRUE(mentions(refusal_of(in_earth("[meduim]")), {"test.toml:2:2: ", R"(did you mean "medium")"}));
    EXPECT_TRUE(mentions(refusal_of("physics = 'accoustic'"), {"test.toml:1:11: ", R"(did you mean "acoustic")"}));
    EXPECT_TRUE(mentions(refusal_of(in_earth("edges.top = 'fre'")), {"test.toml:2:13: ", R"(did you mean "free")"}));
    EXPECT_TRUE(mentions(refusal_of(in_earth("medium.viscosity = 1")), {"use one of: vp"}));
}

TEST(Reader, each_mistake_is_refused_with_its_place_and_cause) {
    struct Mistake {
        const char *lines, *place, *cause;
    };
    for (const auto& [lines, place, cause] : std::initializer_list<Mistake>{
             {"duration = = 1", "2:12", "value"},
             {"format = 3", "2:10", "newer wavetank"},
             {"duration = -1", "2:12", "must be at least"},
             {"duration = nan", "2:12", "duration must be"},
             {"duration = '2 km'", "2:12", "does not fit here; use h, min, s"},
             {"medium.vp = true", "2:13", "must be a number"},
             {"medium.vp = 1.5", "2:13", R"(did you mean "1.5 km/s"?)"},
             {"grid.size = [1, 2, 3]", "2:13", "pairs of numbers"},
             {"grid.spacing = 5000", "2:16", "need at least"},
             {"edges.cells = 20.5", "2:15", "whole number"},
             {"[[grid]]", "2:1", "one table"},
             {"time_step = 0.1", "2:13", "unstable"},
             {"time_step = 0.001\noutput.interval = 0.0025", "3:19", "whole number of time steps"},
             {"source.at = [5000, 10]", "2:13", "off the grid at (5000 m, 10 m)"},
             {"source.cycles = 3", "2:17", "has no meaning for this source"},
             {"source = [{ name = 'a' }, { name = 'a' }]", "2:36", "another source is named"},
             {"source.name = '7'", "2:15", "taken for an index"},
             {"[[receiver]]\nfrom = [0, 0]", "2:1", R"(needs "to")"},
             {"receiver = [{ name = 'r_1' }, { name = 'r', from = [0, 0], to = [9, 0] }]", "2:22",
              "names its receivers"},
             {"[[shape]]\nvp = 3000", "2:1", R"(needs "size")"},
             {"[[shape]]\nkind = 'layer'", "2:1", "changes nothing"},
             {"shape = { kind = 'layer', top = 9, bottom = 5, vp = 900 }", "2:45", "deeper than its top"},
             {"shape = { kind = 'polygon', points = [[0, 0]], vp = 900 }", "2:38", "three points"},
             {"source.at = [3000, 0]\nsurvey = { shots = 3, step = [600, 0] }", "2:13", "by the last shot"},
             {"event.set.grid.spacing = 5", "2:26", "holds for a whole run"},
             {"event.remove = 'source.ghost'", "2:16", R"(unknown source "ghost")"},
             {"[[source]]\n[[event]]\nset.source.0.at = [-1, 0]", "4:19", "off the grid"},
         }) {
        EXPECT_TRUE(mentions(refusal_of(in_earth(lines)), {fmt::format("test.toml:{}: ", place), cause})) << lines;
    }
    EXPECT_TRUE(mentions(refusal_of(""), {"test.toml:1:1: ", "must name its physics"}));
}

TEST(Reader, grid_too_large_is_refused_before_allocating) {
    EXPECT_TRUE(mentions(refusal_of(in_earth("grid.spacing = 0.005")),
                         {"test.toml:2:16: ", "800000 x 400000 cells needs", "is free", "largest that fits"}));
}

TEST(Reader, grid_that_is_offered_instead_fits_and_is_nearly_the_largest) {
    for (const std::size_t megabytes : {50, 330, 1000, 7600, 80'000}) {
        for (const char* size : {"grid.size=[4000, 2000]", "grid.size=[4000, 1]", "grid.size=[9999, 7777]"}) {
            const auto cause = [&](const std::string& spacing) {
                const Scene scene = scene_of(in_earth(""), {size, with("grid.spacing", spacing)});
                return refusal([&] {
                    check_fits(
                        scene, grid_of(scene),
                        [](const Lattice& lattice) { return 64.0 * static_cast<double>(lattice.whole().area()); },
                        megabytes * 1'000'000);
                });
            };
            const std::string message = cause("1e-4"), offered = message.substr(message.rfind(" of ") + 4);
            EXPECT_EQ(cause(offered), "accepted") << message;
            EXPECT_NE(cause(std::to_string(0.97 * parse_quantity(offered, Unit::metre))), "accepted") << message;
        }
    }
}

TEST(Overrides, address_settings_by_path_index_or_name) {
    const Scene scene = scene_of(in_earth("source = [{ frequency = 10 }, { name = 'shot' }]"),
                                 {"medium.vp=3 km/s", "source.0.frequency=20", "source.shot.at=['1 km', 30]",
                                  "edges.top=free", "title=1984", "view.compress=true"});
    EXPECT_EQ(number_at(scene, "medium.vp"), 3000);
    EXPECT_EQ(number_at(scene, "source.0.frequency"), 20);
    EXPECT_EQ(scene.sources()[1][key::place::at], (Point{1000, 30}));
    EXPECT_EQ(scene.table("edges")[key::edges::top], Edge::free);
    EXPECT_EQ(scene.top()[key::top::title], "1984");
    EXPECT_TRUE(scene.view()[key::view::compress]);
}

TEST(Overrides, address_an_unnamed_item_by_the_name_that_it_is_given) {
    const std::string text =
        in_earth("source = [{}, { name = 's1' }, {}]\nreceiver = {}\nshape = { kind = 'layer', top = 9, vp = 900 }");
    const Scene scene = scene_of(text, {"source.s3.frequency=20", "receiver.r1.at=[10, 20]", "shape.layer1.top=15"});
    EXPECT_TRUE(scene == scene_of(text, {"source.2.frequency=20", "receiver.0.at=[10, 20]", "shape.0.top=15"}));
    EXPECT_EQ(scene.sources()[2][key::name], "s3");
    // A name that the command line gives comes first.
    const Scene renamed = scene_of(text, {"source.2.name=s2", "source.s2.frequency=20"});
    EXPECT_EQ(number_at(renamed, "source.2.frequency"), 20);
    EXPECT_EQ(renamed.sources()[0][key::name], "s3");
    EXPECT_TRUE(mentions(refusal_of(text, {"shape.layr1.top=15"}), {R"(did you mean "layer1")"}));
}

TEST(Overrides, come_before_the_defaults_that_depend_on_them) {
    EXPECT_EQ(scene_of(in_earth("[[source]]"), {"grid.size=[100, 60]"}).sources()[0][key::place::at], (Point{50, 30}));
}

TEST(Overrides, drop_keys_that_they_make_meaningless) {
    const Scene scene = scene_of(in_earth("source = { wavelet = 'burst', cycles = 9 }"), {"source.0.wavelet=sine"});
    EXPECT_FALSE(scene.sources()[0].has(key::source::cycles));
}

TEST(Overrides, mistake_names_the_option) {
    for (const auto& [option, cause] : {std::pair{"medium.epsilno=0.3", R"(did you mean "epsilon")"},
                                        {"medium.epsilon", "KEY=VALUE"},
                                        {"medium.epsilon=much", "not a number"},
                                        {"source.1.frequency=20", "the scene has 1"},
                                        {"source.frequency=20", "say which source"},
                                        {"source.0.cycles=4", "has no meaning"}}) {
        EXPECT_TRUE(mentions(refusal_of(in_earth("[[source]]"), {option}), {fmt::format("--set {}: ", option), cause}));
    }
}

TEST(Parameters, each_has_a_label_a_sentence_of_help_a_legal_default_and_a_usable_slider) {
    for (const std::string_view physics : both_physics) {
        const Model model(scene_of(in_physics(physics, "")));
        const Scales scales(model);
        for (const Section& section : model.physics().schema().sections()) {
            for (const ParamInfo& param : section.params) {
                SCOPED_TRACE(fmt::format("{} {}.{}", physics, section.name, param.key));
                EXPECT_FALSE(param.label.empty());
                EXPECT_TRUE(param.help.ends_with('.'));
                EXPECT_LT(scales.span(param).low, scales.span(param).high);
                if (param.fallback) param.check(*param.fallback, {});
            }
        }
    }
}

TEST(Reader, words_match_in_any_case) {
    const std::string text = R"(
        physics = "{}"
        edges.top = "{}"
        medium.material = "{}"
        output.formats = ["{}"]
        source = {{ name = "Shot" }}
        event = {{ set.source.Shot.wavelet = "{}", add.flaw = {{ kind = "{}", diameter = 50 }} }})";
    const Scene plain = scene_of(fmt::format(fmt::runtime(text), "elastic", "free", "steel", "segy", "sine", "hole"),
                                 {"view.colours=ocean"}),
                loud = scene_of(fmt::format(fmt::runtime(text), "Elastic", "FREE", "Steel", "SEGY", "Sine", "Hole"),
                                {"view.colours=Ocean"});
    EXPECT_EQ(edited(loud, {setting(loud, "medium.material", "steel")}), plain);
    EXPECT_EQ(material_of(loud, loud.medium()), material_of(plain, plain.medium()));
}

TEST(Reader, material_of_the_same_case_comes_first) {
    const auto speed_of = [](std::string_view name) {
        const Scene scene =
            scene_of("physics = 'elastic'\nmaterial = { name = 'Steel', vp = 1234, vs = 500, density = 900 }",
                     {with("medium.material", name)});
        return std::get<double>(*value_in_force(scene, scene.medium(), *scene.medium().section().find("vp")));
    };
    EXPECT_EQ(speed_of("Steel"), 1234);
    EXPECT_EQ(speed_of("STEEL"), 1234);
    EXPECT_GT(speed_of("steel"), 5000);
}

TEST(Reader, bare_date_and_time_is_text) {
    for (const std::string moment : {"2011-03-11T05:46:24Z", "2011-03-11T14:46:24+09:00", "2011-03-11T05:46:24.5"}) {
        EXPECT_EQ(scene_of("physics = 'ripple'\ntitle = " + moment).top()[key::top::title], moment);
        EXPECT_EQ(scene_of("physics = 'ripple'", {"title=" + moment}).top()[key::top::title], moment);
    }
    EXPECT_EQ(scene_of("physics = 'ripple'\ntitle = 2011-03-11 05:46:24Z").top()[key::top::title],
              "2011-03-11T05:46:24Z");
}

}  // namespace
}  // namespace wt::test::reader_test
