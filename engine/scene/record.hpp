// A table of a scene file, such as [grid] or one [[source]]: the values that were given, over a table of defaults.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/contents.hpp"
#include "engine/scene/param.hpp"

namespace wt {

struct Section {
    std::string name;  // empty for the keys at the top of the file; "medium.vp" for a table within a table
    bool is_list = false;
    std::vector<ParamInfo> params;
    bool is_painted = false;    // its items paint the medium, and are named after their kind
    bool is_direction = false;  // it says how the run is filmed, and is no part of the run

    // Whether its items have places of their own, and no other item speaks of them.
    bool is_placed() const { return is_painted || name == "source" || name == "receiver" || name == "label"; }

    const ParamInfo* find(std::string_view key) const;
    // Throws an InputError that names the nearest key.
    const ParamInfo& param(std::string_view key, const Origin& origin) const;
};

// Copies share their values until one of them is changed.
class Record {
public:
    explicit Record(const Section& section, Origin origin = {})
        : section_(&section), body_(std::make_shared<Body>(Body{std::move(origin)})) {}

    const Section& section() const { return *section_; }
    bool empty() const { return body_->slots.empty(); }
    bool has(const ParamInfo& param) const { return find(param) != nullptr; }
    // It has the value from its author, and not by derive().
    bool gives(const ParamInfo& param) const { return has(param) && !find(param)->is_derived; }
    bool is_auto(const ParamInfo& param) const {
        return has(param) && std::holds_alternative<std::string>(*value(param));
    }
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
    // The same, with more points for a list of them.
    void append(const ParamInfo& param, const Value& points, const Origin& origin);
    void unset(const ParamInfo& param);
    void set_or_unset(const ParamInfo& param, const std::optional<Value>& value);
    // Gives it the other's value, or none if that has none.
    void copy(const ParamInfo& param, const Record& other);
    // For complete(): a value that follows from other keys, or none if they give none. It reads like any other, but is
    // never saved, and never replaces one that is given.
    void derive(const ParamInfo& param, const std::optional<Value>& value, const Origin& origin = {});

    // What the file that a key names holds, for code that has the record but not its scene. complete() gives it.
    template <class T>
    void hold(const ParamInfo& param, const std::shared_ptr<const T>& held) {
        if (content<T>(param) != held) entry_to_edit(param.key).content = Content(held);
    }
    template <class T>
    std::shared_ptr<const T> content(const ParamInfo& param) const {
        const Entry* entry = find(param);
        return entry == nullptr ? nullptr : entry->content.template as<T>();
    }

    const Origin& origin() const { return body_->origin; }
    const Origin& origin(const ParamInfo& param) const;

    // Compares the given values, not where they came from.
    bool operator==(const Record& other) const {
        return is_copy_of(other) || (section_ == other.section_ && body_->slots == other.body_->slots);
    }
    // Whether neither has been changed since one was copied from the other.
    bool is_copy_of(const Record& other) const { return body_ == other.body_; }

private:
    struct Entry {
        Value value;
        Origin origin;
        Content content;
        bool is_derived = false;

        bool operator==(const Entry& other) const { return value == other.value && is_derived == other.is_derived; }
    };

    // A ramp changes one value of a record in every step, so a changed copy goes on sharing the others.
    struct Slot {
        std::string_view key;
        std::shared_ptr<Entry> entry;

        bool operator==(const Slot& other) const { return key == other.key && *entry == *other.entry; }
    };

    struct Body {
        Origin origin;
        std::vector<Slot> slots;  // in the order of their keys
    };

    const Entry* find(const ParamInfo& param) const;
    std::vector<Slot>& slots_to_edit();
    Entry& entry_to_edit(std::string_view key);

    const Section* section_;
    std::shared_ptr<Body> body_;
};

// How many records at the start of a list, and how many at its end, an edit has left alone.
struct Untouched {
    std::size_t head = 0, tail = 0;

    template <class T>
    std::span<T> rest_of(std::span<T> list) const {
        return list.subspan(head, list.size() - head - tail);
    }
};
Untouched untouched_between(std::span<const Record> before, std::span<const Record> after);

}  // namespace wt
