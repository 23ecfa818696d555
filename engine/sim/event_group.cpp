#include "engine/sim/event_group.hpp"

#include "engine/model/physics.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// Whether it comes to the same if the item has not been through the run since its last edit. A source would have
// begun to sound, and a ramp starts from the scene as the group found it.
bool can_follow(const Edit& edit, const Event& event) {
    const Set* set = std::get_if<Set>(&edit);
    if (set == nullptr || !set->value) return false;
    const Address& address = set->address;

    return set->appends ||
           (address.param->is_smooth() && address.section->name != "source" && event.timing[key::event::over] == 0);
}

}  // namespace

bool EventGroup::admit(const Event& event) {
    if (event.edits.empty()) return event.timing.has(key::event::caption);
    // A ramp may start from what a material gives.
    if (has_material_ && event.timing[key::event::over] > 0) return false;
    std::vector<Address> subjects;
    for (const Edit& edit : event.edits) {
        const Address& subject = subjects.emplace_back(subject_of(edit));
        const std::string& section = subject.section->name;
        const Add* add = std::get_if<Add>(&edit);
        if (std::holds_alternative<Move>(edit) || (!subject.section->is_placed() && section != "material"))
            return false;
        if (items_.contains(subject) && !can_follow(edit, event)) return false;
        // Sources are summed in the order in which they came, and lift the sea as it then was.
        if (has_source_ && section == "source" && add != nullptr && !add->before.empty()) return false;
        if (has_source_ && section == "shape" && physics_.traits().sources_are_uplift) return false;
    }
    for (const Address& subject : subjects) {
        items_.insert(subject);
        has_source_ = has_source_ || subject.section->name == "source";
        has_material_ = has_material_ || subject.section->name == "material";
    }
    return true;
}

}  // namespace wt
