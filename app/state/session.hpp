// A scene that is open, with or without a window: all that the wave view and the plots need.
#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "app/state/document.hpp"
#include "app/state/messages.hpp"
#include "app/state/runs.hpp"
#include "app/state/selection.hpp"

namespace wt {

// What a tool, a plot or a physics keeps between frames, by its type. Each is made when it is first asked for.
class Locals {
public:
    template <class T>
    T& get() {
        std::shared_ptr<void>& held = held_[typeid(T)];
        if (!held) held = std::make_shared<T>();
        return *static_cast<T*>(held.get());
    }

private:
    std::map<std::type_index, std::shared_ptr<void>> held_;
};

struct Session {
    Session(const Scene& first, Backend backend, std::optional<HistoryBudget> budget, std::optional<FitGoal> goal = {})
        : document(first, backend, budget, messages, goal) {
        document.on_start = [this] {
            runs.clear();
            selection.clear();
            scene_locals = {};
        };
    }
    // The parts refer to each other.
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Scene& scene() const { return document.scene(); }
    const Simulation& simulation() const { return document.simulation(); }
    const Scales& scales() const { return document.scales(); }
    const Record* selected() const { return selection.primary(scene()); }

    // Gives the item a name, and selects it.
    Address add(Record item, std::string_view stem, const std::string& before = {}) {
        item.set(key::name, unused_name(scene(), item.section().name, stem));
        document.edit({Add{item, before}});
        selection.select(item);
        return address_of(item);
    }
    void commit() {
        document.commit();
        runs.follow_edits();
    }

    Messages messages;
    Document document;
    Runs runs{document, messages};
    Selection selection;
    Locals locals, scene_locals;  // the second are dropped with the scene
};

}  // namespace wt
