#include "engine/scene/record.hpp"

namespace wt {

const ParamInfo* Section::find(std::string_view key) const {
    const auto found = std::ranges::find(params, key, &ParamInfo::key);
    return found == params.end() ? nullptr : &*found;
}

const ParamInfo& Section::param(std::string_view key, const Origin& origin) const {
    if (const ParamInfo* found = find(key)) return *found;
    std::vector<std::string_view> keys(params.size());
    std::ranges::transform(params, keys.begin(), &ParamInfo::key);
    throw InputError(origin, unknown("key", key, keys));
}

const Value* Record::value(const ParamInfo& param) const {
    if (const Entry* entry = find(param)) return &entry->value;
    const ParamInfo* own = section_->find(param.key);
    const std::optional<Value>& fallback = own != nullptr ? own->fallback : param.fallback;
    return fallback ? &*fallback : nullptr;
}

Record& Record::set(const ParamInfo& param, Value value, const Origin& origin) {
    const ParamInfo& own = section_->param(param.key, origin);
    own.check(value, origin);
    Entry entry{std::move(value), origin};
    if (!has(own)) {
        std::vector<Slot>& slots = slots_to_edit();
        slots.insert(std::ranges::lower_bound(slots, own.key, {}, &Slot::key), {own.key, std::make_shared<Entry>()});
    }
    entry_to_edit(own.key) = std::move(entry);
    return *this;
}

void Record::append(const ParamInfo& param, const Value& points, const Origin& origin) {
    if (!has(param)) return void(set(param, points, origin));
    param.check(points, origin);
    const auto& more = std::get<Points>(points);
    param.check_length(std::get<Points>(*value(param)).size() + more.size(), origin);
    Entry& entry = entry_to_edit(param.key);
    auto& own = std::get<Points>(entry.value);
    own.insert(own.end(), more.begin(), more.end());
    entry.origin = origin;
}

void Record::unset(const ParamInfo& param) {
    if (has(param)) std::erase_if(slots_to_edit(), [&](const Slot& slot) { return slot.key == param.key; });
}

void Record::set_or_unset(const ParamInfo& param, const std::optional<Value>& value) {
    if (!value) return unset(param);
    set(param, *value);
}

void Record::copy(const ParamInfo& param, const Record& other) {
    set_or_unset(param, other.has(param) ? std::optional(*other.value(param)) : std::nullopt);
}

void Record::derive(const ParamInfo& param, const std::optional<Value>& value, const Origin& origin) {
    if (gives(param)) return;
    if (!value) return unset(param);
    if (has(param) && *this->value(param) == *value) return;  // so that it stays a copy of what it was
    set(param, *value, origin);
    entry_to_edit(param.key).is_derived = true;
}

const Origin& Record::origin(const ParamInfo& param) const {
    const Entry* entry = find(param);
    return entry != nullptr ? entry->origin : body_->origin;
}

const Record::Entry* Record::find(const ParamInfo& param) const {
    const auto slot = std::ranges::find(body_->slots, param.key, &Slot::key);
    return slot != body_->slots.end() ? slot->entry.get() : nullptr;
}

std::vector<Record::Slot>& Record::slots_to_edit() {
    if (body_.use_count() > 1) body_ = std::make_shared<Body>(*body_);
    return body_->slots;
}

Record::Entry& Record::entry_to_edit(std::string_view key) {
    std::vector<Slot>& slots = slots_to_edit();
    const auto slot = std::ranges::find(slots, key, &Slot::key);
    if (slot == slots.end()) throw std::logic_error(std::string(key) + " has no value");
    if (slot->entry.use_count() > 1) slot->entry = std::make_shared<Entry>(*slot->entry);
    return *slot->entry;
}

Untouched untouched_between(std::span<const Record> before, std::span<const Record> after) {
    const std::size_t most = std::min(before.size(), after.size());
    if (before.data() == after.data()) return {most, 0};
    std::size_t head = 0, tail = 0;
    while (head < most && before[head].is_copy_of(after[head])) ++head;
    while (head + tail < most && before[before.size() - 1 - tail].is_copy_of(after[after.size() - 1 - tail])) ++tail;
    return {head, tail};
}

}  // namespace wt
