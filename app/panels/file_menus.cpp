#include "app/panels/file_menus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "app/services/preferences.hpp"
#include "app/ui/widgets.hpp"
#include "engine/studies/output/export.hpp"

namespace wt {
namespace {

// Under the last item.
bool begin_menu(const char* name, bool is_pressed, float width) {
    if (is_pressed) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(6)});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleColor(ImGuiCol_PopupBg, colour::panel);
    const bool is_open = ImGui::BeginPopup(name);
    ImGui::PopStyleColor();
    return is_open;
}

}  // namespace

void FileMenus::draw_recent(bool is_pressed) {
    if (is_pressed) workspace_.messages.attempt([&] { recent_ = recent_files(); });
    if (!begin_menu("recent", is_pressed, px(360))) return;
    if (recent_.empty()) ui::paragraph("Files that you open or save appear here. You can also drop any on the window.");
    for (const std::string& path : recent_) {
        const ui::ScopedId id(path);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable("##file")) workspace_.opener.open(path, false);
        ui::tooltip(path);
        ui::draw_text(*ImGui::GetWindowDrawList(), at, {}, colour::text,
                      std::filesystem::path(path).filename().string());
    }
    ImGui::EndPopup();
}

void FileMenus::draw_export(bool is_pressed) {
    if (!begin_menu("export", is_pressed, px(340))) return;
    ui::text("Export data", colour::text, Font::strong);
    ui::paragraph(
        "The traces as CSV; this moment, the maps and the model as NumPy arrays; and the scene that repeats them. "
        "Also:");
    const std::map<std::string_view, const char*> labels{{"segy", "Traces as SEG-Y"},
                                                         {"npy", "Traces as NumPy"},
                                                         {"raw", "Arrays as raw float32"},
                                                         {"vtk", "Fields for ParaView"},
                                                         {"geotiff", "Maps as GeoTIFF"}};
    for (const std::string_view format :
         workspace_.scene().schema().section("output").find(key::output::formats.key)->choices) {
        if (bool ticked = std::ranges::count(formats, format) > 0; ImGui::Checkbox(labels.at(format), &ticked))
            ticked ? void(formats.emplace_back(format)) : void(std::erase(formats, format));
    }
    if (ui::button("Export to a folder", "Ctrl+D", true, true, ImGui::GetContentRegionAvail().x)) {
        ImGui::CloseCurrentPopup();
        ask_to_export();
    }
    ImGui::EndPopup();
}

// It pauses, since the run might loop while the name is chosen.
void FileMenus::ask_to_export() {
    workspace_.document.control([](Player& player) { player.set_playing(false); });
    files_.ask(workspace_, {"Export the data into the folder", workspace_.files.name() + "-data", "",
                            [this](const std::filesystem::path& folder) { export_to(folder); }});
}

void FileMenus::export_to(const std::filesystem::path& folder) {
    std::set<std::string> remarks;
    export_run(workspace_.document.player(),
               {folder, formats, [&](const std::string& text) { remarks.insert("\n" + text); }},
               workspace_.files.inputs());
    workspace_.messages.tell(fmt::format("Exported into {}{}", folder.string(), fmt::join(remarks, "")), false);
}

}  // namespace wt
