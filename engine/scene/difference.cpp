#include "engine/scene/difference.hpp"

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

void compare(const Record& before, const Record& after, Effect dearest, Edits& edits) {
    if (before == after) return;
    for (const ParamInfo& param : after.section().params) {
        if (param.effect > dearest) continue;
        if (!after.gives(param)) {
            if (before.gives(param)) edits.emplace_back(set_value(after, param, std::nullopt));
        } else if (!before.gives(param) || *before.value(param) != *after.value(param)) {
            edits.emplace_back(set_or_append(before, after, param));
        }
    }
}

// Whether each of these old positions is among the most that are still in order, and so need not move.
std::vector<bool> longest_rise(const std::vector<std::size_t>& positions) {
    std::vector<std::size_t> ends, lengths;  // the lowest end of a rise of each length
    for (const std::size_t position : positions) {
        const std::size_t length = std::ranges::lower_bound(ends, position) - ends.begin();
        if (length == ends.size()) {
            ends.push_back(position);
        } else {
            ends[length] = position;
        }
        lengths.push_back(length + 1);
    }
    std::vector<bool> rises(positions.size());
    for (std::size_t i = positions.size(), wanted = ends.size(); i > 0; --i) {
        rises[i - 1] = lengths[i - 1] == wanted;
        if (rises[i - 1]) --wanted;
    }
    return rises;
}

void compare_lists(std::span<const Record> before, std::span<const Record> after, Effect dearest, Edits& edits) {
    if (std::ranges::equal(before, after)) return;
    std::map<std::string, std::size_t> left;
    for (std::size_t i = 0; i < before.size(); ++i) left[before[i][key::name]] = i;
    std::vector<std::size_t> kept, old_positions;
    for (std::size_t i = 0; i < after.size(); ++i) {
        const auto old = left.extract(after[i][key::name]);
        if (old.empty()) continue;
        kept.push_back(i);
        old_positions.push_back(old.mapped());
        compare(before[old.mapped()], after[i], dearest, edits);
    }
    const std::vector<bool> stays = longest_rise(old_positions);
    const auto name_at = [&](std::size_t i) { return i < after.size() ? after[i][key::name] : ""; };
    // New items go ahead of the next that stays. Then the rest move, the last first, so that each finds its successor.
    for (std::size_t i = 0, next = 0, staying = 0; i < after.size(); ++i) {
        while (staying < kept.size() && (kept[staying] < i || !stays[staying])) ++staying;
        if (next < kept.size() && kept[next] == i) {
            ++next;
        } else {
            edits.push_back(Add{after[i], name_at(staying < kept.size() ? kept[staying] : after.size())});
        }
    }
    for (std::size_t k = kept.size(); k > 0; --k) {
        if (!stays[k - 1]) edits.emplace_back(Move{address_of(after[kept[k - 1]]), name_at(kept[k - 1] + 1)});
    }
    for (const auto& [name, position] : left) edits.emplace_back(Remove{address_of(before[position])});
}

std::pair<std::size_t, std::string> rank_of(const Edit& edit) {
    if (const Add* add = std::get_if<Add>(&edit)) return {edit.index(), add->item.section().name};
    const Set* set = std::get_if<Set>(&edit);
    return {edit.index(), set != nullptr ? set->address.path() : ""};
}

}  // namespace

bool is_view_edit(const Edit& edit) {
    const Set* set = std::get_if<Set>(&edit);
    return set != nullptr && !set->address.section->is_list && set->address.param->effect == Effect::redraw;
}

Edits view_edits_among(Edits edits) {
    std::erase_if(edits, [&](const Edit& edit) { return !is_view_edit(edit); });
    return edits;
}

Edits without_view_edits(Edits edits) {
    std::erase_if(edits, [&](const Edit& edit) { return is_view_edit(edit); });
    return edits;
}

Edits edits_between(const Scene& before, const Scene& after, Effect dearest) {
    Edits edits;
    for (const Section& section : after.schema().sections()) {
        if (section.is_direction && dearest < Effect::restart) continue;
        section.is_list ? compare_lists(before.records(section.name), after.records(section.name), dearest, edits)
                        : compare(before.table(section.name), after.table(section.name), dearest, edits);
    }
    put_in_order(edits);
    return edits;
}

void put_in_order(Edits& edits) { std::ranges::stable_sort(edits, {}, rank_of); }

void add_unless_set(Edits& edits, const Edits& others, const std::function<bool(const Set&)>& is_wanted) {
    std::set<Address> known;
    for (const Edit& edit : edits) {
        if (const Set* set = std::get_if<Set>(&edit)) known.insert(set->address);
    }
    for (const Edit& edit : others) {
        const Set* set = std::get_if<Set>(&edit);
        if (set != nullptr && is_wanted(*set) && known.insert(set->address).second) edits.push_back(edit);
    }
}

}  // namespace wt
