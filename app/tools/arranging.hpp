// What can be done to the selected items. Locked ones are copied, but neither moved nor removed.
#pragma once

#include "app/state/session.hpp"
#include "app/tools/motion.hpp"

namespace wt {

// All that can be selected, in the order in which the scene has them.
std::vector<const Record*> listed_items(const Scene& scene);
std::vector<Record> selected_items(const Session& session);
void select_all(Session& session);

// It says so if the steps of a lesson lose their edits of them.
void remove_items(Session& session, std::span<const Record> items);
void remove_selected(Session& session);
// The centre of the motion is that of the selection.
void move_selected(Session& session, Motion motion);
// By one place in its list, toward the end if `is_later`.
void reorder_selected(Session& session, bool is_later);
// Sets it for them all, unless they all have it.
void toggle_selected(Session& session, const Param<bool>& flag);
// Pinned settings follow.
void rename_item(Session& session, const Record& item, const std::string& name);

// The clipboard holds them as the tables of a scene file. Throws an InputError for text that is none such.
std::string copy_of_selected(const Session& session);
void paste(Session& session, std::string_view text);
void duplicate_selected(Session& session);

struct Repetition {
    int columns = 1, rows = 1;
    Point step;
    bool staggers = false;  // every other row is shifted by half a step
};

// Copies that would lie outside the model are left out. Throws an InputError if there would be too many.
void repeat_selected(Session& session, const Repetition& repetition);

// Those that turn an item into another of its name.
Edits edits_into(const Record& before, const Record& after);

}  // namespace wt
