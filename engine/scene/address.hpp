// Where something is in a scene, and the edits that are made there.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "engine/scene/schema.hpp"

namespace wt {

// A table, an item of a list, or a value of either.
struct Address {
    const Section* section = nullptr;
    std::string item;                  // a name or an index; empty outside a list
    const ParamInfo* param = nullptr;  // the section's own; null for the whole record

    Address record() const { return {section, item}; }
    bool has_key(const ParamInfo& shared) const { return param != nullptr && param->key == shared.key; }
    // As a file or --set spells it: "duration", "medium.epsilon", "source.0.frequency" or "source.shot".
    std::string path() const;

    bool operator==(const Address&) const = default;
    // The values of a record come straight after the record itself.
    bool operator<(const Address& other) const {
        return std::tie(section, item, param) < std::tie(other.section, other.item, other.param);
    }
};

// An item must have its name.
Address address_of(const Record& record);
Address address_of(const Record& record, const ParamInfo& param);
Address address_of(const Section& table, const ParamInfo& param);

// From paths. These throw an InputError that names the nearest valid word.
Address address_of_value(const Schema& schema, std::string_view path, const Origin& origin = {});
Address address_of_item(const Schema& schema, std::string_view path, const Origin& origin = {});
inline bool is_index(std::string_view item) { return item.find_first_not_of("0123456789") == std::string_view::npos; }

struct Set {
    Address address;
    std::optional<Value> value;  // nothing restores the default
    Origin origin;
    bool appends = false;  // the value is more points for a list of them
    bool operator==(const Set& other) const {
        return address == other.address && value == other.value && appends == other.appends;
    }
};
struct Add {
    Record item;
    std::string before;  // the item that it goes ahead of; without one it goes last
    bool operator==(const Add&) const = default;
};
// To another place in its list. Later shapes paint over earlier ones.
struct Move {
    Address address;
    std::string before;  // as in Add
    Origin origin;
    bool operator==(const Move& other) const { return address == other.address && before == other.before; }
};
struct Remove {
    Address address;
    Origin origin;
    bool operator==(const Remove& other) const { return address == other.address; }
};
// In the order in which an event makes them.
using Edit = std::variant<Add, Set, Move, Remove>;
using Edits = std::vector<Edit>;

inline Set set_value(const Record& record, const ParamInfo& param, std::optional<Value> value) {
    return {address_of(record, param), std::move(value)};
}

inline bool adds_source(const Edit& edit) {
    return std::holds_alternative<Add>(edit) && std::get<Add>(edit).item.section().name == "source";
}

// The table or item that an edit is about.
Address subject_of(const Edit& edit);
const Origin& origin_of(const Edit& edit);
// For changing how an edit refers to its item, or to the one that it goes before. Null if it has no such reference.
Address* target_of(Edit& edit);
std::string* successor_of(Edit& edit);

}  // namespace wt
