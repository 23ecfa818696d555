#include "app/panels/video_panel.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "app/video/frame_sink.hpp"
#include "engine/model/library.hpp"

namespace wt {
namespace {

// Returns the one that is chosen.
std::string choice_row(std::string_view label, std::string_view help, std::string_view shown,
                       std::initializer_list<std::string_view> options) {
    const ui::ScopedId id(help);
    const auto index = ui::choice(shown, options, ui::row_label(label, help));
    ui::tooltip(help);
    return std::string(index ? options.begin()[*index] : shown);
}

void title(std::string_view words) { ui::text(words, colour::text, Font::strong); }

// The two share a row.
bool menu_button(const std::string& label, std::string_view help, bool is_first, bool enabled = true) {
    if (!is_first) ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    const bool pressed = ui::button(label, help, false, enabled, is_first ? (room - px(8)) / 2 : room);
    if (pressed) ImGui::CloseCurrentPopup();
    return pressed;
}

}  // namespace

Scene VideoPanel::performance(bool of_earlier_run) const {
    const Player& player = workspace_.document.player();
    return of_earlier_run && player.has_earlier_performance() ? player.earlier_performance() : player.performance();
}

// The performance is taken at once, since the run may loop while the name is chosen.
void VideoPanel::ask_to_export(bool of_earlier_run) {
    if (exporter_.is_running()) return;
    workspace_.messages.attempt([&] {
        files_.ask(workspace_, {"Export the video as", workspace_.files.name(), exporter_.settings.extension,
                                [this, scene = performance(of_earlier_run)](const std::filesystem::path& path) {
                                    if (format_of(path) != Format::png) workspace_.files.inputs().check_output(path);
                                    exporter_.start(scene, path, workspace_.simulation());
                                    workspace_.document.control([](Player& player) { player.set_playing(false); });
                                }});
    });
}

void VideoPanel::ask_to_save_performance(bool of_earlier_run) {
    workspace_.messages.attempt([&] {
        files_.ask(workspace_,
                   {"Save the performance as", workspace_.files.name() + "-performance", ".toml",
                    [this, scene = performance(of_earlier_run)](const std::filesystem::path& path) {
                        workspace_.files.inputs().check_output(path);
                        const std::string note = note_on(save_scene(scene, path));
                        workspace_.messages.tell(
                            fmt::format("Saved {}, with {} events{}", path.string(), scene.events.size(), note), false);
                    }});
    });
}

void VideoPanel::draw_buttons() {
    const bool recording = recorder_.is_recording();
    {
        const ui::FlatButtons flat;
        const int seconds = recording ? static_cast<int>(recorder_.seconds()) : 0;
        ImGui::PushStyleColor(ImGuiCol_Text, recording ? colour::text : colour::error);
        const std::string label = recording ? fmt::format("{}:{:02}", seconds / 60, seconds % 60) : icon::record;
        if (ui::button(label + "###record", recording ? "Stop recording (F9)" : "Record the window (F9)", recording,
                       true, px(46)))
            recorder_.toggle();
        ImGui::PopStyleColor();
        ImGui::SameLine(0, px(2));
        if (ui::button(icon::film, "Videos, stills and the performance", false, true, px(32))) {
            of_earlier_run_ = workspace_.document.player().timeline().actions().empty();
            ImGui::OpenPopup("video");
        }
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y - px(8)}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({px(370), 0});
    ImGui::PushStyleColor(ImGuiCol_PopupBg, colour::panel);
    const bool is_open = ImGui::BeginPopup("video");
    ImGui::PopStyleColor();
    if (!is_open) return;
    draw_recording_menu();
    ImGui::Separator();
    draw_performance_menu();
    ImGui::Separator();
    draw_memory_menu();
    ImGui::EndPopup();
}

void VideoPanel::draw_recording_menu() {
    title("Record the window");
    ImGui::BeginDisabled(recorder_.is_recording());
    recorder_.whole_interface =
        choice_row("Picture", "The waves alone, or everything, with the pointer and a ring for each click.",
                   recorder_.whole_interface ? "whole interface" : "wave view",
                   {"wave view", "whole interface"}) != "wave view";
    recorder_.rate =
        std::stoi(choice_row("Frame rate", "Frames a second.", std::to_string(recorder_.rate), {"30", "60"}));
    const float width = ui::row_label("Folder", "Where recordings and stills go, named by the scene and the time.");
    if (auto typed = ui::entry(recorder_.folder_in_use(), width, recorder_.folder.empty())) recorder_.folder = *typed;
    ImGui::EndDisabled();
    if (menu_button(recorder_.is_recording() ? "Stop (F9)" : "Record (F9)", "An MP4 file, in real time.", true))
        recorder_.toggle();
    if (menu_button("Still (F12)", "A PNG file.", false)) recorder_.take_still();
}

void VideoPanel::draw_performance_menu() {
    title("The performance");
    ui::paragraph("This run from its start, with your edits and camera moves at the times that you made them.");
    if (workspace_.document.player().has_earlier_performance()) {
        of_earlier_run_ =
            choice_row("Run", "A loop or a restart begins a new run. The last one that you edited is kept.",
                       of_earlier_run_ ? "last edited" : "this one", {"this one", "last edited"}) != "this one";
    }
    Exporter::Settings& settings = exporter_.settings;
    settings.extension = choice_row("Format", "A PNG is a numbered file for each frame.", settings.extension,
                                    {".mp4", ".webm", ".gif", ".png"});
    settings.size = choice_row("Size", "In pixels. Type and lines scale with it.", settings.size,
                               {"640x360", "960x540", "1280x720", "1920x1080", "2560x1440", "3840x2160", "1080x1080"});
    if (settings.extension != ".gif")
        settings.rate = choice_row("Frame rate", "Frames for each second of playback.", settings.rate,
                                   {"24", "25", "30", "50", "60"});
    ui::row_label("Traces", "Draws them under the waves.");
    ImGui::Checkbox("##traces", &settings.traces);
    if (menu_button("Export video", "Renders every frame, however slow the machine (Ctrl+E).", true,
                    !exporter_.is_running()))
        ask_to_export(of_earlier_run_);
    if (menu_button("Save performance", "A scene whose events repeat this run exactly (Ctrl+P).", false))
        ask_to_save_performance(of_earlier_run_);
}

void VideoPanel::draw_memory_menu() {
    const Player& player = workspace_.document.player();
    const std::string budget = format_bytes(static_cast<double>(player.budget().total()));
    const std::string help =
        fmt::format("For checkpoints and traces, which now take {}. With less, rewinding is slower.",
                    format_bytes(static_cast<double>(player.history_bytes())));
    constexpr std::array<std::string_view, 7> names{"automatic", "64 MB", "256 MB", "1 GB", "2 GB", "8 GB", "32 GB"};
    constexpr std::array<std::size_t, 7> megabytes{0, 64, 256, 1000, 2000, 8000, 32000};
    if (const auto index = ui::choice(budget, names, ui::row_label("Rewind memory", help)))
        workspace_.document.set_budget(*index > 0 ? std::optional(HistoryBudget::of(megabytes[*index] * 1'000'000))
                                                  : std::nullopt);
    ui::tooltip(help);
}

void VideoPanel::draw_progress(ImVec2 corner) {
    exporter_.update(workspace_.messages);
    if (exporter_.is_running() &&
        ui::progress_card("export", corner, "Exporting " + exporter_.name(), exporter_.progress()))
        exporter_.cancel();
}

void VideoPanel::wind_up() {
    exporter_.wind_up();
    recorder_.wind_up();
}

}  // namespace wt
