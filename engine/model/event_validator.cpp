#include "engine/model/event_validator.hpp"

#include <charconv>
#include <set>

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::size_t small_weight = 100;

// Roughly, how many things an item lays out.
std::size_t weight_of(const Record& item) {
    if (item.has(key::shape::points)) return 1 + item[key::shape::points].size() / 4;
    return item.section().name == "receiver" && key::place::is_line(item) ? 1 + item[key::receiver::count] / 20 : 1;
}

// What was painted long ago has no bearing on what is appended now, and some of its corners will do for a polygon.
void abridge(Record& shape) {
    constexpr std::ptrdiff_t tip = 4, most_corners = 64;
    if (!shape.has(key::shape::points)) return;
    const Points points = shape[key::shape::points];
    const bool is_stroke = shape[key::shape::kind] == ShapeKind::stroke;
    if (std::ssize(points) <= (is_stroke ? tip : most_corners)) return;
    const std::ptrdiff_t stride = is_stroke ? 1 : 2 * std::ssize(points) / most_corners;
    Points kept;
    for (std::ptrdiff_t i = is_stroke ? std::ssize(points) - tip : 0; i < std::ssize(points); i += stride)
        kept.push_back(points[i]);
    shape.set(key::shape::points, kept, shape.origin(key::shape::points));
}

// With those that a flaw has by default, and any that the edits name.
std::set<std::string> materials_named(const Scene& scene, const Edits& edits) {
    std::set<std::string> names;
    const auto note = [&](const Record& record) {
        if (record.has(key::medium::material)) names.insert(record[key::medium::material]);
    };
    for (const Record& built_in : built_in_materials()) names.insert(built_in[key::name]);
    for (const Section& section : scene.schema().sections()) std::ranges::for_each(scene.records(section.name), note);
    for (const Edit& edit : edits) {
        if (const Add* add = std::get_if<Add>(&edit)) note(add->item);
        const Set* set = std::get_if<Set>(&edit);
        if (set != nullptr && set->value && std::holds_alternative<std::string>(*set->value))
            names.insert(std::get<std::string>(*set->value));
    }
    return names;
}

}  // namespace

void EventValidator::List::insert(const std::string& name, const std::string& before) {
    const auto next = items.find(before);
    order.insert(next == items.end() ? order.end() : std::ranges::find(order, &next->first),
                 &items.try_emplace(name).first->first);
}

void EventValidator::List::erase(const std::string& name) {
    const auto item = items.find(name);
    if (item == items.end()) return;
    order.erase(std::ranges::find(order, &item->first));
    items.erase(item);
}

EventValidator::EventValidator(Scene scene) : scene_(std::move(scene)) { scene_.events = {}; }

void EventValidator::take_apart(std::string_view section) {
    List& list = lists_[std::string(section)];
    for (Record item : scene_.records(section)) {
        abridge(item);
        list.insert(item[key::name], "");
        list.items.at(item[key::name]) = item;
    }
    scene_.replace_records(section, {});
}

void EventValidator::take_apart_if_large() {
    if (!lists_.contains("material") && scene_.records("material").size() > small_weight) take_apart("material");
    if (!is_whole()) return;
    std::size_t weight = 0;
    for (const Section& section : scene_.schema().sections()) {
        if (!section.is_placed()) continue;
        for (const Record& item : scene_.records(section.name)) weight += weight_of(item);
    }
    if (weight <= small_weight) return;
    for (const Section& section : scene_.schema().sections()) {
        if (section.is_placed()) take_apart(section.name);
    }
}

void EventValidator::name_item(const std::string& section, std::string& item) const {
    const auto list = lists_.find(section);
    std::size_t index = 0;
    const bool is_index = !item.empty() && std::from_chars(item.data(), item.data() + item.size(), index).ptr ==
                                               item.data() + item.size();
    if (list != lists_.end() && is_index && index < list->second.order.size()) item = *list->second.order[index];
}

Scene EventValidator::whole() const {
    Scene scene = scene_;
    for (const auto& [section, list] : lists_) {
        std::vector<Record> items;
        items.reserve(list.order.size());
        for (const std::string* name : list.order) items.push_back(list.items.at(*name).value());
        scene.replace_records(section, std::move(items));
    }
    return scene;
}

Scene EventValidator::before(Edits& edits) const {
    Scene part = scene_;
    if (lists_.empty()) return part;
    for (const auto& [section, list] : lists_) part.replace_records(section, {});
    std::set<const Record*> taken;
    const auto take = [&](Address address) {
        name_item(address.section->name, address.item);
        const Record* item = find(address.section->name, address.item);
        if (item != nullptr && taken.insert(item).second) part.records_to_edit(address.section->name).push_back(*item);
        return address;
    };
    const Physics& physics = scene_.physics();
    take({&physics.schema().section("source"), "0"});
    for (Edit& edit : edits) {
        const Address subject = take(subject_of(edit));
        if (Address* target = target_of(edit)) target->item = subject.item;
        if (std::string* before = successor_of(edit)) *before = take({subject.section, *before}).item;
    }
    if (!lists_.contains("material")) return part;
    for (const std::string& name : materials_named(part, edits)) take({&physics.schema().section("material"), name});
    return part;
}

const Record* EventValidator::find(const std::string& section, const std::string& name) const {
    const auto list = lists_.find(section);
    if (list == lists_.end()) return nullptr;
    const auto item = list->second.items.find(name);
    return item == list->second.items.end() ? nullptr : &item->second.value();
}

const Scene& EventValidator::play(Edits edits) {
    take_apart_if_large();
    const Scene part = before(edits);
    try {
        scene_ = complete_without_events(edited(part, edits));
    } catch (const InputError&) {
        if (lists_.empty()) throw;
        // Only the whole scene can tell whether they are really wrong, and say why.
        scene_ = complete_without_events(edited(whole(), edits));
    }
    note(edits);
    return scene_;
}

void EventValidator::note(const Edits& edits) {
    for (const Edit& edit : edits) {
        const Address subject = subject_of(edit);
        const auto list = lists_.find(subject.section->name);
        if (list == lists_.end()) continue;
        if (const Add* add = std::get_if<Add>(&edit)) list->second.insert(subject.item, add->before);
        if (const Move* move = std::get_if<Move>(&edit); move != nullptr && move->before != subject.item) {
            list->second.erase(subject.item);
            list->second.insert(subject.item, move->before);
        }
        if (std::holds_alternative<Remove>(edit)) list->second.erase(subject.item);
    }
    for (auto& [section, list] : lists_) {
        for (Record item : scene_.records(section)) {
            abridge(item);
            list.items.insert_or_assign(item[key::name], item);
        }
    }
}

}  // namespace wt
