// The window's one fixed layout, and its keys.
#pragma once

#include "app/window/drawer.hpp"
#include "app/window/file_dialog.hpp"
#include "app/window/gallery.hpp"
#include "app/window/help.hpp"
#include "app/window/inspector.hpp"
#include "app/window/platform.hpp"
#include "app/window/status.hpp"
#include "app/window/studio.hpp"
#include "app/window/tools.hpp"
#include "app/window/wave_pane.hpp"

namespace wt {

class Screen {
public:
    Screen(Workspace& workspace, gl::Presenter& presenter, bool may_hint)
        : workspace_(workspace), presenter_(presenter), view_(presenter), paint_(workspace), hint_(may_hint) {}

    // Between ImGui's begin and end of frame. `elapsed` is the real time since the last one.
    void draw(const std::vector<KeyPress>& keys, const Rates& rates, double elapsed);
    // Whether something may change without any input.
    bool is_busy() const;
    // When ImGui has drawn the frame.
    void after_frame() { studio_.recorder().after_frame(); }
    // Finishes the files that are being written. Throws if one fails.
    void wind_up() { studio_.wind_up(); }

private:
    void take_key(const KeyPress& key);
    void press(const KeyPress& key);
    void press_with_control(const KeyPress& key);
    void move_in_time(const KeyPress& key);
    void escape();
    void draw_time_strip(const ImRect& strip);
    void draw_progress(ImVec2 corner, double elapsed);

    Workspace& workspace_;
    const gl::Presenter& presenter_;
    WavePane view_;
    Paint paint_;
    FirstHint hint_;
    Gallery gallery_;
    Tools tools_;
    Inspector inspector_;
    DrawerPanel drawer_;
    FileDialog files_;
    Studio studio_{workspace_, files_};
    double seeking_for_ = 0;  // seconds
    int generation_ = 0;
    bool was_typing_ = false;
};

}  // namespace wt
