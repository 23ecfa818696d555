// The items of a scene that the user has picked.
#pragma once

#include <map>
#include <vector>

#include "engine/scene/edit.hpp"

namespace wt {

// It holds names, so an item stays selected through edits. One that is removed is passed over until undo restores it.
class Selection {
public:
    // In place of all others.
    void select(const Record& item) { select(std::span(&item, 1)); }
    void select(std::span<const Record> items) {
        clear();
        for (const Record& item : items) add(item);
    }
    // It becomes the primary one.
    void add(const Record& item) { add(address_of(item)); }
    void remove(const Record& item) { remove(address_of(item)); }
    void clear() { *this = {}; }

    bool contains(std::string_view section, std::string_view name) const {
        return turns_.contains(Name(section, name));
    }
    bool contains(const Record& item) const { return contains(item.section().name, item[key::name]); }
    void toggle(const Record& item) { contains(item) ? remove(item) : add(item); }
    // Keeps an item selected under a new name.
    void rename(const Record& item, const std::string& name) { add(Address{&item.section(), name}); }

    // Those that the scene has, in the order in which they were picked.
    std::vector<const Record*> items(const Scene& scene) const {
        std::vector<const Record*> found;
        for (const auto& [turn, address] : items_) {
            if (const Record* item = find_record(scene, address)) found.push_back(item);
        }
        return found;
    }
    // The last of those, or null.
    const Record* primary(const Scene& scene) const {
        const std::vector<const Record*> found = items(scene);
        return found.empty() ? nullptr : found.back();
    }

private:
    using Name = std::pair<std::string, std::string>;  // of the section and the item

    void add(const Address& address) {
        remove(address);
        turns_[{address.section->name, address.item}] = next_turn_;
        items_[next_turn_++] = address;
    }
    void remove(const Address& address) {
        if (const auto own = turns_.extract({address.section->name, address.item})) items_.erase(own.mapped());
    }

    std::map<int, Address> items_;  // by the turn at which each was picked
    std::map<Name, int> turns_;
    int next_turn_ = 0;
};

}  // namespace wt
