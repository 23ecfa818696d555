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

    // At the cursor of the present window.
    void draw_buttons();
    // Above a corner.
    void draw_progress(ImVec2 corner);
    void wind_up();

private:
    void draw_recording_menu();
    void draw_performance_menu();
    void draw_memory_menu();
    Scene performance(bool of_earlier_run) const;

    Workspace& workspace_;
    FileDialog& files_;
    Recorder recorder_;
    Exporter exporter_;
    bool of_earlier_run_ = false;
};

}  // namespace wt
