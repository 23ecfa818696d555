#include "engine/scene/list_editor.hpp"

#include <list>

namespace wt {

std::optional<std::size_t> ListEditor::find(const std::string& name) const {
    const auto holds = [&](std::size_t position) {
        return !removed_.contains(position) && scene_.records(section_)[position].value_or(key::name, {}) == name;
    };
    if (const Record* old = start_.find(section_, name)) {
        if (const std::size_t position = old - start_.records(section_).data(); holds(position)) return position;
    }
    for (auto [entry, last] = new_names_.equal_range(name); entry != last; ++entry) {
        if (holds(entry->second)) return entry->second;
    }
    return std::nullopt;
}

void ListEditor::add(const Record& item, std::optional<std::size_t> before) {
    const std::size_t position = scene_.records(section_).size();
    scene_.records_to_edit(section_).push_back(item);
    note_name(position);
    if (before) ahead_of_[position] = *before;
}

void ListEditor::note_name(std::size_t position) {
    const Record& item = scene_.records(section_)[position];
    if (item.has(key::name)) new_names_.emplace(item[key::name], position);
}

void ListEditor::finish() {
    if (removed_.empty() && ahead_of_.empty()) return;
    const std::span<const Record> items = scene_.records(section_);
    std::list<std::size_t> order;
    std::vector<std::list<std::size_t>::iterator> links;
    links.reserve(items.size());
    for (std::size_t position = 0; position < items.size(); ++position) {
        const auto next = ahead_of_.find(position);
        links.push_back(order.insert(next == ahead_of_.end() ? order.end() : links[next->second], position));
    }
    for (const std::size_t position : removed_) order.erase(links[position]);
    std::vector<Record> kept;
    kept.reserve(order.size());
    for (const std::size_t position : order) kept.push_back(items[position]);
    scene_.replace_records(section_, std::move(kept));
    start_ = scene_;
    new_names_.clear();
    ahead_of_.clear();
    removed_.clear();
}

}  // namespace wt
