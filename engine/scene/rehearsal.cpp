#include "engine/scene/rehearsal.hpp"

#include <fmt/format.h>

#include <charconv>

#include "engine/physics/physics.hpp"
#include "engine/scene/complete.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::array<const char*, 4> long_lists{"shape", "flaw", "source", "receiver"};
constexpr std::size_t small_weight = 100;

// Roughly, how many things an item lays out.
std::size_t weight_of(const Record& item) {
    if (item.has(key::shape::points)) return 1 + item[key::shape::points].size() / 4;
    return item.section().name == "receiver" && key::place::is_line(item) ? 1 + item[key::receiver::count] / 20 : 1;
}

// What was painted long ago has no bearing on what is appended now.
void keep_tip(Record& shape) {
    constexpr std::ptrdiff_t tip = 4;
    const Points points = shape.value_or(key::shape::points, {});
    if (std::ssize(points) > tip && shape[key::shape::kind] == ShapeKind::stroke)
        shape.set(key::shape::points, Points(points.end() - tip, points.end()), shape.origin(key::shape::points));
}

}  // namespace

Rehearsal::Rehearsal(Scene scene) : scene_(std::move(scene)) { scene_.events = {}; }

void Rehearsal::take_apart_if_large() {
    std::size_t weight = 0;
    for (const char* section : long_lists) {
        for (const Record& item : scene_.records(section)) weight += weight_of(item);
    }
    if (weight <= small_weight) return;
    for (const Section& section : scene_.physics().sections()) {
        if (std::ranges::count(long_lists, section.name) == 0) continue;
        List& list = lists_[section.name];
        for (Record& item : std::exchange(scene_.records_to_edit(section.name), {})) {
            keep_tip(item);
            list.items.emplace(list.order.emplace_back(item[key::name]), item);
        }
    }
}

void Rehearsal::name_item(const std::string& section, std::string& item) const {
    const auto list = lists_.find(section);
    std::size_t index = 0;
    const bool is_index = !item.empty() && std::from_chars(item.data(), item.data() + item.size(), index).ptr ==
                                               item.data() + item.size();
    if (list != lists_.end() && is_index && index < list->second.order.size()) item = list->second.order[index];
}

Scene Rehearsal::part_with(
    const std::function<std::vector<std::string>(const std::string&, const List&)>& names) const {
    Scene part = scene_;
    for (const auto& [section, list] : lists_) {
        std::vector<Record>& items = part.records_to_edit(section);
        items.clear();
        for (const std::string& name : names(section, list)) items.push_back(list.items.at(name));
    }
    return part;
}

Scene Rehearsal::before(Edits& edits) const {
    if (is_whole()) return scene_;
    std::vector<Address> named;
    const auto take = [&](Address address) {
        name_item(address.section->name, address.item);
        return named.emplace_back(address);
    };
    for (Edit& edit : edits) {
        if (Set* set = std::get_if<Set>(&edit)) {
            set->path = take(address_of_value(scene_.physics(), set->path, set->origin)).path();
        } else if (Remove* remove = std::get_if<Remove>(&edit)) {
            remove->path = take(address_of_item(scene_.physics(), remove->path, remove->origin)).path();
        } else {
            Add& add = std::get<Add>(edit);
            take({&add.item.section(), add.item.value_or(key::name, {})});
            add.before = take({&add.item.section(), add.before}).item;
        }
    }
    return part_with([&](const std::string& section, const List& list) {
        std::vector<std::string> names;
        if (section == "source" && !list.order.empty()) names.push_back(list.order.front());
        for (const Address& address : named) {
            if (address.section->name == section && list.items.contains(address.item) &&
                std::ranges::count(names, address.item) == 0)
                names.push_back(address.item);
        }
        return names;
    });
}

const Scene& Rehearsal::play(Edits edits) {
    if (is_whole()) take_apart_if_large();
    if (is_whole()) return scene_ = complete_without_events(edited(std::move(scene_), edits));
    const Scene part = before(edits);
    try {
        scene_ = complete_without_events(edited(part, edits));
    } catch (const InputError&) {
        // Only the whole scene can tell whether they are really wrong, and say why.
        scene_ = complete_without_events(
            edited(part_with([](const std::string&, const List& list) { return list.order; }), edits));
    }
    note(edits);
    return scene_;
}

void Rehearsal::note(const Edits& edits) {
    for (const Edit& edit : edits) {
        if (const Add* add = std::get_if<Add>(&edit); add != nullptr && lists_.contains(add->item.section().name)) {
            std::vector<std::string>& order = lists_.at(add->item.section().name).order;
            order.insert(add->before.empty() ? order.end() : std::ranges::find(order, add->before),
                         add->item[key::name]);
            check_count(add->item, order.size());
        } else if (const Remove* remove = std::get_if<Remove>(&edit)) {
            const Address address = address_of_item(scene_.physics(), remove->path);
            const auto list = lists_.find(address.section->name);
            if (list != lists_.end())
                std::erase(list->second.order, address.item), list->second.items.erase(address.item);
        }
    }
    for (auto& [section, list] : lists_) {
        for (Record item : scene_.records(section)) {
            keep_tip(item);
            list.items.insert_or_assign(item[key::name], item);
        }
    }
}

}  // namespace wt
