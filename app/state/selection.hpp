// The items of a scene that the user has picked.
#pragma once

#include <vector>

#include "engine/scene/edit.hpp"

namespace wt {

// It holds names, so an item stays selected through edits. One that is removed is passed over until undo restores it.
class Selection {
public:
    // In place of all others.
    void select(const Record& item) { items_ = {address_of(item)}; }
    void select(std::span<const Record> items) {
        items_.clear();
        for (const Record& item : items) items_.push_back(address_of(item));
    }
    // It becomes the primary one.
    void add(const Record& item) {
        remove(item);
        items_.push_back(address_of(item));
    }
    void remove(const Record& item) { std::erase(items_, address_of(item)); }
    void clear() { items_.clear(); }

    bool contains(std::string_view section, std::string_view name) const {
        return std::ranges::any_of(
            items_, [&](const Address& own) { return own.section->name == section && own.item == name; });
    }
    bool contains(const Record& item) const { return contains(item.section().name, item[key::name]); }
    void toggle(const Record& item) { contains(item) ? remove(item) : add(item); }
    // Keeps an item selected under a new name.
    void rename(const Record& item, const std::string& name) { items_.push_back({&item.section(), name}); }

    // Those that the scene has, in the order in which they were picked.
    std::vector<const Record*> items(const Scene& scene) const {
        std::vector<const Record*> found;
        for (const Address& address : items_) {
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
    std::vector<Address> items_;
};

}  // namespace wt
