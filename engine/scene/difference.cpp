#include "engine/scene/difference.hpp"

#include "engine/model/physics.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// A stroke grows by a point in each frame, and would be written out whole each time.
Set set_or_append(const Record& before, const Record& after, const ParamInfo& param) {
    Set set = set_value(after, param, *after.value(param));
    if (param.type != Type::points || !before.has(param)) return set;
    const auto &old = std::get<Points>(*before.value(param)), &points = std::get<Points>(*after.value(param));
    if (old.size() >= points.size() || !std::equal(old.begin(), old.end(), points.begin())) return set;
    set.value = Points(points.begin() + std::ssize(old), points.end());
    set.appends = true;
    return set;
}

void compare(const Record& before, const Record& after, Edits& edits) {
    if (before == after) return;
    for (const ParamInfo& param : after.section().params) {
        if (param.effect == Effect::restart) continue;
        if (!after.has(param)) {
            if (before.has(param)) edits.emplace_back(set_value(after, param, std::nullopt));
        } else if (!before.has(param) || *before.value(param) != *after.value(param)) {
            edits.emplace_back(set_or_append(before, after, param));
        }
    }
}

void compare_lists(std::span<const Record> before, std::span<const Record> after, Edits& edits) {
    if (std::ranges::equal(before, after)) return;
    std::map<std::string, const Record*> left;
    for (const Record& item : before) left[item[key::name]] = &item;
    std::vector<Add> added;
    for (const Record& item : after) {
        const auto old = left.extract(item[key::name]);
        if (old.empty()) {
            added.push_back({item});
            continue;
        }
        for (const Add& add : std::exchange(added, {})) edits.emplace_back(Add{add.item, old.key()});
        compare(*old.mapped(), item, edits);
    }
    edits.insert(edits.end(), added.begin(), added.end());
    for (const auto& [name, item] : left) edits.emplace_back(Remove{path_of(*item)});
}

std::pair<int, std::string_view> rank_of(const Edit& edit) {
    if (const Add* add = std::get_if<Add>(&edit)) return {0, add->item.section().name};
    if (const Set* set = std::get_if<Set>(&edit)) return {1, set->path};
    return {2, ""};
}

}  // namespace

bool is_view_edit(const Physics& physics, const Edit& edit) {
    const Set* set = std::get_if<Set>(&edit);
    if (set == nullptr) return false;
    const Address address = address_of_value(physics, set->path, set->origin);
    return !address.section->is_list && address.param->effect == Effect::redraw;
}

Edits view_edits_among(const Physics& physics, Edits edits) {
    std::erase_if(edits, [&](const Edit& edit) { return !is_view_edit(physics, edit); });
    return edits;
}

Edits without_view_edits(const Physics& physics, Edits edits) {
    std::erase_if(edits, [&](const Edit& edit) { return is_view_edit(physics, edit); });
    return edits;
}

Edits edits_between(const Scene& before, const Scene& after) {
    Edits edits;
    for (const Section& section : after.physics().sections()) {
        section.is_list ? compare_lists(before.records(section.name), after.records(section.name), edits)
                        : compare(before.table(section.name), after.table(section.name), edits);
    }
    put_in_order(edits);
    return edits;
}

void put_in_order(Edits& edits) { std::ranges::stable_sort(edits, {}, rank_of); }

}  // namespace wt
