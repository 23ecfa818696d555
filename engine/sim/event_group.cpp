#include "engine/sim/event_group.hpp"

#include "engine/model/physics.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// Without a key, and without an item in a table.
Address subject_of(const Edit& edit, const Physics& physics) {
    if (const Add* add = std::get_if<Add>(&edit)) return {&add->item.section(), add->item[key::name]};
    if (const Remove* remove = std::get_if<Remove>(&edit)) return address_of_item(physics, remove->path);
    const Address address = address_of_value(physics, std::get<Set>(edit).path);
    return {address.section, address.item};
}

// Whether it comes to the same if the item has not been through the run since its last edit. A source would have
// begun to sound, and a ramp starts from the scene as the group found it.
bool can_follow(const Edit& edit, const Event& event, const Physics& physics) {
    const Set* set = std::get_if<Set>(&edit);
    if (set == nullptr || !set->value) return false;
    const Address address = address_of_value(physics, set->path);
    const Type type = address.param->type;
    const bool is_figure = type == Type::number || type == Type::point || type == Type::triple;
    return set->appends || (is_figure && address.section->name != "source" && event.timing[key::event::over] == 0);
}

}  // namespace

bool EventGroup::admit(const Event& event) {
    if (event.edits.empty()) return event.timing.has(key::event::caption);
    // A ramp may start from what a material gives.
    if (has_material_ && event.timing[key::event::over] > 0) return false;
    std::vector<Address> subjects;
    for (const Edit& edit : event.edits) {
        const Address& subject = subjects.emplace_back(subject_of(edit, physics_));
        const std::string& section = subject.section->name;
        const Add* add = std::get_if<Add>(&edit);
        if (!is_placed(section) && section != "material") return false;
        if (items_.contains(subject.path()) && !can_follow(edit, event, physics_)) return false;
        // Sources are summed in the order in which they came, and lift the sea as it then was.
        if (has_source_ && section == "source" && add != nullptr && !add->before.empty()) return false;
        if (has_source_ && section == "shape" && physics_.traits().is_geographic) return false;
    }
    for (const Address& subject : subjects) {
        items_.insert(subject.path());
        has_source_ = has_source_ || subject.section->name == "source";
        has_material_ = has_material_ || subject.section->name == "material";
    }
    return true;
}

}  // namespace wt
