#include "engine/scene/library.hpp"

#include <fmt/format.h>

#include "engine/embedded.hpp"
#include "engine/files/file.hpp"
#include "engine/physics/physics.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"

namespace wt {

std::span<const EmbeddedFile> scene_files();

namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_scene = 64'000'000;

fs::path folder_of(const fs::path& file) { return fs::absolute(file).parent_path(); }

}  // namespace

std::vector<std::string> built_in_scenes() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : scene_files()) names.push_back(fs::path(file.name).stem());
    std::ranges::sort(names);
    return names;
}

Card built_in_card(const std::string& name) { return card_of(embedded(scene_files(), name + ".toml")); }

Scene built_in_scene(const std::string& name, std::span<const std::string> overrides) {
    const std::vector<std::string> names = built_in_scenes();
    if (std::ranges::count(names, name) == 0) {
        throw InputError(unknown("scene", name, std::vector<std::string_view>(names.begin(), names.end())));
    }
    return parse_scene(embedded(scene_files(), name + ".toml"), name, fs::current_path(), overrides);
}

Scene open_scene(const std::string& file_or_name, std::span<const std::string> overrides) {
    std::error_code ignored;
    const bool names_file =
        file_or_name.find_first_of("./") != std::string::npos || fs::is_regular_file(file_or_name, ignored);
    if (!names_file) return built_in_scene(file_or_name, overrides);
    if (const std::size_t size = size_of_file(file_or_name); size > largest_scene) {
        throw InputError(Origin{file_or_name},
                         fmt::format("{} is too large for a scene; the limit is {}",
                                     format_bytes(static_cast<double>(size)), format_bytes(largest_scene)));
    }
    return parse_scene(read_file(file_or_name), file_or_name, folder_of(file_or_name), overrides);
}

Scene moved_to(Scene scene, const fs::path& folder) {
    const auto moved = [&](const Value& value) {
        const fs::path path = with_slashes(std::get<std::string>(value));
        return path.is_relative() ? fs::proximate(scene.folder / path, folder).generic_string() : value;
    };
    const auto move = [&](Record& record) {
        for (const ParamInfo& param : record.section().params) {
            if (param.is_path && record.has(param)) record.set(param, moved(*record.value(param)));
        }
    };
    for (const Section& section : scene.physics().sections())
        std::ranges::for_each(scene.records_to_edit(section.name), move);
    std::vector<Event> events = scene.events.list();
    for (Event& event : events) {
        for (Edit& edit : event.edits) {
            if (Add* add = std::get_if<Add>(&edit)) move(add->item);
            Set* set = std::get_if<Set>(&edit);
            if (set != nullptr && set->value && address_of_value(scene.physics(), set->path).param->is_path)
                set->value = moved(*set->value);
        }
    }
    scene.events = std::move(events);
    std::vector<Event> steps = scene.steps.list();
    for (Event& step : steps) {
        const std::string opened = step.timing.value_or(key::step::open, {});
        if (opened.find_first_of("./") != std::string::npos) step.timing.set(key::step::open, moved(opened));
    }
    scene.steps = std::move(steps);
    scene.folder = folder;
    return scene;
}

bool save_scene(const Scene& scene, const fs::path& path) {
    const std::string text = scene_to_toml(moved_to(scene, folder_of(path)));
    const std::string old_text = fs::is_regular_file(path) ? read_file(path) : "";
    const bool has_comments = old_text.find('#') != std::string::npos;
    if (has_comments) write_file(path.string() + ".bak", old_text);
    write_file(path, text);
    return has_comments;
}

}  // namespace wt
