#include "app/services/file_dialog.hpp"

#include "app/ui/widgets.hpp"
#include "engine/base/file.hpp"
#include "engine/base/paths.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

}  // namespace

void FileDialog::ask(Workspace& workspace, FileRequest request) {
    if (dialog_) return;
    request_ = std::move(request);
    path_ = workspace.files.folder() / (is_saving() ? request_.name + request_.extension : "");
    typing_ = false;
    failure_.clear();
    dialog_.emplace(FileChooser::Question{request_.title, path_, request_.extension, is_saving()});
}

void FileDialog::ask_to_open(Workspace& workspace) {
    ask(workspace,
        {"Open a scene or a data file", "", "", [&](const fs::path& path) { workspace.opener.open(path, false); }});
}

void FileDialog::ask_to_save(Workspace& workspace) {
    ask(workspace, {"Save the scene as", workspace.files.name_to_save(), ".toml",
                    [&](const fs::path& path) { workspace.files.save(path); }});
}

fs::path FileDialog::chosen() const {
    fs::path path = with_home(path_);
    if (is_saving() && path.has_filename() && !path.has_extension()) path.replace_extension(request_.extension);
    if (!typing_ || path_.find('%') == std::string::npos) return path;
    return path_named(path.filename(), path_named(path.parent_path(), {}));
}

void FileDialog::accept(Workspace& workspace) const {
    workspace.messages.attempt([&] { request_.accept(chosen()); });
}

void FileDialog::update(Workspace& workspace) {
    if (const std::optional<Address> setting = std::exchange(workspace.ui.wanted_file, {})) {
        const auto accept = [&workspace, setting = *setting,
                             others = std::exchange(workspace.ui.with_wanted_file, {})](const fs::path& path) {
            Edits edits = others;
            edits.emplace_back(Set{setting, name_for(path, workspace.scene().folder)});
            workspace.document.edit(edits);
        };
        ask(workspace, {"Choose a file", "", "", accept});
    }
    if (const auto answer = dialog_ ? dialog_->answer() : std::nullopt) take(*answer, workspace);
    draw_prompt(workspace);
}

void FileDialog::take(const FileChooser::Answer& answer, Workspace& workspace) {
    using Kind = FileChooser::Answer::Kind;
    dialog_.reset();
    typing_ = answer.kind == Kind::unasked;
    if (typing_) failure_ = answer.text;
    if (answer.kind != Kind::chosen) return;
    path_ = answer.text;
    std::error_code ignored;
    // The dialog has not asked about a file that only the added extension names.
    typing_ = is_saving() && chosen() != path_ && fs::exists(chosen(), ignored);
    if (!typing_) accept(workspace);
}

void FileDialog::draw_prompt(Workspace& workspace) {
    if (typing_ && !ImGui::IsPopupOpen("path")) {
        path_ = path_as_utf8(path_);  // a text box would spoil any other bytes
        ImGui::OpenPopup("path");
    }
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * ImVec2(0.5F, 0.3F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({px(544), 0});  // as high as it needs to be
    if (!ImGui::BeginPopupModal("path", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize))
        return;
    ui::text(request_.title, colour::text, Font::strong);
    if (!failure_.empty()) ui::paragraph("The desktop's dialog failed: " + failure_ + ".", colour::warning);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const bool entered =
        ImGui::InputText("##path", &path_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

    std::error_code ignored;
    const bool replaces = is_saving() && fs::exists(chosen(), ignored) && chosen() != workspace.files.file();
    const char* verb = is_saving() ? "Save" : "Open";
    // Replacing another file takes the button, not just the Enter key.
    if (ui::button(replaces ? "Replace" : verb, {}, true, !path_.empty()) || (entered && !replaces && !path_.empty())) {
        accept(workspace);
        typing_ = false;
    }
    ImGui::SameLine();
    if (ui::button("Cancel", {})) typing_ = false;
    if (replaces) {
        ImGui::SameLine();
        ui::text("A file of that name exists.", colour::warning);
    }
    if (!typing_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace wt
