#include "app/tools/arranging.hpp"

#include <fmt/format.h>

#include "app/tools/handles.hpp"
#include "app/tools/shape_handles.hpp"
#include "app/tools/snapping.hpp"
#include "app/tools/tool_facet.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/scene/pins.hpp"
#include "engine/scene/toml.hpp"

namespace wt {
namespace {

std::vector<Record> unlocked_items(const Session& session) {
    std::vector<Record> items = selected_items(session);
    if (std::erase_if(items, is_locked) > 0 && items.empty())
        throw InputError("the selection is locked; Ctrl+L unlocks it");
    return items;
}

Point centre_of_items(const std::vector<Record>& items, const Grid& grid) {
    Points places;
    for (const Record& item : items) {
        // A shape that has an angle turns about its own place, whatever its outline.
        const bool has_pivot = is_shape(item) && item.has(key::shape::at);
        for (const Point place : has_pivot ? Points{item[key::shape::at]} : landmarks_of(item, grid))
            places.push_back(on_plan(place, grid));
    }
    // A longitude can be written a whole turn from those of its neighbours.
    for (Point& place : places) {
        if (grid.is_geographic()) place.x = places[0].x + std::remainder(place.x - places[0].x, 360);
    }
    return places.empty() ? Point{} : middle_of(places);
}

// Each gets the next free number after the words of its name. Returns them as they are added.
std::vector<Record> add_copies(Session& session, std::vector<Record> items) {
    std::map<std::string, std::set<std::string>> used;  // by section
    std::map<std::string, int> numbers;
    Edits edits;
    for (Record& item : items) {
        const std::string& section = item.section().name;
        if (!used.contains(section)) used[section] = used_names(session.scene(), section);
        std::string name = item.value_or(key::name, section);
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        while (!used[section].insert(name).second) name = fmt::format("{}{}", stem, ++numbers[section + stem] + 1);
        item.set(key::name, name).unset(key::item::locked);
        edits.emplace_back(Add{item});
    }
    session.document.edit(edits);
    return items;
}

bool are_in_steps(const Edits& edits, const Scene& scene) {
    std::set<Address> changed;
    for (const Event& step : own_steps(scene)) {
        for (const Edit& edit : step.edits) changed.insert(subject_of(edit));
    }
    return std::ranges::any_of(edits, [&](const Edit& edit) { return changed.contains(subject_of(edit)); });
}

// A little way off, toward the middle, so that it does not hide the original.
Record beside_original(const Session& session, const Record& item, Point centre) {
    const Grid& grid = session.simulation().grid();
    const double step = rounded(grid.size.length() / 25, 1);
    const Point inward = on_plan(grid.centre(), grid) - centre;
    const Motion motion{{std::copysign(step, inward.x), std::copysign(step, inward.z)}};
    return moved_inside(tool_facet(session.scene()).moved(item, motion, grid), grid);
}

}  // namespace

std::vector<const Record*> listed_items(const Scene& scene) {
    std::vector<const Record*> items;
    const HandleFacet& facet = handle_facet(scene);
    for (const Section& section : scene.schema().sections()) {
        if (!section.is_placed()) continue;
        for (const Record& item : scene.records(section.name)) {
            if (!is_hidden_source(item) && !facet.is_hidden(item)) items.push_back(&item);
        }
    }
    return items;
}

std::vector<Record> selected_items(const Session& session) {
    std::vector<const Record*> found = session.selection.items(session.scene());
    std::ranges::sort(found, {}, [](const Record* item) { return std::pair(&item->section(), item); });
    std::vector<Record> items;
    items.reserve(found.size());
    for (const Record* item : found) items.push_back(*item);
    return items;
}

void select_all(Session& session) {
    std::vector<Record> items;
    for (const Record* item : listed_items(session.scene())) items.push_back(*item);
    session.selection.select(items);
}

void remove_items(Session& session, std::span<const Record> items) {
    Edits edits;
    for (const Record& item : items) edits.emplace_back(Remove{address_of(item)});
    if (are_in_steps(edits, session.scene()))
        session.messages.tell("The steps of the lesson no longer change what you deleted. Ctrl+Z restores it all",
                              false);
    if (const auto swept = swept_setting(session.scene());
        swept && std::ranges::count(edits, Edit(Remove{swept->record()})) > 0)
        edits.emplace_back(set_value(session.scene().film(), key::film::sweep, std::nullopt));
    session.document.edit(edits);
}

void remove_selected(Session& session) {
    remove_items(session, unlocked_items(session));
    session.selection.clear();
}

Edits edits_into(const Record& before, const Record& after) {
    Edits edits;
    for (const ParamInfo& param : after.section().params) {
        if (after.gives(param) && (!before.has(param) || *before.value(param) != *after.value(param)))
            edits.emplace_back(set_value(before, param, *after.value(param)));
    }
    return edits;
}

void move_selected(Session& session, Motion motion) {
    const Grid& grid = session.simulation().grid();
    const std::vector<Record> items = unlocked_items(session);
    motion.centre = centre_of_items(items, grid);
    Edits edits;
    for (const Record& item : items) {
        const Record moved = tool_facet(session.scene()).moved(item, motion, grid);
        std::ranges::move(edits_into(item, is_shape(item) ? moved : moved_inside(moved, grid)),
                          std::back_inserter(edits));
    }
    session.document.edit(edits);
}

void reorder_selected(Session& session, bool is_later) {
    std::set<Address> moving;
    for (const Record& item : selected_items(session)) moving.insert(address_of(item));
    Edits edits;
    for (const Section& section : session.scene().schema().sections()) {
        const std::span<const Record> items = session.scene().records(section.name);
        const auto moves = [&](const Record& item) { return moving.contains(address_of(item)); };
        if (!section.is_placed()) continue;
        // The neighbour of each run of selected items goes to its other end.
        for (auto first = std::ranges::find_if(items, moves); first != items.end();) {
            const auto end = std::find_if_not(first, items.end(), moves);
            if (is_later && end != items.end()) edits.emplace_back(Move{address_of(*end), (*first)[key::name]});
            for (auto own = first; !is_later && first != items.begin() && own != end; ++own)
                edits.emplace_back(Move{address_of(*own), first[-1][key::name]});
            first = std::find_if(end, items.end(), moves);
        }
    }
    session.document.edit(edits);
}

void toggle_selected(Session& session, const Param<bool>& flag) {
    const std::vector<Record> items = selected_items(session);
    const bool are_all_set = std::ranges::all_of(items, [&](const Record& item) { return item[flag]; });
    Edits edits;
    for (const Record& item : items)
        edits.emplace_back(set_value(item, flag, are_all_set ? std::nullopt : std::optional<Value>(true)));
    session.document.edit(edits);
}

void rename_item(Session& session, const Record& item, const std::string& name) {
    if (name.empty()) throw InputError("a name needs at least one letter");
    if (used_names(session.scene(), item.section().name).contains(name))
        throw InputError(fmt::format("another {} is named \"{}\"", item.section().name, name));
    std::vector<Pin> pins = pins_of(session.scene());
    for (Pin& pin : pins) {
        if (pin.address.record() == address_of(item)) pin.address.item = name;
    }
    Edits edits{set_value(item, key::name, name)};
    if (!pins.empty()) edits.emplace_back(set_pins(session.scene(), pins));
    if (item.section().name == "receiver")
        std::ranges::move(renamed_picks(session.scene(), item[key::name], name), std::back_inserter(edits));
    if (const auto swept = swept_setting(session.scene()); swept && swept->record() == address_of(item))
        edits.emplace_back(
            set_value(session.scene().film(), key::film::sweep, Address{swept->section, name, swept->param}.path()));
    session.document.edit(edits);
    session.selection.rename(item, name);
}

std::string copy_of_selected(const Session& session) { return items_to_toml(selected_items(session)); }

void paste(Session& session, std::string_view text) {
    const Scene& scene = session.scene();
    const Grid& grid = session.simulation().grid();
    if (text.find("[[") == std::string_view::npos) throw InputError("there are no objects on the clipboard");
    const Scene copied =
        scene_as_written(fmt::format("physics = '{}'\n{}", scene.schema().name(), text), "the clipboard", scene.folder);
    std::vector<Record> items;
    bool covers_original = false;
    for (const Record* item : listed_items(copied)) {
        items.push_back(*item);
        covers_original = covers_original || scene.find(item->section().name, item->value_or(key::name, {})) != nullptr;
    }
    for (Record& item : items)
        item =
            covers_original ? beside_original(session, item, on_plan(grid.centre(), grid)) : moved_inside(item, grid);
    session.selection.select(add_copies(session, std::move(items)));
}

void duplicate_selected(Session& session) {
    std::vector<Record> items = selected_items(session);
    const Point centre = centre_of_items(items, session.simulation().grid());
    for (Record& item : items) item = beside_original(session, item, centre);
    session.selection.select(add_copies(session, std::move(items)));
}

void repeat_selected(Session& session, const Repetition& repetition) {
    const Grid& grid = session.simulation().grid();
    std::vector<Record> originals = selected_items(session), copies;
    if (originals.size() * repetition.columns * repetition.rows > most_items)
        throw InputError(fmt::format("that would be more than {} objects", most_items));
    for (int place = 1; place < repetition.columns * repetition.rows; ++place) {
        const int row = place / repetition.columns, column = place % repetition.columns;
        const Point shift{(column + (repetition.staggers && row % 2 == 1 ? 0.5 : 0)) * repetition.step.x,
                          row * repetition.step.z};
        for (const Record& item : originals) {
            if (Record copy = tool_facet(session.scene()).moved(item, {shift}, grid); lies_inside(copy, grid))
                copies.push_back(std::move(copy));
        }
    }
    if (const std::size_t missing = originals.size() * (repetition.columns * repetition.rows - 1) - copies.size();
        missing > 0)
        session.messages.tell(fmt::format("Copies that would lie outside the model are left out: {} of {}", missing,
                                          missing + copies.size()),
                              false);
    std::ranges::move(add_copies(session, std::move(copies)), std::back_inserter(originals));
    session.selection.select(originals);
}

}  // namespace wt
