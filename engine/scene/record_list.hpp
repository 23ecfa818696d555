// The records of one section of a scene, and the way to find one by its name.
#pragma once

#include <mutex>
#include <utility>

#include "engine/scene/record.hpp"

namespace wt {

// Any number of threads may search a list while none edits it.
class RecordList {
public:
    enum class Case : int { exact, any };

    explicit RecordList(std::vector<Record> records) : records_(std::move(records)) {}
    RecordList(const RecordList& other);
    RecordList& operator=(const RecordList&) = delete;
    ~RecordList() = default;

    std::span<const Record> records() const { return records_; }
    std::vector<Record>& records_to_edit();
    // It must keep its name.
    Record& record_to_edit(std::size_t index) { return records_[index]; }

    // The first of that name, or null.
    const Record* find(std::string_view name, Case match) const;

private:
    // The hash of each name in lower case, and the position of its record; sorted.
    using Index = std::vector<std::pair<std::size_t, std::size_t>>;

    // Null while a search from end to end is cheaper than making one.
    std::shared_ptr<const Index> index() const;

    std::vector<Record> records_;
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const Index> index_;
    mutable int searches_ = 0;
};

}  // namespace wt
