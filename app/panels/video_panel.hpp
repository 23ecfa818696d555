// The window's ways to a video: its buttons and menu, and the progress of an export.
#pragma once

#include "app/services/exporter.hpp"
#include "app/services/file_dialog.hpp"
#include "app/services/recorder.hpp"

namespace wt {

class VideoPanel {
public:
    VideoPanel(Workspace& workspace, FileDialog& files) : workspace_(workspace), files_(files), recorder_(workspace) {}

    Recorder& recorder() { return recorder_; }
    bool is_busy() const { return recorder_.is_busy() || exporter_.is_running(); }
    // Of the last earlier run that was edited, if that is asked for and there is one.
    void ask_to_export(bool of_earlier_run);
    void ask_to_save_performance(bool of_earlier_run);
    void ask_to_export_still();
    int shorter_side() const { return settings_.shorter_side; }  // of a film, in pixels

    // At the cursor of the present window.
    void draw_buttons();
    // It opens at the next call of that.
    void open_menu() { wants_menu_ = true, tab_ = 0; }
    // Above a corner.
    void draw_progress(ImVec2 corner);
    void wind_up();

private:
    struct Settings {
        std::string extension = ".mp4", rate = "60", still_size = "3000x2000", ground = "white";
        int shorter_side = 1080;
        bool has_subtitles = false, is_of_lesson = false;
    };

    void draw_recording_menu();
    void draw_film_menu();
    void draw_output_rows();
    void draw_still_menu();
    void draw_memory_menu();
    std::vector<std::string> options_for(const std::filesystem::path& path) const;

    Workspace& workspace_;
    FileDialog& files_;
    Recorder recorder_;
    Exporter exporter_;
    Settings settings_;
    std::size_t tab_ = 0;
    bool of_earlier_run_ = false, wants_menu_ = false;
};

}  // namespace wt
