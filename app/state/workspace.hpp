// All that the window has open.
#pragma once

#include "app/state/director.hpp"
#include "app/state/opener.hpp"
#include "app/state/scene_files.hpp"
#include "app/state/session.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/keys.hpp"

namespace wt {

enum class Sheet { none, gallery, blanks, help, repeat, import };
enum class Measuring { ruler, protractor, profile };

// A new extent of the model, which waits for the user to say what becomes of the items that it leaves outside.
struct PendingResize {
    Edits edits;
    std::vector<Record> outside;
};

// What the user has chosen in the window, and no scene records.
struct InterfaceState {
    std::string tool;          // by its name
    std::string drawing_tool;  // the one of them that was used last
    Measuring measure = Measuring::ruler;
    ComparisonLayout layout = ComparisonLayout::beside;
    float wipe = 0.5F;  // as a share of the picture's width
    Sheet sheet = Sheet::none;
    bool is_presenting = false, is_light = false, is_simple = false, snaps = true;
    // Each of these is asked for in one frame, and done when its panel is next drawn.
    std::string wanted_heading;           // of the inspector
    std::optional<Address> wanted_entry;  // to type in
    bool wants_context_menu = false;
    bool is_choosing_for_step = false;  // the gallery gives a step of a lesson its scene
    std::optional<PendingResize> resize;
    std::optional<Address> wanted_file;  // the setting that a file is to be chosen for
    Edits with_wanted_file;              // what else changes once it is
};

struct Workspace : Session {
    Workspace(const Draft& draft, Backend backend, std::optional<HistoryBudget> budget,
              std::optional<FitGoal> goal = {})
        : Session(draft.scene, backend, budget, goal), files(document, messages, draft) {
        document.on_start = [this, before = document.on_start] {
            before();
            if (director) director.emplace(scene().view());
        };
    }

    bool can_undo() const { return document.player().can_undo() || files.can_take_back(); }
    void undo() { document.player().can_undo() ? document.control(&Player::undo) : files.take_back(); }
    // Whoever writes a lesson needs all the controls.
    bool is_simple() const { return ui.is_simple && !files.is_writing(); }

    // A step of a lesson has none of its own.
    bool may_gain_events() const { return files.lesson().number() == 0; }
    // Returns the steps taken.
    std::int64_t play(double elapsed, double budget) {
        if (!director) return runs.play(elapsed, budget);
        return runs.play(elapsed, budget, [&](double passed) {
            director->write_in_edits(document.player_to_drive(), may_gain_events());
            return director->play(*this, passed, budget);
        });
    }

    SceneFiles files;
    Opener opener{document, files, messages};
    InterfaceState ui;
    std::optional<Director> director;  // while the film is being directed
};

}  // namespace wt
