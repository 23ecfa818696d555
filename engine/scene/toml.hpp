// Scenes as TOML text.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

namespace wt {

// Reads and completes a scene. `name` stands for it in messages; `overrides` are as given to --set: "medium.vp=3 km/s".
Scene parse_scene(std::string_view text, const std::string& name, const std::filesystem::path& folder = {},
                  std::span<const std::string> overrides = {});

// In the order of the parameter tables, with the shortest numbers that read back exactly.
std::string scene_to_toml(const Scene& scene);
std::string value_to_toml(const ParamInfo& param, const Value& value);

}  // namespace wt
