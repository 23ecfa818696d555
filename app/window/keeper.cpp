#include "app/window/keeper.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/os/folders.hpp"
#include "app/ui/widgets.hpp"
#include "app/window/preferences.hpp"
#include "engine/scene/library.hpp"

namespace wt {
namespace {

using ui::px;

constexpr double seconds_between_copies = 1;

}  // namespace

Keeper::Keeper(Workspace& workspace, FileDialog& files, Recovery& recovery)
    : workspace_(workspace), files_(files), recovery_(recovery), orphan_(Recovery::of_orphan()) {
    if (orphan_) workspace.attempt([&] { orphan_name_ = orphan_->name(); });
}

void Keeper::draw(ImVec2 corner, double elapsed) {
    workspace_.attempt([&] { keep_copies(elapsed); });
    if (workspace_.is_leaving() && !workspace_.has_unsaved_changes()) workspace_.go_on_leaving();
    if (workspace_.is_leaving() && !files_.is_open()) draw_question();
    draw_offers(corner);
}

void Keeper::keep_copies(double elapsed) {
    for (const std::filesystem::path& path : std::exchange(workspace_.used_files, {})) add_recent_file(path);
    if (const std::optional<Draft> left = std::exchange(workspace_.left_behind, {})) {
        const std::filesystem::path path = state_folder() / "left" / (left->name + "-unsaved.toml");
        std::filesystem::create_directories(path.parent_path());
        write_file(path, scene_to_toml(moved_to(left->scene, path.parent_path())));
        add_recent_file(path);
    }
    if ((since_copy_ += elapsed) < seconds_between_copies || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    since_copy_ = 0;
    workspace_.has_unsaved_changes() ? recovery_.keep(workspace_.draft()) : recovery_.forget();
}

bool Keeper::take_key(const KeyPress& key) {
    if (!workspace_.is_leaving() || files_.is_open()) return false;
    if (key.key == GLFW_KEY_ESCAPE) workspace_.stay();
    if (key.key == GLFW_KEY_D) workspace_.go_on_leaving();
    if (key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_S) files_.save(workspace_);
    return true;
}

void Keeper::draw_question() {
    const ui::Overlay overlay("unsaved", {px(440), 0});
    ui::paragraph(fmt::format("Save the changes to {}?", workspace_.name()), ui::colour::text, ui::Font::strong);
    for (const Message& message : workspace_.messages()) {
        if (message.is_error) ui::paragraph(message.text, ui::colour::error);
    }
    ImGui::Spacing();
    const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (ui::button("Save", "Enter", true, true, width)) files_.save(workspace_);
    ImGui::SameLine();
    if (ui::button("Discard", "D", false, true, width)) workspace_.go_on_leaving();
    ImGui::SameLine();
    if (ui::button("Cancel", "Escape", false, true, width)) workspace_.stay();
}

void Keeper::draw_offers(ImVec2 corner) {
    if (workspace_.player().playing()) failure_.clear();
    if (files_.is_open() || workspace_.is_leaving() || workspace_.sheet != Sheet::none) return;
    if (!failure_.empty()) {
        const auto choice = ui::offer_card(
            "failure", corner,
            fmt::format("{}. Your scene is as you left it. The GPU can be used again after a restart of wavetank.",
                        failure_),
            {"Go on with the CPU", "Save the scene"});
        if (choice == 0) workspace_.control([](Player& player) { player.set_playing(true); });
        if (choice == 1) files_.save(workspace_);
        return;
    }
    if (!orphan_) return;
    const auto choice =
        ui::offer_card("orphan", corner, fmt::format("wavetank ended with unsaved changes to {}.", orphan_name_),
                       {"Restore them", "Discard them", "Later"});
    if (choice == 0) {
        workspace_.leave([this] {
            const Draft draft = orphan_->draft();
            workspace_.adopt(draft);
            recovery_.keep(draft);
            std::exchange(orphan_, nullptr)->forget();
        });
    }
    if (choice == 1) orphan_->forget();
    if (choice >= 1) orphan_.reset();
}

}  // namespace wt
