#include "engine/model/named_files.hpp"

#include <functional>
#include <set>

#include "engine/base/paths.hpp"
#include "engine/model/library.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// It may change the name.
using NameVisitor = std::function<void(std::string& name)>;

void visit_names(Record& record, const NameVisitor& visit) {
    for (const ParamInfo& param : record.section().params) {
        if (!param.is_path || !record.has(param)) continue;
        std::string name = std::get<std::string>(*record.value(param));
        if (param.names_file(name)) visit(name);
        if (Value(name) != *record.value(param)) record.set(param, name, Origin(record.origin(param)));
    }
}

void visit_names(Event& event, const NameVisitor& visit) {
    for (Edit& edit : event.edits) {
        if (Add* add = std::get_if<Add>(&edit)) visit_names(add->item, visit);
        Set* set = std::get_if<Set>(&edit);
        std::string* name = set != nullptr && set->value ? std::get_if<std::string>(&*set->value) : nullptr;
        if (name != nullptr && set->address.param->names_file(*name)) visit(*name);
    }
}

// Not in its steps.
void visit_names(Scene& scene, const NameVisitor& visit) {
    for (const Section& section : scene.schema().sections()) {
        for (Record& record : scene.records_to_edit(section.name)) visit_names(record, visit);
    }
    std::vector<Event> events = scene.events.list();
    for (Event& event : events) visit_names(event, visit);
    scene.events = std::move(events);
}

// Nothing if it cannot be read; whoever opens it will say why.
std::optional<Scene> written_in(const fs::path& file) {
    try {
        const std::string text = read_scene_text(file);
        return scene_as_written(text, file, folder_of_scene(file));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

NameVisitor collector(std::set<fs::path>& paths, const fs::path& folder) {
    return [&paths, folder](const std::string& name) { paths.insert(path_named(name, folder)); };
}

// The paths in a step are relative to the scene that was opened last.
void collect_from_steps(const Scene& lesson, std::set<fs::path>& paths) {
    fs::path folder = lesson.folder;
    for (Event step : lesson.steps) {
        if (const std::string name = step.timing.value_or(key::step::open, {}); names_a_file(name)) {
            const auto [file, is_new] = paths.insert(path_named(name, lesson.folder));
            folder = folder_of_scene(*file);
            if (std::optional<Scene> opened = is_new ? written_in(*file) : std::nullopt)
                visit_names(*opened, collector(paths, folder));
        } else if (!name.empty()) {
            folder = fs::current_path();
        }
        visit_names(step, collector(paths, folder));
    }
}

}  // namespace

ProtectedFiles inputs_of(const Scene& scene) {
    std::set<fs::path> paths;
    Scene visited = scene;
    visit_names(visited, collector(paths, scene.folder));
    collect_from_steps(scene, paths);
    ProtectedFiles inputs;
    for (const fs::path& path : paths) inputs.add(path);
    return inputs;
}

ProtectedFiles inputs_of_file(const fs::path& file) {
    const std::optional<Scene> scene = written_in(file);
    ProtectedFiles inputs = scene ? inputs_of(*scene) : ProtectedFiles();
    inputs.add(file);
    return inputs;
}

void rename_files(Scene& scene, const fs::path& folder) {
    std::map<std::string, std::string> renamed;
    const NameVisitor rename = [&](std::string& name) {
        if (name.starts_with('/') || name.starts_with('\\')) return;
        if (!renamed.contains(name)) renamed[name] = name_for(path_named(name, scene.folder), folder);
        name = renamed[name];
    };
    visit_names(scene, rename);
    std::vector<Event> steps = scene.steps.list();
    bool edits_this_scene = true;
    for (Event& step : steps) {
        if (std::string name = step.timing.value_or(key::step::open, {}); names_a_file(name)) {
            rename(name);
            step.timing.set(key::step::open, names_a_file(name) ? name : "./" + name);
        }
        edits_this_scene = edits_this_scene && !step.timing.has(key::step::open);
        if (edits_this_scene) visit_names(step, rename);
    }
    scene.steps = std::move(steps);
}

}  // namespace wt
