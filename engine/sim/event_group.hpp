// Events of one step that leave a run as they would one by one, if they are played as one.
#pragma once

#include <set>
#include <string>

#include "engine/scene/scene.hpp"

namespace wt {

// They are about items, not tables, and come back to an item only to move or lengthen it. An event with neither an edit
// nor a caption joins no group.
class EventGroup {
public:
    explicit EventGroup(const Physics& physics) : physics_(physics) {}

    // Returns false, and must not be asked again, if the event has to wait until the group has been played.
    bool admit(const Event& event);

private:
    const Physics& physics_;
    std::set<Address> items_;
    bool has_source_ = false, has_material_ = false;
};

}  // namespace wt
