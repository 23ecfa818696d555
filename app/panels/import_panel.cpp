#include "app/panels/import_panel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/panels/panel_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

ImU32 packed(Colour own) { return IM_COL32(own[0], own[1], own[2], 255); }

// An entry, with a list of suggestions if there are any.
std::optional<std::string> open_answer(const Question& question, std::span<const std::string_view> options,
                                       float width) {
    const float list = options.empty() ? 0 : px(28);
    std::optional<std::string> answer = ui::entry(question.answer, width - list, question.is_guessed);
    ui::tooltip(question.help);
    if (options.empty()) return answer;
    ImGui::SameLine(0, px(2));
    const auto index = ui::choice("", options, list - px(2));
    return index ? std::string(options[*index]) : answer;
}

void open_proposed(Workspace& workspace, const Draft& draft, const Texts& notes) {
    workspace.opener.leave([=, &workspace] {
        workspace.files.adopt(draft);
        if (!notes.empty()) workspace.messages.tell(fmt::format("{}", fmt::join(notes, " ")), false);
    });
}

}  // namespace

void open_with_record(Workspace& workspace, const Import& import, const Answers& answers,
                      const std::filesystem::path& record) {
    const Proposal proposal = import.propose(answers, &workspace.scene(), record);
    if (!proposal.scene) throw InputError(proposal.problem);
    open_proposed(workspace, {*proposal.scene, import.path().stem()}, proposal.notes);
}

void ImportPanel::show(Workspace& workspace, Import import, Answers answers, bool may_join) {
    may_join_ = may_join;
    import_ = std::move(import);
    answers_ = std::move(answers);
    propose(workspace);
    workspace.ui.sheet = Sheet::import;
}

void ImportPanel::propose(const Workspace& workspace) {
    proposal_ = import_->propose(answers_, may_join_ ? &workspace.scene() : nullptr);
    const Preview& preview = proposal_.preview;
    std::vector<ImU32> pixels(preview.pixels.size());
    std::ranges::transform(preview.pixels, pixels.begin(), packed);
    if (!pixels.empty()) picture_.upload({preview.nx, preview.nz}, pixels.data());
}

void ImportPanel::accept(Workspace& workspace) {
    if (!proposal_.problem.empty()) return;
    workspace.ui.sheet = Sheet::none;
    workspace.files.used_files.push_back(import_->path());
    if (!proposal_.scene) return workspace.document.edit(proposal_.edits);
    if (!proposal_.awaited)
        return open_proposed(workspace, {*proposal_.scene, import_->path().stem()}, proposal_.notes);
    const auto then = [&workspace, import = *import_, answers = answers_](const std::filesystem::path& record) {
        open_with_record(workspace, import, answers, record);
    };
    panel_facet(workspace.scene()).record_region(workspace, *proposal_.awaited, then);
}

void ImportPanel::draw_picture() const {
    const Preview& preview = proposal_.preview;
    if (!preview.pixels.empty()) {
        const ImVec2 room{ImGui::GetContentRegionAvail().x, std::min(px(300), ImGui::GetIO().DisplaySize.y - px(220))};
        const auto aspect = static_cast<float>(std::clamp(preview.aspect, 0.1, 10.0));
        const ImVec2 size = ImFloor(ImMin(room, {room.y * aspect, room.x / aspect}));
        const ImVec2 corner = ImGui::GetCursorScreenPos() + ImFloor((room - size) / 2);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + room, colour::canvas, px(4));
        list.AddImage(ui::texture_id(picture_.id()), corner, corner + size);
        ImGui::Dummy(room);
    }
    ui::paragraph(preview.caption);
    for (const std::string& note : proposal_.notes) ui::paragraph(note, colour::text);
    if (!proposal_.problem.empty()) ui::paragraph(proposal_.problem, colour::error);
}

bool ImportPanel::draw_question(const Question& question) {
    const ui::ScopedId id(question.key);
    const std::optional<Colour> swatch = parse_colour(question.label);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), side{px(72), ImGui::GetFrameHeight()};
    const float width = ui::row_label(swatch ? " " : question.label, question.help);
    if (swatch) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + side, packed(*swatch), px(4));
        ImGui::GetWindowDrawList()->AddRect(corner, corner + side, colour::faint, px(4));
    }
    const std::vector<std::string_view> options(question.choices.begin(), question.choices.end());
    std::optional<std::string> answer;
    if (question.is_open) {
        answer = open_answer(question, options, width);
    } else {
        if (const auto index = ui::choice(question.answer, options, width)) answer = question.choices[*index];
        ui::tooltip(question.help);
    }
    if (answer) answers_[question.key] = *answer;
    return answer.has_value();
}

void ImportPanel::draw(Workspace& workspace) {
    if (workspace.ui.sheet != Sheet::import) import_.reset();
    if (!import_ && !workspace.opener.data_files.empty() && !workspace.opener.is_leaving() &&
        !workspace.document.has_requests()) {
        const std::filesystem::path path = workspace.opener.data_files.front();
        workspace.opener.data_files.erase(workspace.opener.data_files.begin());
        workspace.messages.attempt([&] { show(workspace, Import(path), {}, true); });
    }
    if (!import_) return;

    const ui::Overlay overlay("import", {std::min(px(900), ImGui::GetIO().DisplaySize.x - px(32)), 0});
    ui::text(import_->path().filename().string(), colour::text, Font::strong);
    ImGui::Spacing();
    if (!ImGui::BeginTable("halves", 2)) return;
    ImGui::TableSetupColumn("questions", ImGuiTableColumnFlags_WidthFixed, px(320));
    ImGui::TableNextColumn();
    bool has_changed = false;
    for (const Question& question : proposal_.questions) has_changed = draw_question(question) || has_changed;
    if (has_changed) workspace.messages.attempt([&] { propose(workspace); });
    if (std::ranges::any_of(proposal_.questions, [](const Question& own) { return own.is_open && own.is_guessed; }))
        ui::paragraph("The file does not give the dim answers: they are guesses.", colour::warning);
    ImGui::Spacing();
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ui::button(proposal_.edits.empty() ? "Open###go" : "Add###go", "Enter", proposal_.problem.empty(),
                   proposal_.problem.empty(), width))
        accept(workspace);
    ImGui::SameLine();
    if (ui::button("Cancel", "Escape", false, true, width)) workspace.ui.sheet = Sheet::none;
    ImGui::TableNextColumn();
    draw_picture();
    ImGui::EndTable();
}

}  // namespace wt
