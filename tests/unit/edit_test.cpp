// Edits as values: moving items, what a change costs, and what a live edit comes to.
#include <random>

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::edit_test {
namespace {

// A box for each letter, each over the last and faster by 100 m/s.
Scene stack_of(std::string_view names, std::string_view more = "") {
    std::string text =
        "physics = 'acoustic'\ntime_step = 5e-4\ngrid = { size = [200, 200], spacing = 10 }\nsource.name = 's'\n";
    for (const char name : names)
        text += fmt::format("[[shape]]\nname = '{}'\nsize = [50, 50]\nvp = {}\n", name, 2100 + 100 * (name - 'a'));
    return scene_of(text.append(more));
}

Move moving(const Scene& scene, std::string_view path, std::string before = "") {
    return {address_of_item(scene.schema(), path), std::move(before)};
}

double speed_in_the_middle(const Simulation& simulation) { return simulation.model().material(Point{100, 100})[0]; }

TEST(Move, puts_an_item_before_another_or_last_by_name_or_by_index) {
    const Scene scene = stack_of("abcd");
    EXPECT_EQ(edited(scene, {moving(scene, "shape.d", "b")}), stack_of("adbc"));
    EXPECT_EQ(edited(scene, {moving(scene, "shape.a"), moving(scene, "shape.0", "2")}), stack_of("cbda"));
    EXPECT_EQ(edited(scene, {moving(scene, "shape.b", "b")}), scene);
    EXPECT_TRUE(mentions(refusal([&] { edited(scene, {moving(scene, "shape.a", "z")}); }), {"unknown shape", "z"}));
}

TEST(Move, any_list_is_reached_from_any_other_and_one_moved_item_takes_one_edit) {
    std::mt19937 random(1);
    const auto any_stack = [&] {
        std::string names = "abcdefgh";
        std::ranges::shuffle(names, random);
        return stack_of(names.substr(random() % names.size()));
    };
    for (int trial = 0; trial < 200; ++trial) {
        const Scene from = any_stack(), to = any_stack();
        ASSERT_EQ(scene_to_toml(edited(from, edits_between(from, to))), scene_to_toml(to));
    }
    const Scene scene = stack_of("abcdef");
    EXPECT_EQ(edits_between(scene, stack_of("bcdefa")), Edits{moving(scene, "shape.a")});
    EXPECT_EQ(edits_between(scene, stack_of("fabcde")), Edits{moving(scene, "shape.f", "a")});
}

TEST(Move, repaints_a_live_run_and_is_undone_and_saved_in_its_performance) {
    Player player(stack_of("abc"), Backend::cpu);
    player.advance(10);
    player.edit({moving(player.simulation().now(), "shape.a")});
    player.end_gesture();
    EXPECT_EQ(speed_in_the_middle(player.simulation()), 2100);
    player.advance(100);
    Simulation replay(scene_of(scene_to_toml(player.performance())), Backend::cpu);
    replay.advance(110);
    EXPECT_EQ(speed_in_the_middle(replay), 2100);
    EXPECT_EQ(replay.read(wavefield), player.simulation().read(wavefield));
    player.undo();
    EXPECT_EQ(speed_in_the_middle(player.simulation()), 2300);
}

TEST(Move, in_an_event_is_checked_and_keeps_to_its_items) {
    const Scene scene = stack_of("abc", "[[event]]\nmove = { item = 'shape.2', before = '0' }");
    EXPECT_EQ(scene.events.list().at(0).edits, Edits{moving(scene, "shape.c", "a")});
    for (const char* keys : {"before = 'a'", "item = 'shape.a', after = 'b'", "item = 'shape.a', before = 2"})
        EXPECT_TRUE(mentions(refusal([&] { stack_of("abc", fmt::format("[[event]]\nmove = {{ {} }}", keys)); }),
                             {"write this as move"}));
}

TEST(Effect, of_a_change_to_an_item_is_that_of_its_key) {
    const Scene scene =
        scene_of("physics = 'ripple'\nsource = {}\nreceiver = {}\nshape = { size = [1, 1], speed = 1 }");
    const auto effect_of = [&](const Edit& edit) { return effect_between(scene, complete_after(scene, {edit})); };
    EXPECT_EQ(effect_of(setting(scene, "source.0.amplitude", 2.0)), Effect::acquisition);
    EXPECT_EQ(effect_of(removal(scene, "receiver.0")), Effect::acquisition);
    EXPECT_EQ(effect_of(setting(scene, "shape.0.speed", 2.0)), Effect::medium);
    EXPECT_EQ(effect_of(removal(scene, "shape.0")), Effect::medium);
}

// Each number and place of the first item of each list, a little off.
Edits nudges_of(const Scene& scene) {
    Edits edits;
    for (const Section& section : scene.schema().sections()) {
        if (!section.is_list || scene.records(section.name).empty()) continue;
        const Record& item = scene.records(section.name).front();
        edits.emplace_back(Remove{address_of(item)});
        for (const ParamInfo& param : section.params) {
            const Value* value = param.is_smooth() && item.uses(param) ? item.value(param) : nullptr;
            if (const auto* number = std::get_if<double>(value)) edits.push_back(set_value(item, param, *number * 1.1));
            if (const auto* place = std::get_if<Point>(value)) edits.push_back(set_value(item, param, *place * 0.99));
        }
    }
    return edits;
}

TEST(Effect, below_medium_leaves_the_painting_as_it_was_in_every_physics) {
    int cheap = 0;
    for (const char* name : {"double-slit", "vti", "casting", "angle-beam", "attenuation", "flat-ocean"}) {
        const Scene scene = built_in_scene(name);
        const Model model(scene);
        for (const Edit& edit : nudges_of(scene)) {
            Scene after = scene;
            refusal([&] { after = complete_after(scene, {edit}); });
            if (after == scene || effect_between(scene, after) >= Effect::medium) continue;
            EXPECT_TRUE(Model(after).painting() == model.painting()) << name << " " << subject_of(edit).path();
            ++cheap;
        }
    }
    EXPECT_GT(cheap, 20);
}

TEST(Reconcile, says_what_an_edit_comes_to_without_a_solver) {
    const Scene scene = stack_of("ab", "[[event]]\ntime = 0.1\nset = { 'shape.a.vp' = 2500 }");
    const auto reconciled = [&](const Edit& edit) { return reconcile({scene, scene, {}, {}}, {edit}); };

    const Reconciled faster = reconciled(setting(scene, "shape.1.vp", 2400.0));
    EXPECT_FALSE(faster.restarts);
    EXPECT_EQ(faster.changes, Edits{setting(scene, "shape.b.vp", 2400.0)});
    EXPECT_EQ(number_at(faster.start, "shape.b.vp"), 2400);

    const Reconciled renamed = reconciled(setting(scene, "shape.a.name", "z"));
    EXPECT_EQ(renamed.start.events.list().at(0).edits, Edits{setting(scene, "shape.z.vp", 2500.0)});
    EXPECT_TRUE(reconciled(removal(scene, "shape.a")).start.events.list().at(0).edits.empty());

    const Reconciled finer = reconciled(setting(scene, "grid.spacing", 5.0));
    EXPECT_TRUE(finer.restarts);
    EXPECT_FALSE(finer.start.top().has(key::top::time_step));
}

}  // namespace
}  // namespace wt::test::edit_test
