#include "app/panels/video_panel.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/film_frame.hpp"
#include "app/panels/film_settings.hpp"
#include "app/services/export_order.hpp"
#include "app/tools/directing.hpp"
#include "app/ui/widgets.hpp"
#include "app/video/frame_sink.hpp"
#include "engine/base/file.hpp"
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

std::string size_text(PixelSize size) { return fmt::format("{}x{}", size.width, size.height); }

// Two may share a row.
bool menu_button(const std::string& label, std::string_view help, bool is_first, bool enabled = true,
                 bool shares_row = true) {
    if (!is_first && shares_row) ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    const bool pressed = ui::button(label, help, false, enabled, is_first ? (room - px(8)) / 2 : room);
    if (pressed) ImGui::CloseCurrentPopup();
    return pressed;
}

}  // namespace

std::vector<std::string> VideoPanel::options_for(const std::filesystem::path& path) const {
    std::vector<std::string> options{
        "--size", size_text(frame_size(workspace_.scene().film()[key::film::frame], settings_.shorter_side)), "--fps",
        format_of(path) == Format::gif ? "25" : settings_.rate};
    if (ui::Theme::is_light()) options.emplace_back("--theme=light");
    if (!settings_.has_subtitles) return options;
    // The user has agreed to replace the video, if there is one, and only that has subtitles of its own.
    std::filesystem::path subtitles = std::filesystem::absolute(path).replace_extension(".srt");
    if (!std::filesystem::exists(path)) subtitles = unused_path(subtitles);
    workspace_.files.inputs().check_output(subtitles);
    options.insert(options.end(), {"--srt", subtitles});
    return options;
}

// The performance is taken at once, since the run may loop while the name is chosen.
void VideoPanel::ask_to_export(bool of_earlier_run) {
    if (exporter_.is_running()) return;
    workspace_.messages.attempt([&] {
        const bool is_of_lesson = settings_.is_of_lesson && workspace_.files.lesson().size() > 0;
        auto start = [this,
                      order = is_of_lesson ? order_of_lesson(workspace_) : order_of_run(workspace_, of_earlier_run)](
                         const std::filesystem::path& path) mutable {
            if (format_of(path) != Format::png) workspace_.files.inputs().check_output(path);
            order.options = options_for(path);
            exporter_.start(order, path, workspace_.simulation());
            workspace_.document.control([](Player& player) { player.set_playing(false); });
        };
        files_.ask(workspace_, {"Export the video as", workspace_.files.name(), settings_.extension, start});
    });
}

void VideoPanel::ask_to_export_still() {
    if (exporter_.is_running()) return;
    workspace_.messages.attempt([&] {
        Exporter::Order order = order_of_still(workspace_);
        order.options.insert(
            order.options.end(),
            {"--size", settings_.still_size, settings_.ground == "dark" ? "--theme" : "--ground", settings_.ground});
        workspace_.document.control([](Player& player) { player.set_playing(false); });
        files_.ask(workspace_, {"Export the still as", workspace_.files.name(), ".png",
                                [this, order](const std::filesystem::path& path) {
                                    workspace_.files.inputs().check_output(path);
                                    exporter_.start(order, path, workspace_.simulation());
                                }});
    });
}

void VideoPanel::ask_to_save_performance(bool of_earlier_run) {
    workspace_.messages.attempt([&] {
        files_.ask(workspace_,
                   {"Save the performance as", workspace_.files.name() + "-performance", ".toml",
                    [this, scene = performance_of(workspace_, of_earlier_run)](const std::filesystem::path& path) {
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
        if (ui::button(icon::film, "Videos, stills and the performance", false, true, px(32)) ||
            std::exchange(wants_menu_, false)) {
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
    constexpr auto tabs = std::to_array<ui::Option>({{"Film", "Every frame of this run, at any size."},
                                                     {"Record", "The window, as you use it."},
                                                     {"Print", "This moment, at any size."}});
    tab_ = ui::button_grid(tabs, tab_, tabs.size()).value_or(tab_);
    ImGui::Separator();
    tab_ == 0 ? draw_film_menu() : tab_ == 1 ? draw_recording_menu() : draw_still_menu();
    ImGui::Separator();
    draw_memory_menu();
    ImGui::EndPopup();
}

void VideoPanel::draw_recording_menu() {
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

void VideoPanel::draw_output_rows() {
    settings_.extension = choice_row("Format", "A PNG is a numbered file for each frame.", settings_.extension,
                                     {".mp4", ".webm", ".gif", ".png"});
    constexpr std::array sides{360, 540, 720, 1080, 1440, 2160};
    const auto name_of_side = [&](int side) {
        return size_text(frame_size(workspace_.scene().film()[key::film::frame], side));
    };
    Texts sizes(sides.size());
    std::ranges::transform(sides, sizes.begin(), name_of_side);
    {
        const ui::ScopedId id("size");
        if (const auto index = ui::choice(name_of_side(settings_.shorter_side),
                                          std::vector<std::string_view>(sizes.begin(), sizes.end()),
                                          ui::row_label("Size", "In pixels. Type and lines scale with it.")))
            settings_.shorter_side = sides[*index];
    }
    if (settings_.extension != ".gif")
        settings_.rate = choice_row("Frame rate", "Frames for each second of playback.", settings_.rate,
                                    {"24", "25", "30", "50", "60"});
    if (!workspace_.director) control(workspace_, workspace_.scene().film(), key::film::traces);
    ui::row_label("Subtitles", "Also writes the captions into an SRT file beside the video.");
    ImGui::Checkbox("##subtitles", &settings_.has_subtitles);
    ui::note_control("button", "");
}

void VideoPanel::draw_still_menu() {
    ui::paragraph("This moment as a PNG file, with the overlays of the film.");
    {
        const ui::ScopedId id("still");
        if (auto typed =
                ui::entry(settings_.still_size, ui::row_label("Size", "WIDTHxHEIGHT in pixels, up to 8192 a side.")))
            settings_.still_size = *typed;
    }
    settings_.ground = choice_row("Ground", "White and transparent have dark type, for paper.", settings_.ground,
                                  {"white", "transparent", "dark"});
    if (menu_button("Export still", "Draws it afresh at that size.", false, !exporter_.is_running(), false))
        ask_to_export_still();
}

void VideoPanel::draw_film_menu() {
    if (!workspace_.director) {
        ui::paragraph("This run from its start, with your edits and camera moves at the times that you made them.");
        if (menu_button("Direct the film (F7)", "Give it captions, camera keys, holds and slow motion.", false, true,
                        false))
            set_directing(workspace_, true);
    }
    draw_frame_settings(workspace_);
    if (workspace_.files.lesson().size() > 0) {
        settings_.is_of_lesson = choice_row("Of", "A lesson is filmed step by step, with its words as captions.",
                                            settings_.is_of_lesson ? "the whole lesson" : "this run",
                                            {"this run", "the whole lesson"}) != "this run";
    }
    if (!workspace_.director && workspace_.document.player().has_earlier_performance()) {
        of_earlier_run_ =
            choice_row("Run", "A loop or a restart begins a new run. The last one that you edited is kept.",
                       of_earlier_run_ ? "last edited" : "this one", {"this one", "last edited"}) != "this one";
    }
    draw_output_rows();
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
