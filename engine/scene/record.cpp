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
    if (const auto entry = entries_.find(param.key); entry != entries_.end()) return &entry->second.value;
    const ParamInfo* own = section_->find(param.key);
    const std::optional<Value>& fallback = own != nullptr ? own->fallback : param.fallback;
    return fallback ? &*fallback : nullptr;
}

Record& Record::set(const ParamInfo& param, Value value, const Origin& origin) {
    const ParamInfo& own = section_->param(param.key, origin);
    own.check(value, origin);
    entries_.insert_or_assign(own.key, Entry{std::move(value), origin});
    return *this;
}

const Origin& Record::origin(const ParamInfo& param) const {
    const auto entry = entries_.find(param.key);
    return entry != entries_.end() ? entry->second.origin : origin_;
}

}  // namespace wt
