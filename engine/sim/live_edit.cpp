#include "engine/sim/live_edit.hpp"

#include <set>

#include "engine/model/complete.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// The item that an edit adds, changes or removes, as a path; empty if it is not about one.
std::string item_of(const Edit& edit, const Physics& physics) {
    if (const Remove* remove = std::get_if<Remove>(&edit)) return remove->path;
    const Set* set = std::get_if<Set>(&edit);
    if (set == nullptr) return path_of(std::get<Add>(edit).item);
    const Address address = address_of_value(physics, set->path, set->origin);
    return address.section->is_list ? Address{address.section, address.item}.path() : "";
}

Record item_after(const Record& item, const Edits& edits, const Physics& physics) {
    Edits own{Add{item}};
    std::ranges::copy_if(edits, std::back_inserter(own), [&](const Edit& edit) {
        return std::holds_alternative<Set>(edit) && item_of(edit, physics) == path_of(item);
    });
    const Scene empty(physics);
    return edited(empty, meaningful(empty, own)).records(item.section().name).front();
}

// Brings the edits of an event into line with a live edit that removes or renames their item.
void follow(Edits& scripted, const Edit& live, const Physics& physics) {
    const std::string item = item_of(live, physics);
    const auto about_item = [&](const Edit& edit) { return item_of(edit, physics) == item; };
    const auto put_before = [&](const std::string& name) {
        for (Edit& edit : scripted) {
            Add* add = std::get_if<Add>(&edit);
            if (add != nullptr && Address{&add->item.section(), add->before}.path() == item) add->before = name;
        }
    };
    if (std::holds_alternative<Remove>(live)) {
        std::erase_if(scripted, about_item);
        put_before("");
    }
    const Set* rename = std::get_if<Set>(&live);
    if (rename == nullptr || !rename->value || rename->path != item + ".name") return;
    put_before(std::get<std::string>(*rename->value));
    const std::string renamed =
        Address{address_of_item(physics, item).section, std::get<std::string>(*rename->value)}.path();
    for (Edit& edit : scripted) {
        if (!about_item(edit)) continue;
        if (Set* set = std::get_if<Set>(&edit)) set->path.replace(0, item.size(), renamed);
        if (Remove* remove = std::get_if<Remove>(&edit)) remove->path = renamed;
    }
}

std::optional<Value> value_at(const Scene& scene, const std::string& path) {
    const Address address = address_of_value(scene.physics(), path);
    const Record* record = find_record(scene, address);
    const Value* value = record != nullptr ? record->value(*address.param) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

}  // namespace

Edits by_name(Edits edits, const Scene& now) {
    Scene so_far = now;
    for (Edit& edit : edits) {
        if (Add* add = std::get_if<Add>(&edit)) {
            const std::string& section = add->item.section().name;
            if (!add->item.has(key::name)) add->item.set(key::name, unused_name(so_far, section, section.substr(0, 1)));
            so_far.records_to_edit(section).push_back(add->item);
        } else if (Remove* remove = std::get_if<Remove>(&edit)) {
            remove->path = path_of(record_at(so_far, address_of_item(now.physics(), remove->path)));
        } else {
            Set& set = std::get<Set>(edit);
            const Address address = address_of_value(now.physics(), set.path, set.origin);
            set.path = path_of(record_at(so_far, address, set.origin), *address.param);
        }
    }
    return edits;
}

Scene start_after(Scene start, const Edits& edits) {
    const Physics& physics = start.physics();
    Edits own;
    std::set<std::string> added;
    for (const Edit& edit : edits) {
        const std::string item = item_of(edit, physics);
        if (std::holds_alternative<Add>(edit)) added.insert(item);
        if (item.empty() || added.contains(item) || find_record(start, address_of_item(physics, item)) != nullptr)
            own.push_back(edit);
    }
    start = complete_without_events(edited(start, meaningful(start, own)));

    if (without_view_edits(physics, edits).empty()) return start;

    std::vector<Event> events = start.events.list();
    for (Event& event : events) {
        for (const Edit& edit : edits) follow(event.edits, edit, physics);
        for (Edit& edit : event.edits) {
            if (Add* add = std::get_if<Add>(&edit)) add->item = item_after(add->item, edits, physics);
        }
        put_in_order(event.edits);
    }
    return with_events(std::move(start), std::move(events));
}

void Takeovers::note(const Edits& edits, const Scene& start, std::int64_t step) {
    for (const Edit& edit : edits) {
        const Set* set = std::get_if<Set>(&edit);
        if (set == nullptr) continue;
        const auto earlier = std::ranges::find(takeovers_, set->path, &Takeover::path);
        Takeover takeover{set->path, step,
                          earlier != takeovers_.end() ? earlier->original : value_at(start, set->path)};
        if (earlier != takeovers_.end()) takeovers_.erase(earlier);
        takeovers_.push_back(std::move(takeover));
    }
}

Scene Takeovers::replay(const Scene& start, EventPlayer& player, std::int64_t step) const {
    Scene now = start;
    const auto play_until = [&](std::int64_t last) {
        while (player.next_step() <= last) now = player.play(now);
    };
    for (const auto& [path, when, original] : takeovers_) {
        const std::optional<Value> value = value_at(start, path);
        if (!value || value == original) continue;
        play_until(when);
        player.release(path);
        if (value_at(now, path).value_or(*value) != *value)
            now = complete_without_events(edited(now, meaningful(now, {Set{path, value}})));
    }
    play_until(step);
    return now;
}

}  // namespace wt
