// All that the window has open.
#pragma once

#include "app/state/opener.hpp"
#include "app/state/scene_files.hpp"
#include "app/state/session.hpp"
#include "engine/scene/keys.hpp"

namespace wt {

enum class ComparisonLayout { beside, wipe, difference };
enum class Sheet { none, gallery, keys, import };

// What the user has chosen in the window, and no scene records.
struct InterfaceState {
    std::string tool;  // by its name
    const Param<Points>* measure = &key::view::ruler;
    ComparisonLayout layout = ComparisonLayout::beside;
    Sheet sheet = Sheet::none;
    bool is_presenting = false, is_light = false;
    std::optional<Address> wanted_file;  // the setting that a file is to be chosen for
};

struct Workspace : Session {
    Workspace(const Draft& draft, Backend backend, std::optional<HistoryBudget> budget,
              std::optional<FitGoal> goal = {})
        : Session(draft.scene, backend, budget, goal), files(document, messages, draft) {}

    SceneFiles files;
    Opener opener{document, files, messages};
    InterfaceState ui;
};

}  // namespace wt
