#include "app/panels/town_search.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {

Commands TownSearch::commands(const Workspace& workspace) {
    if (!has_towns(workspace.scene(), workspace.simulation().grid())) return {};
    return {{.menu = Menu::view,
             .name = "Find a town…",
             .keys = {with_ctrl('F')},
             .act = [this] { is_wanted_ = true; },
             .help = "Flies the view there.",
             .is_simple = true,
             .starts_group = true}};
}

const Town* TownSearch::draw_choices(const Grid& grid) {
    constexpr std::size_t most_listed = 8;
    const std::string before = query_;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(400));
    const bool entered =
        ImGui::InputTextWithHint("##town", "Find a town", &query_, ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsWindowAppearing() || query_ != before) found_ = find_towns(query_, grid, most_listed);
    const Town* chosen = entered && !found_.empty() && grid.contains(found_[0]->at) ? found_[0] : nullptr;
    if (entered && chosen == nullptr) ImGui::SetKeyboardFocusHere(-1);
    for (const Town* town : found_) {
        const bool is_here = grid.contains(town->at);
        if (query_.empty() && !is_here) break;
        const ui::ScopedId id(grid.format(town->at));
        if (ui::menu_item(fmt::format("{}, {}", town->name, town->country), is_here ? "" : "Off this map",
                          grid.format(town->at), false, is_here))
            chosen = town;
    }
    if (found_.empty()) ui::paragraph("No large city or town by the sea has that name.");
    return chosen;
}

void TownSearch::draw(Workspace& workspace, const ImRect& wave, double elapsed) {
    Document& document = workspace.document;
    if (flight_ && !flight_->fly(document, elapsed)) flight_.reset();
    if (std::exchange(is_wanted_, false)) {
        query_.clear();
        ImGui::OpenPopup("towns");
    }
    ImGui::SetNextWindowPos({wave.GetCenter().x, wave.Min.y + px(12)}, ImGuiCond_Always, {0.5F, 0});
    if (!ImGui::BeginPopup("towns")) return;
    const Grid& grid = workspace.simulation().grid();
    const bool is_map = has_towns(workspace.scene(), grid);  // another scene may have been dropped meanwhile
    const Town* town = is_map ? draw_choices(grid) : nullptr;
    if (town != nullptr) {
        document.set(document.scene().view(), key::view::town, town->name);
        flight_.emplace(document, town->at);
    }
    if (town != nullptr || !is_map) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace wt
