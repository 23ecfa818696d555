// Opening and saving scenes, built in or on disk.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/toml.hpp"

namespace wt {

constexpr std::string_view default_scene = "salt-dome";

// Reads and completes a scene. `name` stands for it in messages; `overrides` are as given to --set.
Scene parse_scene(std::string_view text, const std::string& name, const std::filesystem::path& folder = {},
                  std::span<const std::string> overrides = {});
// Only what the text says, for a scene of any physics.
Scene scene_as_written(std::string_view text, const std::string& name, const std::filesystem::path& folder);

// Those of the gallery, in alphabetical order; and the blank ones, in that of their physics.
std::vector<std::string> built_in_scenes();
std::vector<std::string> blank_scenes();
bool is_built_in(const std::string& name);

// A file if there is one by that name, else a built-in scene.
Scene open_scene(const std::string& file_or_name, std::span<const std::string> overrides = {});
Card built_in_card(const std::string& name);
Scene built_in_scene(const std::string& name, std::span<const std::string> overrides = {});

// Whether it cannot be the name of a built-in scene.
inline bool names_a_file(std::string_view name) { return name.find_first_of("./") != std::string_view::npos; }

// Throws an InputError if the file is missing, or too large for a scene.
std::string read_scene_text(const std::filesystem::path& file);
// That the paths in a scene file are relative to.
std::filesystem::path folder_of_scene(const std::filesystem::path& file);

// The same scene for a file in another folder: its relative paths are adjusted.
Scene moved_to(Scene scene, const std::filesystem::path& folder);

// Throws an InputError rather than replace a file that the scene names. An old file with comments or steps that would
// be lost is first copied to NAME.bak, or the next unused name, as is any if `keeps_old`. Returns that copy's path.
std::optional<std::filesystem::path> save_scene(const Scene& scene, const std::filesystem::path& path,
                                                bool keeps_old = false);

}  // namespace wt
