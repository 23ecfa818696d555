#include "engine/model/library.hpp"

#include <fmt/format.h>

#include "engine/base/embedded.hpp"
#include "engine/base/file.hpp"
#include "engine/base/paths.hpp"
#include "engine/files/format.hpp"
#include "engine/files/geographic.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/named_files.hpp"
#include "engine/model/registry.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"

namespace wt {

std::span<const EmbeddedFile> scene_files();

namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_scene = 64'000'000;

// A colour's # in a plain string, which is all that a save writes, is no comment. Any doubt counts as one.
bool has_comments(std::string_view text) {
    if (text.find(R"(""")") != std::string_view::npos) return text.find('#') != std::string_view::npos;
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_quoted && (text[i] == '#' || text[i] == '\'')) return text.find('#', i) != std::string_view::npos;
        if (text[i] == '"') is_quoted = !is_quoted;
        if (text[i] == '\\') ++i;
    }
    return false;
}

bool is_on_a_map(const Card& card, const fs::path& folder) {
    if (card.has_region || card.ground_file.empty()) return card.has_region;
    try {
        const Input file{path_named(card.ground_file, folder)};
        return is_grid(format_of(file)) && is_in_degrees(read_geographic(file, card.ground_variable).grid);
    } catch (const InputError&) {
        return false;  // loading the file will say what is wrong with it, and where the scene names it
    }
}

const Schema& form_for(const Schema& schema, const Card& card, const fs::path& folder) {
    const auto in_degrees = schema.physics().traits().in_degrees;
    return in_degrees != nullptr && is_on_a_map(card, folder) ? in_degrees().schema() : schema;
}

// Null for a scene that cannot be read: the check of the lesson says why.
const Schema* schema_of_scene(const std::string& file_or_name, const fs::path& folder) {
    try {
        if (!names_a_file(file_or_name) && !is_built_in(file_or_name)) return nullptr;
        const fs::path file = path_named(file_or_name, folder);
        const Card card = names_a_file(file_or_name) ? card_of(read_scene_text(file)) : built_in_card(file_or_name);
        const std::vector<std::string_view> names = physics_names();
        return &form_for(physics_named(spelling_of(card.physics, names)).schema(), card, folder_of_scene(file));
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

std::vector<std::string> scene_names(bool are_blank) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : scene_files()) {
        if (file.name.starts_with("new-") == are_blank) names.push_back(fs::path(file.name).stem());
    }
    std::ranges::sort(names);
    return names;
}

// That of its physics in the registry, and then of its kind of medium among the choices.
std::pair<std::ptrdiff_t, std::ptrdiff_t> rank_of_blank(const std::string& name) {
    const Card card = built_in_card(name);
    const Physics& physics = physics_named(card.physics);
    const ParamInfo* kind = physics.schema().section("medium").find("kind");
    return {
        std::ranges::find(all_physics(), &physics) - all_physics().begin(),
        kind == nullptr || card.kind.empty() ? 0 : std::ranges::find(kind->choices, card.kind) - kind->choices.begin()};
}

bool has_steps(std::string_view text) {
    try {
        return card_of(text).is_lesson;
    } catch (const std::runtime_error&) {
        return false;  // it is no scene
    }
}

}  // namespace

Scene scene_as_written(std::string_view text, const std::string& name, const fs::path& folder) {
    SchemaFinder schemas{
        .form_for = [&](const Schema& named, const Card& card) -> auto& {return form_for(named, card, folder);
}
, .opened = [&](const std::string& opened) { return schema_of_scene(opened, folder); }
};  // namespace wt
for (const Physics* physics : all_physics()) schemas.named.push_back(&physics->schema());
Scene scene = read_scene(text, name, schemas);
scene.folder = folder;
return scene;
}

Scene parse_scene(std::string_view text, const std::string& name, const fs::path& folder,
                  std::span<const std::string> overrides) {
    const Scene scene = scene_as_written(text, name, folder);
    const Edits edits = read_overrides(scene.schema(), overrides);
    return complete(edited(with_names_for(scene, edits), edits));
}

std::vector<std::string> built_in_scenes() { return scene_names(false); }

std::vector<std::string> blank_scenes() {
    std::vector<std::string> names = scene_names(true);
    std::ranges::sort(names, {}, rank_of_blank);
    return names;
}

bool is_built_in(const std::string& name) {
    return std::ranges::count(scene_files(), name + ".toml", &EmbeddedFile::name) > 0;
}

Card built_in_card(const std::string& name) { return card_of(embedded(scene_files(), name + ".toml")); }

Scene built_in_scene(const std::string& name, std::span<const std::string> overrides) {
    if (!is_built_in(name)) {
        const std::vector<std::string> names = scene_names(name.starts_with("new"));
        throw InputError(unknown("scene", name, std::vector<std::string_view>(names.begin(), names.end())));
    }
    return parse_scene(embedded(scene_files(), name + ".toml"), name, fs::current_path(), overrides);
}

Scene open_scene(const std::string& file_or_name, std::span<const std::string> overrides) {
    std::error_code ignored;
    if (!names_a_file(file_or_name) && !fs::is_regular_file(file_or_name, ignored))
        return built_in_scene(file_or_name, overrides);
    return parse_scene(read_scene_text(file_or_name), file_or_name, folder_of_scene(file_or_name), overrides);
}

std::string read_scene_text(const fs::path& file) {
    if (const std::size_t size = size_of_file(file); size > largest_scene) {
        throw InputError(Origin{file},
                         fmt::format("{} is too large for a scene; the limit is {}",
                                     format_bytes(static_cast<double>(size)), format_bytes(largest_scene)));
    }
    return read_file(file);
}

fs::path folder_of_scene(const fs::path& file) { return fs::absolute(file).parent_path(); }

Scene moved_to(Scene scene, const fs::path& folder) {
    rename_files(scene, folder);
    scene.folder = folder;
    return scene;
}

std::optional<fs::path> save_scene(const Scene& scene, const fs::path& path, bool keeps_old) {
    inputs_of(scene).check_output(path);
    const std::string text = scene_to_toml(moved_to(scene, folder_of_scene(path)));
    const std::string old = fs::is_regular_file(path) ? read_file(path) : "";
    std::optional<fs::path> backup;
    if (!old.empty() && old != text && (keeps_old || has_comments(old) || (scene.steps.empty() && has_steps(old))))
        backup = write_safety_copy(path.string() + ".bak", old, path);
    write_file(path, text);
    return backup;
}

}  // namespace wt
