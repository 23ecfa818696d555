#include "app/services/autosave.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/services/preferences.hpp"
#include "app/ui/widgets.hpp"
#include "engine/base/folders.hpp"
#include "engine/model/library.hpp"

namespace wt {
namespace {

constexpr double seconds_between_copies = 1;

std::filesystem::path put_aside(const Draft& draft) {
    const std::filesystem::path folder = state_folder() / "left";
    std::filesystem::create_directories(folder);
    return write_safety_copy(folder / (draft.name + "-unsaved.toml"), scene_to_toml(moved_to(draft.scene, folder)));
}

}  // namespace

Autosave::Autosave(Workspace& workspace, FileDialog& files, Recovery& recovery)
    : workspace_(workspace), files_(files), recovery_(recovery), orphan_(Recovery::of_orphan()) {
    if (orphan_) workspace.messages.attempt([&] { orphan_name_ = orphan_->name(); });
}

void Autosave::draw(ImVec2 corner, double elapsed) {
    workspace_.messages.attempt([&] { keep_copies(elapsed); });
    if (workspace_.opener.is_leaving() && !workspace_.files.has_unsaved_changes()) workspace_.opener.go_on_leaving();
    follow_file();
    if (workspace_.files.has_conflict()) {
        draw_conflict();
    } else if (workspace_.opener.is_leaving() && !files_.is_open()) {
        draw_question();
    }
    draw_offers(corner);
}

void Autosave::keep_copies(double elapsed) {
    for (const std::filesystem::path& path : std::exchange(workspace_.files.used_files, {})) add_recent_file(path);
    if (const std::optional<Draft> left = std::exchange(workspace_.opener.left_behind, {}))
        add_recent_file(put_aside(*left));
    if ((since_copy_ += elapsed) < seconds_between_copies || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    since_copy_ = 0;
    workspace_.files.has_unsaved_changes() ? recovery_.keep(workspace_.files.draft()) : recovery_.forget();
}

// A reload waits for as long as it would drop changes, or pull the scene from under the user's hand.
void Autosave::follow_file() {
    const SceneFile& file = workspace_.files.source();
    if (file.empty()) return watch_.reset();
    if (!watch_ || watch_->path() != file.path) watch_.emplace(file.path);
    if (watch_->take_news()) {
        is_reload_due_ = file.has_changed();
        if (is_reload_due_ && workspace_.files.has_unsaved_changes())
            workspace_.messages.tell(file.path.filename().string() + " has changed on disk. Your unsaved changes stay.",
                                     false);
    }
    if (!is_reload_due_ || workspace_.files.has_unsaved_changes() || workspace_.files.has_conflict() ||
        workspace_.document.has_requests())
        return;
    if (files_.is_open() || workspace_.ui.sheet != Sheet::none || ImGui::IsAnyMouseDown() || ui::is_typing()) return;
    is_reload_due_ = false;
    if (file.has_changed()) workspace_.opener.reload();
}

void Autosave::save_elsewhere() {
    workspace_.files.drop_conflict();
    files_.ask(workspace_, {"Save the scene as", workspace_.files.name() + "-mine", ".toml",
                            [this](const std::filesystem::path& path) { workspace_.files.save(path); }});
}

void Autosave::draw_conflict() {
    const ui::Overlay overlay("conflict", {px(520), 0});
    ui::paragraph(workspace_.files.file().filename().string() + " has changed on disk", colour::text, Font::strong);
    ui::paragraph(
        "Another program or window has written it since it was opened here. Overwrite keeps that version in a backup, "
        "and Reload keeps yours among the recent files.");
    ImGui::Spacing();
    const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    if (ui::button("Save as", "Enter", true, true, width)) save_elsewhere();
    ImGui::SameLine();
    if (ui::button("Overwrite", "O", false, true, width)) workspace_.files.save_over_changes();
    ImGui::SameLine();
    if (ui::button("Reload", "R", false, true, width)) workspace_.opener.reload();
    ImGui::SameLine();
    if (ui::button("Cancel", "Escape", false, true, width)) workspace_.files.drop_conflict();
}

bool Autosave::take_key(const KeyPress& key) {
    if (workspace_.files.has_conflict()) {
        if (key.control) return true;  // Ctrl+O does not mean Overwrite
        if (key.key == GLFW_KEY_ENTER) save_elsewhere();
        if (key.key == GLFW_KEY_O) workspace_.files.save_over_changes();
        if (key.key == GLFW_KEY_R) workspace_.opener.reload();
        if (key.key == GLFW_KEY_ESCAPE) workspace_.files.drop_conflict();
        return true;
    }
    if (!workspace_.opener.is_leaving() || files_.is_open()) return false;
    if (key.key == GLFW_KEY_ESCAPE) workspace_.opener.stay();
    if (key.key == GLFW_KEY_D) workspace_.opener.go_on_leaving();
    if (key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_S) files_.save(workspace_);
    return true;
}

void Autosave::draw_question() {
    const ui::Overlay overlay("unsaved", {px(440), 0});
    ui::paragraph(fmt::format("Save the changes to {}?", workspace_.files.name()), colour::text, Font::strong);
    for (const Message& message : workspace_.messages.all()) {
        if (message.is_error) ui::paragraph(message.text, colour::error);
    }
    ImGui::Spacing();
    const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (ui::button("Save", "Enter", true, true, width)) files_.save(workspace_);
    ImGui::SameLine();
    if (ui::button("Discard", "D", false, true, width)) workspace_.opener.go_on_leaving();
    ImGui::SameLine();
    if (ui::button("Cancel", "Escape", false, true, width)) workspace_.opener.stay();
}

void Autosave::draw_offers(ImVec2 corner) {
    if (workspace_.document.player().playing()) failure_.clear();
    if (files_.is_open() || workspace_.opener.is_leaving() || workspace_.files.has_conflict() ||
        workspace_.ui.sheet != Sheet::none)
        return;
    if (!failure_.empty()) {
        const auto choice = ui::offer_card(
            "failure", corner,
            fmt::format("{}. Your scene is as you left it. The GPU can be used again after a restart of wavetank.",
                        failure_),
            {"Go on with the CPU", "Save the scene"});
        if (choice == 0) workspace_.document.control([](Player& player) { player.set_playing(true); });
        if (choice == 1) files_.save(workspace_);
        return;
    }
    if (!orphan_) return;
    const auto choice =
        ui::offer_card("orphan", corner, fmt::format("wavetank ended with unsaved changes to {}.", orphan_name_),
                       {"Restore them", "Discard them", "Later"});
    if (choice == 0) {
        workspace_.opener.leave([this] {
            const Draft draft = orphan_->draft();
            workspace_.files.adopt(draft);
            recovery_.keep(draft);
            std::exchange(orphan_, nullptr)->forget();
        });
    }
    if (choice == 1) orphan_->forget();
    if (choice >= 1) orphan_.reset();
}

}  // namespace wt
