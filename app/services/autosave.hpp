// Sees that no work is lost: it asks before changes are dropped, keeps a copy of them, and offers that back. It also
// follows the scene's file on disk.
#pragma once

#include "app/services/file_dialog.hpp"
#include "app/services/file_watch.hpp"
#include "app/services/recovery.hpp"
#include "app/ui/imgui.hpp"
#include "app/ui/platform.hpp"

namespace wt {

class Autosave {
public:
    Autosave(Workspace& workspace, FileDialog& files, Recovery& recovery);

    // Once a frame. Its cards stand on `corner`.
    void draw(ImVec2 corner, double elapsed);
    // Returns whether its question is open, and so has taken the key.
    bool take_key(const KeyPress& key);
    void offer_cpu(std::string failure) { failure_ = std::move(failure); }

private:
    void keep_copies(double elapsed);
    void follow_file();
    void save_elsewhere();
    void draw_conflict();
    void draw_question();
    void draw_offers(ImVec2 corner);

    Workspace& workspace_;
    FileDialog& files_;
    Recovery& recovery_;
    std::unique_ptr<Recovery> orphan_;
    std::string orphan_name_, failure_;
    double since_copy_ = 0;
    std::optional<FileWatch> watch_;
    bool is_reload_due_ = false;
};

}  // namespace wt
