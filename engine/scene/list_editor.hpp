// Adds and removes any number of the items of a list in one pass over it.
#pragma once

#include <set>

#include "engine/scene/scene.hpp"

namespace wt {

// Until finish(), every item keeps its position: one that is removed is still there, and one that is added is at the
// end.
class ListEditor {
public:
    ListEditor(Scene& scene, std::string_view section) : scene_(scene), start_(scene), section_(section) {}

    // The position of the first item of that name that has not been removed.
    std::optional<std::size_t> find(const std::string& name) const;

    // Ahead of the item at a position, or else last.
    void add(const Record& item, std::optional<std::size_t> before);
    void remove(std::size_t position) { removed_.insert(position); }
    // To be told when an item has been given another name.
    void note_name(std::size_t position);

    void finish();

private:
    Scene& scene_;
    Scene start_;  // whose index of names stays good while the scene is edited
    std::string_view section_;
    std::multimap<std::string, std::size_t> new_names_;
    std::map<std::size_t, std::size_t> ahead_of_;  // for an added item, the one that it goes before
    std::set<std::size_t> removed_;
};

}  // namespace wt
