// What every built-in scene owes the gallery. That each also runs and shows waves is a test of `render`.
#include <gtest/gtest.h>

#include <regex>

#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/pins.hpp"
#include "tests/support/files.hpp"

namespace wt::test::gallery_test {
namespace {

TEST(Gallery, holds_fifty_scenes_and_six_of_each_physics) {
    std::map<std::string, int> counts;
    int total = 0;
    for (const std::string& name : built_in_scenes()) {
        const Card card = built_in_card(name);
        counts[card.physics] += card.is_lesson ? 0 : 1;
        total += card.is_lesson ? 0 : 1;
    }
    EXPECT_GE(total, 50);
    for (const Physics* physics : all_physics())
        EXPECT_GE(counts[std::string(physics->traits().name)], 6) << physics->traits().name;
}

TEST(Gallery, each_scene_has_a_title_a_topic_two_sentences_and_a_picture) {
    const std::regex sentence_end("[.?]( [A-Z][^0-9]|$)");
    const std::filesystem::path pictures = project_root() / "assets" / "thumbnails";
    for (const std::string& name : built_in_scenes()) {
        const Card card = built_in_card(name);
        EXPECT_FALSE(card.title.empty() || card.topic.empty()) << name;
        const std::sregex_iterator first(card.description.begin(), card.description.end(), sentence_end);
        EXPECT_EQ(std::distance(first, {}), 2) << name << ": " << card.description;
        EXPECT_TRUE(std::filesystem::exists(pictures / (name + ".png"))) << name;
    }
}

TEST(Gallery, holds_35_scenes_of_the_tank_that_each_ask_a_question) {
    int count = 0;
    for (const std::string& name : built_in_scenes()) {
        if (const Card card = built_in_card(name); card.physics != "ripple" || card.is_lesson) continue;
        const Record top = built_in_scene(name).top();
        EXPECT_NE(top.value_or(key::top::question, {}).find('?'), std::string::npos) << name;
        EXPECT_TRUE(top.has(key::top::answer)) << name;
        ++count;
    }
    EXPECT_GE(count, 35);
}

TEST(Gallery, has_a_blank_scene_of_each_kind) {
    EXPECT_EQ(blank_scenes(), (Texts{"new-water", "new-sound", "new-light", "new-seismic", "new-solid", "new-quake",
                                     "new-tsunami", "new-coast"}));
    for (const std::string& name : blank_scenes()) {
        const Scene scene = built_in_scene(name);
        EXPECT_TRUE(has_auto_detail(scene) && scene.sources().empty() && scene.shapes().empty()) << name;
        EXPECT_TRUE(std::filesystem::exists(project_root() / "assets" / "thumbnails" / (name + ".png"))) << name;
    }
}

TEST(Gallery, each_scene_pins_two_or_three_settings_that_it_uses) {
    for (const std::string& name : built_in_scenes()) {
        const Scene scene = built_in_scene(name);
        const std::vector<Pin> pinned = pins_of(scene);
        EXPECT_TRUE(pinned.size() == 2 || pinned.size() == 3) << name;
        for (const auto& [address, label] : pinned)
            EXPECT_TRUE(record_at(scene, address).uses(*address.param)) << name << ": " << address.path();
    }
}

}  // namespace
}  // namespace wt::test::gallery_test
