// Scenes as TOML text.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

namespace wt {

// Only what the text says: the scene is not completed, and no file is read. `name` stands for it in messages.
// `schema_opened` gives that of the scene which a step of a lesson opens, or null if it cannot tell.
Scene read_scene(std::string_view text, const std::string& name, std::span<const Schema* const> schemas,
                 const std::function<const Schema*(const std::string&)>& schema_opened);
// As given to --set: "medium.vp=3 km/s".
Edits read_overrides(const Schema& schema, std::span<const std::string> overrides);

// What a gallery shows of a sound scene, which is much quicker to get than the scene.
struct Card {
    std::string physics, kind, title, description, question, topic;  // the kind is that of the medium
    bool is_lesson = false;
};
Card card_of(std::string_view text);

// The tables of these items alone.
std::string items_to_toml(std::span<const Record> items);
// In the order of the parameter tables, with the shortest numbers that read back exactly.
std::string scene_to_toml(const Scene& scene);
std::string value_to_toml(const ParamInfo& param, const Value& value);

}  // namespace wt
