#include "engine/sim/live_edit.hpp"

#include <set>

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sim/time_step.hpp"

namespace wt {
namespace {

Record item_after(const Record& item, const Edits& edits, const Schema& schema) {
    Edits own{Add{item}};
    std::ranges::copy_if(edits, std::back_inserter(own), [&](const Edit& edit) {
        return std::holds_alternative<Set>(edit) && subject_of(edit) == address_of(item);
    });
    const Scene empty(schema);
    return edited(empty, meaningful(empty, own)).records(item.section().name).front();
}

// The name that an edit leaves its item with, which is empty if it removes it; nothing if it does neither.
std::optional<std::string> name_after(const Edit& edit) {
    if (std::holds_alternative<Remove>(edit)) return "";
    const Set* set = std::get_if<Set>(&edit);
    if (set == nullptr || !set->value || !set->address.has_key(key::name)) return std::nullopt;
    return std::get<std::string>(*set->value);
}

// Brings the edits of an event into line with a live edit that removes or renames their item.
void follow(Edits& scripted, const Edit& live) {
    const std::optional<std::string> name = name_after(live);
    if (!name) return;
    const Address item = subject_of(live);
    if (name->empty()) std::erase_if(scripted, [&](const Edit& edit) { return subject_of(edit) == item; });
    for (Edit& edit : scripted) {
        if (subject_of(edit).section != item.section) continue;
        if (std::string* before = successor_of(edit); before != nullptr && *before == item.item) *before = *name;
        if (Address* target = target_of(edit); target != nullptr && target->item == item.item) target->item = *name;
    }
}

// A highlight names a key by its path.
void follow(Record& step, const Edit& live) {
    const std::optional<std::string> name = name_after(live);
    if (!name || !step.has(key::step::highlight)) return;
    const Address item = subject_of(live);
    const std::string path = step[key::step::highlight], start = item.section->name + "." + item.item + ".";
    if (!path.starts_with(start)) return;
    if (name->empty()) return step.unset(key::step::highlight);
    step.set(key::step::highlight, item.section->name + "." + *name + path.substr(start.size() - 1));
}

std::vector<Event> steps_after(const Scene& start, const Edits& edits) {
    std::vector<Event> steps = start.steps.list();
    for (Event& step : std::span(steps).first(own_steps(start).size())) {
        for (const Edit& edit : edits) {
            follow(step.edits, edit);
            follow(step.timing, edit);
        }
        put_in_order(step.edits);
    }
    return steps;
}

std::optional<Value> value_at(const Scene& scene, const Address& address) {
    const Record* record = find_record(scene, address);
    const Value* value = record != nullptr ? record->value(*address.param) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

// An index may mean another item in the starting scene than in `now`.
void name_all_items(Edits& edits, Scene now) {
    for (Edit& edit : edits) {
        Add* add = std::get_if<Add>(&edit);
        if (add == nullptr) {
            name_items(edit, now);
            continue;
        }
        const std::string& section = add->item.section().name;
        if (!add->item.has(key::name)) add->item.set(key::name, unused_name(now, section, section.substr(0, 1)));
        now.records_to_edit(section).push_back(add->item);
    }
}

Scene start_after(Scene start, const Edits& edits) {
    Edits own;
    std::set<Address> added;
    for (const Edit& edit : edits) {
        const Address item = subject_of(edit);
        if (std::holds_alternative<Add>(edit)) added.insert(item);
        if (added.contains(item) || find_record(start, item) != nullptr) own.push_back(edit);
    }
    start = complete_without_events(edited(start, meaningful(start, own)));

    if (without_view_edits(edits).empty()) return start;

    if (!start.steps.empty()) start.steps = steps_after(start, edits);
    std::vector<Event> events = start.events.list();
    for (Event& event : events) {
        for (const Edit& edit : edits) follow(event.edits, edit);
        for (Edit& edit : event.edits) {
            if (Add* add = std::get_if<Add>(&edit)) add->item = item_after(add->item, edits, start.schema());
        }
        put_in_order(event.edits);
    }
    return with_events(std::move(start), std::move(events));
}

}  // namespace

Reconciled reconcile(const LiveScene& live, Edits edits) {
    name_all_items(edits, live.now);
    const Scene now = complete_after(live.now, edits);
    Reconciled result{start_after(live.start, edits), effect_between(live.now, now) == Effect::restart};
    if (result.restarts) {
        // A step that was given for another grid would only be in the way.
        if (now.grid() != live.now.grid() && now.top() == live.now.top()) forget_time_step(result.start);
        return result;
    }
    result.changes = edits_between(live.now, now);
    // To take hold of a value ends its ramp, even without moving it.
    add_unless_set(result.changes, edits, [&](const Set& set) { return live.events.is_ramping(set.address); });
    result.takeovers = live.takeovers;
    result.takeovers.note(edits, live.start, live.step);
    return result;
}

void Takeovers::note(const Edits& edits, const Scene& start, std::int64_t step) {
    std::map<Address, std::optional<Value>> originals;
    for (const Edit& edit : edits) {
        if (const Set* set = std::get_if<Set>(&edit))
            originals.try_emplace(set->address, value_at(start, set->address));
    }
    for (const Takeover& earlier : takeovers_) {
        if (const auto own = originals.find(earlier.address); own != originals.end()) own->second = earlier.original;
    }
    std::erase_if(takeovers_, [&](const Takeover& earlier) { return originals.contains(earlier.address); });
    for (const Edit& edit : edits) {
        const Set* set = std::get_if<Set>(&edit);
        if (set == nullptr) continue;
        if (const auto own = originals.extract(set->address)) takeovers_.push_back({own.key(), step, own.mapped()});
    }
}

Scene Takeovers::replay(const Scene& start, EventPlayer& player, std::int64_t step) const {
    Scene now = start;
    const auto play_until = [&](std::int64_t last) {
        while (player.next_step() <= last) {
            try {
                EventPlayer trial = player;
                now = trial.play(now);
                player = std::move(trial);
            } catch (const InputError&) {
                player.skip(now.physics());  // as the run did, if the user's edits had left the event no sense
            }
        }
    };
    for (const auto& [address, when, original] : takeovers_) {
        const std::optional<Value> value = value_at(start, address);
        if (!value || value == original) continue;
        play_until(when);
        player.release(address);
        if (value_at(now, address).value_or(*value) != *value)
            now = complete_without_events(edited(now, meaningful(now, {Set{address, value}})));
    }
    play_until(step);
    return now;
}

}  // namespace wt
