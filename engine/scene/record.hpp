// A table of a scene file, such as [grid] or one [[source]]: the values that were given, over a table of defaults.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/param.hpp"

namespace wt {

struct Section {
    std::string name;  // empty for the keys at the top of the file; "medium.vp" for a table within a table
    bool is_list = false;
    std::vector<ParamInfo> params;

    const ParamInfo* find(std::string_view key) const;
    // Throws an InputError that names the nearest key.
    const ParamInfo& param(std::string_view key, const Origin& origin) const;
};

class Record {
public:
    explicit Record(const Section& section, Origin origin = {}) : section_(&section), origin_(std::move(origin)) {}

    const Section& section() const { return *section_; }
    bool empty() const { return entries_.empty(); }
    bool has(const ParamInfo& param) const { return entries_.contains(param.key); }
    bool uses(const ParamInfo& param) const { return param.applies == nullptr || param.applies(*this); }

    // The given value or else the default, which the section of each physics may choose for itself. Null if neither.
    const Value* value(const ParamInfo& param) const;

    template <class T>
    T operator[](const Param<T>& param) const {
        const Value* found = value(param);
        if (found == nullptr) throw std::logic_error(std::string(param.key) + " has no value");
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(std::ranges::find(param.choices, std::get<std::string>(*found)) -
                                  param.choices.begin());
        } else if constexpr (std::is_same_v<T, int>) {
            return static_cast<int>(std::get<double>(*found));
        } else {
            return std::get<T>(*found);
        }
    }

    template <class T>
    T value_or(const Param<T>& param, const T& otherwise) const {
        return value(param) != nullptr ? (*this)[param] : otherwise;
    }

    // Throws an InputError, and changes nothing, if the value is not legal.
    Record& set(const ParamInfo& param, Value value, const Origin& origin = {});
    void unset(const ParamInfo& param) { entries_.erase(param.key); }

    // What the file that a key names holds, for code that has the record but not its scene. complete() gives it.
    void hold(const ParamInfo& param, std::shared_ptr<const void> content) {
        entries_.at(param.key).content = std::move(content);
    }
    template <class T>
    std::shared_ptr<const T> content(const ParamInfo& param) const {
        const auto entry = entries_.find(param.key);
        return entry == entries_.end() ? nullptr : std::static_pointer_cast<const T>(entry->second.content);
    }

    const Origin& origin() const { return origin_; }
    const Origin& origin(const ParamInfo& param) const;

    // Compares the given values, not where they came from.
    bool operator==(const Record& other) const { return section_ == other.section_ && entries_ == other.entries_; }

private:
    struct Entry {
        Value value;
        Origin origin;
        std::shared_ptr<const void> content;
        bool operator==(const Entry& other) const { return value == other.value; }
    };

    const Section* section_;
    Origin origin_;
    std::map<std::string_view, Entry> entries_;
};

}  // namespace wt
