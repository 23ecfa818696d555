// Scenes as TOML text.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

// What a gallery shows of a sound scene, which is much quicker to get than the scene.
struct Card {
    std::string physics, kind, title, description, question, topic;  // the kind is that of the medium
    bool is_lesson = false;
    bool has_region = false;
    std::string ground_file, ground_variable;  // that gives the elevation, unless the scene says how large that is
};
Card card_of(std::string_view text);

struct SchemaFinder {
    std::vector<const Schema*> named;
    // The form of a named one that suits a scene.
    std::function<const Schema&(const Schema&, const Card&)> form_for;
    // That of the scene which a step of a lesson opens, or null if it cannot tell.
    std::function<const Schema*(const std::string&)> opened;
};

// Only what the text says: the scene is not completed. `name` stands for it in messages.
Scene read_scene(std::string_view text, const std::string& name, const SchemaFinder& schemas);
// As given to --set: "medium.vp=3 km/s".
Edits read_overrides(const Schema& schema, std::span<const std::string> overrides);

// The tables of these items alone.
std::string items_to_toml(std::span<const Record> items);
// In the order of the parameter tables, with the shortest numbers that read back exactly.
std::string scene_to_toml(const Scene& scene);
std::string value_to_toml(const ParamInfo& param, const Value& value);

}  // namespace wt
