#include "app/panels/file_menu.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "app/panels/panel_facet.hpp"
#include "app/services/preferences.hpp"
#include "app/ui/widgets.hpp"
#include "engine/studies/output/export.hpp"

namespace wt {

// clang-format off
Commands FileMenu::commands(const std::function<void()>& quit) {
    InterfaceState& ui = workspace_.ui;
    const bool is_writing = workspace_.files.is_writing();
    return {
        {.name = "New…", .keys = {with_ctrl('N')}, .act = [&] { ui.sheet = Sheet::blanks; }, .help = "A blank scene of any kind."},
        {.name = "Gallery…", .keys = {{'G'}}, .act = [&] { ui.sheet = Sheet::gallery; }, .help = "The built-in scenes and lessons.", .is_simple = true},
        {.name = "Open…", .keys = {with_ctrl('O')}, .act = [this] { files_.ask_to_open(workspace_); },
         .help = "A scene, a model, a grid, a picture or a table.", .is_simple = true},
        {.name = "Recent", .act = [this] { draw_recent(); }, .is_simple = true, .opens_menu = true},
        {.name = "Save", .keys = {with_ctrl('S')}, .act = [this] { files_.save(workspace_); }, .is_simple = true, .starts_group = true},
        {.name = "Save as…", .keys = {with_ctrl('S', true)}, .act = [this] { files_.ask_to_save(workspace_); }, .is_simple = true},
        {.name = "Title and description", .keys = {with_ctrl('T')}, .act = [&] { ui.wanted_heading = "About"; }, .starts_group = true},
        {.name = "Size and scale", .keys = {with_ctrl('U')}, .act = [&] { ui.wanted_heading = "Grid and run"; }},
        {.name = "Write a lesson", .keys = {{GLFW_KEY_F6}}, .act = [=, this] { workspace_.files.set_writing(!is_writing); },
         .help = "Step by step: what you change in a step is what that step does.", .is_enabled = !workspace_.director, .is_on = is_writing},
        {.name = "Export data…", .keys = {with_ctrl('D')}, .act = [this] { ask_to_export(); },
         .help = "The traces as CSV; this moment, the maps and the model as NumPy arrays; and the scene that repeats them.", .starts_group = true},
        {.name = "Also export as", .act = [this] { draw_formats(); }, .opens_menu = true},
        {.name = "Export video…", .keys = {with_ctrl('E')}, .act = [this] { video_.ask_to_export(false); }},
        {.name = "Export a still…", .act = [this] { video_.ask_to_export_still(); }, .help = "This moment for print, with the size and ground that the film menu gives."},
        {.name = "Save the performance…", .keys = {with_ctrl('P')},
         .act = [this] { video_.ask_to_save_performance(workspace_.document.player().timeline().actions().empty()); },
         .help = "A scene whose events repeat this run exactly."},
        {.name = "Record", .keys = {{GLFW_KEY_F9}}, .act = [this] { video_.recorder().toggle(); }, .is_on = video_.recorder().is_recording(), .is_simple = true},
        {.name = "Take a still", .keys = {{GLFW_KEY_F12}}, .act = [this] { video_.recorder().take_still(); }, .is_simple = true},
        {.name = "Quit", .keys = {with_ctrl('Q')}, .act = quit, .is_simple = true, .starts_group = true},
    };
}
// clang-format on

void FileMenu::draw_recent() {
    if (ImGui::IsWindowAppearing()) workspace_.messages.attempt([&] { recent_ = recent_files(); });
    if (recent_.empty()) ui::text("Files that you open or save appear here.", colour::dim);
    for (const std::string& path : recent_) {
        const ui::ScopedId id(path);
        const std::string name = std::filesystem::path(path).filename();
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable("##file", false, 0, ui::text_size(name))) workspace_.opener.open(path, false);
        ui::tooltip(path);
        ui::draw_text(*ImGui::GetWindowDrawList(), at, {}, colour::text, name);
    }
}

void FileMenu::draw_formats() {
    const std::map<std::string_view, const char*> labels{
        {"segy", "Traces as SEG-Y"},     {"npy", "Traces as NumPy"},    {"wav", "Traces as WAV"},
        {"mseed", "Traces as miniSEED"}, {"sac", "Traces as SAC"},      {"raw", "Arrays as raw float32"},
        {"vtk", "Fields for ParaView"},  {"geotiff", "Maps as GeoTIFF"}};
    for (const std::string_view format :
         workspace_.scene().schema().section("output").find(key::output::formats.key)->choices) {
        if (bool ticked = std::ranges::count(formats, format) > 0; ImGui::Checkbox(labels.at(format), &ticked)) {
            std::erase(formats, format);
            if (ticked) formats.emplace_back(format);
        }
    }
}

// It pauses, since the run might loop while the name is chosen.
void FileMenu::ask_to_export() {
    workspace_.document.control([](Player& player) { player.set_playing(false); });
    files_.ask(workspace_, {"Export the data into the folder", workspace_.files.name() + "-data", "",
                            [this](const std::filesystem::path& folder) { export_to(folder); }});
}

void FileMenu::export_to(const std::filesystem::path& folder) {
    // One that was ticked for another physics may mean nothing here.
    Texts offered = formats;
    std::erase_if(offered, [&](const std::string& own) {
        return std::ranges::count(workspace_.scene().schema().section("output").find(key::output::formats.key)->choices,
                                  own) == 0;
    });
    std::set<std::string> remarks;
    const Destination to{folder, offered, [&](const std::string& text) { remarks.insert("\n" + text); }};
    export_run(workspace_.document.player(), to, workspace_.files.inputs(),
               panel_facet(workspace_.scene()).exported(workspace_, to));
    workspace_.messages.tell(fmt::format("Exported into {}{}", folder.string(), fmt::join(remarks, "")), false);
}

}  // namespace wt
