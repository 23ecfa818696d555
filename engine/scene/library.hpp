// Opening and saving scenes, built in or on disk.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/toml.hpp"

namespace wt {

constexpr std::string_view default_scene = "salt-dome";

// In alphabetical order.
std::vector<std::string> built_in_scenes();

// A file if there is one by that name, else a built-in scene.
Scene open_scene(const std::string& file_or_name, std::span<const std::string> overrides = {});
Card built_in_card(const std::string& name);
Scene built_in_scene(const std::string& name, std::span<const std::string> overrides = {});

// The same scene for a file in another folder: the paths of its model files are adjusted.
Scene moved_to(Scene scene, const std::filesystem::path& folder);

// Comments are not kept, so a file that has any is first copied to NAME.bak. Returns whether that happened.
bool save_scene(const Scene& scene, const std::filesystem::path& path);

}  // namespace wt
