// Changing a scene.
#pragma once

#include <set>

#include "engine/scene/scene.hpp"

namespace wt {

// Throws an InputError that names the nearest item.
const Record& record_at(const Scene& scene, const Address& address, const Origin& origin = {});
// For an address that names its item; null if the scene has no such item.
const Record* find_record(const Scene& scene, const Address& address);

// Has an edit name the items that it refers to by index, so that it survives the removal of others.
void name_items(Edit& edit, const Scene& scene);

// Checks each value by itself; complete() then checks the scene as a whole. Keys that an edit makes meaningless, such
// as the cycles of what is no longer a burst, are dropped.
Scene edited(Scene scene, const Edits& edits);

// Without the edits that would set a key which nothing then reads, for edits that were meant for another state of the
// scene. They must name their items.
Edits meaningful(const Scene& scene, Edits edits);
// The same for events that happen together.
std::vector<Event> meaningful_events(const Scene& scene, std::span<const Event> events);

// Throws an InputError if the record holds a key that nothing would read.
void check_keys_apply(const Record& record);

// Gives a record a value as an edit would, without the keys that this one replaces.
Record& set_in_place_of_rivals(Record& record, const ParamInfo& param, Value value);

// The steps of its lesson, up to the first that opens another scene.
std::span<const Event> own_steps(const Scene& scene);

// Those that the items of a section have, now or through an event or a step.
std::set<std::string> used_names(const Scene& scene, std::string_view section);
// `stem` with the lowest number that makes none of those.
std::string unused_name(const Scene& scene, std::string_view section, std::string_view stem);

}  // namespace wt
