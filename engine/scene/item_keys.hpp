// The keys of labels, and those that every item with a place has.
#pragma once

#include "engine/scene/keys.hpp"

namespace wt {

enum class LabelKind : int { text, arrow, ruler, protractor };

namespace key {

namespace item {
extern const Param<bool> off, locked;
}  // namespace item

namespace label {
extern const Param<LabelKind> kind;
extern const Param<std::string> text;
Section section();
}  // namespace label

}  // namespace key

inline bool is_off(const Record& item) { return item.has(key::item::off) && item[key::item::off]; }
inline bool is_locked(const Record& item) { return item.has(key::item::locked) && item[key::item::locked]; }
inline bool is_label(const Record& item) { return item.section().name == "label"; }

inline bool is_measure(const Record& item) { return is_label(item) && item[key::label::kind] >= LabelKind::ruler; }

// "lens", "arrow", "source"
std::string kind_of_item(const Record& item);

// The keys of its places, in the order in which a line runs through them.
std::vector<const Param<Point>*> place_keys_of(const Record& item);

}  // namespace wt
