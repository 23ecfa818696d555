#include "engine/scene/record_list.hpp"

#include <cctype>

#include "engine/scene/keys.hpp"

namespace wt {
namespace {

std::size_t hash_in_any_case(std::string_view name) {
    std::string lowered(name);
    for (char& letter : lowered) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return std::hash<std::string>()(lowered);
}

// Null if it has none.
const std::string* given_name(const Record& record) { return std::get_if<std::string>(record.value(key::name)); }

}  // namespace

RecordList::RecordList(const RecordList& other) : records_(other.records_) {
    const std::scoped_lock lock(other.mutex_);
    index_ = other.index_;
}

std::vector<Record>& RecordList::records_to_edit() {
    index_.reset();
    searches_ = 0;
    return records_;
}

std::shared_ptr<const RecordList::Index> RecordList::index() const {
    constexpr std::size_t short_list = 16;
    constexpr int most_searches = 8;
    if (records_.size() <= short_list) return nullptr;
    const std::scoped_lock lock(mutex_);
    if (index_ || ++searches_ <= most_searches) return index_;
    auto made = std::make_shared<Index>();
    for (std::size_t i = 0; i < records_.size(); ++i) {
        if (const std::string* name = given_name(records_[i])) made->emplace_back(hash_in_any_case(*name), i);
    }
    std::ranges::sort(*made);
    return index_ = made;
}

const Record* RecordList::find(std::string_view name, Case match) const {
    const auto matches = [&](const Record& record) {
        const std::string* own = given_name(record);
        return own != nullptr && (match == Case::exact ? *own == name : is_same_in_any_case(*own, name));
    };
    const std::shared_ptr<const Index> sorted = index();
    if (!sorted) {
        const auto found = std::ranges::find_if(records_, matches);
        return found == records_.end() ? nullptr : &*found;
    }
    const std::size_t hash = hash_in_any_case(name);
    for (auto entry = std::ranges::lower_bound(*sorted, hash, {}, &Index::value_type::first);
         entry != sorted->end() && entry->first == hash; ++entry) {
        if (matches(records_[entry->second])) return &records_[entry->second];
    }
    return nullptr;
}

}  // namespace wt
