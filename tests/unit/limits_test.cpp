// Scenes that hold a great deal, or too much. What they cost is for tests/scaling to measure.
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::limits_test {
namespace {

// With each # as the number of the copy, from 1.
std::string times(int count, std::string_view text) {
    std::string all;
    for (int i = 1; i <= count; ++i) {
        for (const char letter : text) all += letter == '#' ? std::to_string(i) : std::string(1, letter);
    }
    return all;
}

const std::string tank = "physics = 'ripple'\n", solid = "physics = 'elastic'\n";

TEST(Limits, deep_keys_are_refused_wherever_they_stand) {
    const std::string key = times(50'000, "a.") + "a";
    for (const std::string& line : {key + " = 1", "[" + key + "]", "[[" + key + "]]", "view = { " + key + " = 1 }",
                                    times(50'000, "'a' . ") + "a = 1", "title = " + times(50'000, "["),
                                    "view = " + times(90, "{ " + times(90, "a.") + "a = ") + "1" + times(90, " }"),
                                    R"(view = { a = """x"""", b = '\', )" + key + " = 1 }"})
        EXPECT_TRUE(mentions(refusal_of(tank + line), {"test.toml:2:", "at most 100 deep"})) << line.substr(0, 40);
    EXPECT_TRUE(mentions(refusal_of(tank, {"view={" + key + "=1}"}), {"at most 100 deep"}));
}

TEST(Limits, dots_and_brackets_in_text_and_comments_are_not_counted) {
    const std::string noise = times(200, "a.[{");
    for (const std::string quote : {"'", "\"", "'''", R"(""")"}) {
        const Scene scene = scene_of(fmt::format("{0}# {1}\ntitle = {2}{1}{2} # '{1}", tank, noise, quote));
        EXPECT_EQ(scene.top()[key::top::title], noise);
    }
    EXPECT_EQ(scene_of(tank + "title = \"\\\"" + noise + "\"").top()[key::top::title], "\"" + noise);
    EXPECT_TRUE(scene_of(tank + "title = '''\n[[event]]\n'''").events.empty());
}

TEST(Limits, a_list_is_refused_at_the_item_that_is_one_too_many) {
    for (const std::string list : {"shape", "flaw", "material", "source", "receiver"}) {
        EXPECT_TRUE(mentions(refusal_of(solid + times(30'000, "[[" + list + "]]\n")),
                             {"test.toml:20002:1", "at most 20000", list}));
        EXPECT_TRUE(mentions(refusal_of(solid + list + " = [\n" + times(30'000, "{},\n") + "]"),
                             {"test.toml:20003:1", "at most 20000", list}));
    }
    EXPECT_EQ(scene_of(tank + times(20'000, "[[receiver]]\n")).receivers().size(), 20'000);
    EXPECT_TRUE(mentions(refusal_of(tank + times(500'001, "[[event]]\n")), {"test.toml:500002", "500000 events"}));
    EXPECT_TRUE(mentions(refusal_of(tank + times(500'001, "[[step]]\n")), {"500000 steps"}));
    EXPECT_TRUE(mentions(refusal_of(tank + "shape.points = [" + times(100'001, "[0, 0],") + "]"), {"100000 points"}));
    EXPECT_TRUE(mentions(refusal_of(tank + "pinned = [" + times(1'000'001, "'',") + "]"), {"1000000 entries"}));
}

TEST(Limits, what_events_add_is_counted) {
    const std::string full = tank + times(20'000, "[[source]]\n");
    EXPECT_TRUE(mentions(refusal_of(full + "[[event]]\nadd.source = {}"), {"test.toml:20002", "at most 20000"}));
    EXPECT_EQ(refusal_of(full + "[[event]]\nadd.source = {}\nremove = 'source.s9'"), "accepted");
    EXPECT_TRUE(mentions(refusal_of(tank + times(20'001, "[[event]]\nadd.source = {}\n")), {"at most 20000"}));

    const std::string line = "[[event]]\nadd.receiver = { name = 'a#', from = [0, 0], to = [0.1, 0], count = 10000 }\n";
    EXPECT_TRUE(mentions(refusal_of(tank + times(11, line)), {"test.toml:22", "100000 receivers"}));
    EXPECT_EQ(refusal_of(tank + times(11, line + "[[event]]\nremove = 'receiver.a#'\n")), "accepted");

    const std::string points = "[" + times(60'000, "[0, 0],") + "]\n",
                      stroke =
                          tank + "[[shape]]\nname = 'a'\nkind = 'stroke'\nwidth = 1e-4\nspeed = 1\npoints = " + points,
                      more = "[[event]]\nappend.shape.a.points = " + points;
    EXPECT_TRUE(mentions(refusal_of(stroke + more), {"test.toml:9", "100000 points"}));
    EXPECT_EQ(refusal_of(stroke + "[[event]]\nset.shape.0.points = [[0, 0]]\n" + more), "accepted");
}

TEST(Limits, a_refusal_is_short_however_long_and_many_the_names_are) {
    EXPECT_LT(refusal_of(tank + times(100'000, "key") + " = 1").size(), 500);
    const std::string message = refusal_of(tank + "event.remove = 'source.nobody'\n" + times(2000, "[[source]]\n"));
    EXPECT_TRUE(mentions(message, {"nobody", "s1, s2", "and 1900 more"}));
}

// So many are parsed in several passages.
TEST(LongScript, keeps_its_lines_and_the_tables_between_its_events) {
    const std::string events = times(3000, "[[event]]\ncaption = 'Line #'\n[event.set]\nview.gain = 1\n"),
                      text = tank + events + "[medium]\nspeed = 0.3\n[[step]]\ntext = 'Look'\n" + events;
    const Scene scene = scene_of(text);
    EXPECT_EQ(scene.events.size(), 6000);
    EXPECT_EQ(scene.steps.size(), 1);
    EXPECT_EQ(number_at(scene, "medium.speed"), 0.3);
    EXPECT_EQ(scene.events.list().back().timing[key::event::caption], "Line 3000");
    EXPECT_TRUE(mentions(refusal_of(text + "view.zom = 2"), {"test.toml:24006:6", "zoom"}));
    EXPECT_TRUE(mentions(refusal_of(text + "view.zoom = two"), {"test.toml:24006:"}));
    EXPECT_TRUE(mentions(refusal_of(text + "[grid]\nspacng = 2"), {"test.toml:24007:1", "spacing"}));
}

TEST(LongScript, is_read_as_one_document) {
    const Scene scene = scene_of(tank + "[[event]]\ntime = 1\n[medium]\nspeed = 0.3\n[event.set]\nview.gain = 1");
    EXPECT_EQ(scene.events.list().at(0).edits, (Edits{setting(scene, "view.gain", 1.0)}));
    for (const char* first : {"event = []\n", "[event]\n", "\"\\u0065vent\" = []\n"})
        EXPECT_TRUE(mentions(refusal_of(tank + first + "[[event]]\n"), {"test.toml:3", "redefine"}));
}

TEST(LongList, finds_its_items_through_every_kind_of_edit) {
    const Scene before = scene_of(tank + times(100, "[[source]]\nname = 'a#'\n") + "[[source]]\nname = 'A7'\n");
    Edits edits;
    for (int i = 1; i <= 100; ++i) edits.emplace_back(setting(before, fmt::format("source.a{}.amplitude", i), 1.0 * i));
    edits.insert(edits.end(), {setting(before, "source.a50.name", "b"), removal(before, "source.a2"),
                               removal(before, "source.a1"), removal(before, "source.1")});
    const Scene after = edited(before, edits);
    for (int i = 5; i <= 100; ++i)
        EXPECT_EQ(number_at(after, i == 50 ? "source.b.amplitude" : fmt::format("source.a{}.amplitude", i)), i);
    for (const char* gone : {"a1", "a2", "a4", "a50"}) EXPECT_EQ(after.find("source", gone), nullptr);
    EXPECT_EQ(number_at(after, "source.A7.amplitude"), 1);
    EXPECT_EQ(number_at(before, "source.a50.amplitude"), 1);
    EXPECT_TRUE(mentions(refusal([&] {
                             edited(before, {removal(before, "source.a2"), removal(before, "source.a2")});
                         }),
                         {"a2"}));
}

TEST(LongList, keeps_its_order_through_additions_and_removals) {
    const Scene before = scene_of(tank + times(3, "[[source]]\nname = 'a#'\n"));
    const auto add = [&](const char* name, const char* next) {
        return Add{Record(before.schema().section("source")).set(key::name, std::string(name)), next};
    };
    const Scene after =
        edited(before, {add("b", "a2"), add("c", "b"), add("d", "a2"), add("a1", ""), removal(before, "source.a1"),
                        removal(before, "source.a2"), add("e", "a1"), add("f", "1")});
    std::vector<std::string> names;
    for (const Record& source : after.sources()) names.push_back(source[key::name]);
    EXPECT_EQ(names, (std::vector<std::string>{"c", "f", "b", "d", "a3", "e", "a1"}));
}

TEST(ManyMaterials, are_followed_through_events) {
    const std::string text = solid + "shape = { name = 'a', size = [900, 900], material = 'm7' }\n" +
                             times(300, "[[material]]\nname = 'm#'\nvp = 3000\nvs = 1000\ndensity = 2000\n");
    EXPECT_TRUE(mentions(refusal_of(text + "[[event]]\nremove = 'material.m7'"), {"unknown material", "m7"}));
    const Simulation faster(
        scene_of(text + "[[event]]\nset.shape.a.material = 'M8'\n[[event]]\nset.material.m8.vp = 9000"), Backend::cpu);
    EXPECT_EQ(faster.stats().fastest, 9000);
    EXPECT_EQ(faster.substeps(), 1);
}

}  // namespace
}  // namespace wt::test::limits_test
