// A scene is a value: everything that a scene file says, and nothing about a run.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/address.hpp"
#include "engine/scene/fit.hpp"
#include "engine/scene/keys.hpp"

namespace wt {

class RecordList;

constexpr int scene_format = 2;

struct Event {
    Record timing;  // the keys of key::event, or of key::step
    Edits edits;

    double time() const { return timing[key::event::time]; }
    bool operator==(const Event&) const = default;
};

// Shared between the copies of a scene, since a performance has thousands and each of them copies the scene.
class Events {
public:
    Events(std::vector<Event> events = {}) : events_(std::make_shared<const std::vector<Event>>(std::move(events))) {}
    // Never moved from, so that it always has a list.
    Events(const Events&) = default;
    Events& operator=(const Events&) = default;
    ~Events() = default;

    const std::vector<Event>& list() const { return *events_; }
    auto begin() const { return events_->begin(); }
    auto end() const { return events_->end(); }
    std::size_t size() const { return events_->size(); }
    bool empty() const { return events_->empty(); }
    bool operator==(const Events& other) const { return events_ == other.events_ || list() == other.list(); }

private:
    std::shared_ptr<const std::vector<Event>> events_;
};

// Copies share each section until one of them edits it.
class Scene {
public:
    explicit Scene(const Schema& schema);

    const Schema& schema() const { return *schema_; }
    const Physics& physics() const { return schema_->physics(); }

    // The records of a section: always one for a table, any number for a list. Empty if the physics lacks it.
    std::span<const Record> records(std::string_view section) const;
    void replace_records(std::string_view section, std::vector<Record> records);
    void share_records(std::string_view section, const Scene& other) { lists_.at(section) = other.lists_.at(section); }
    // These are to be used at once: not after the scene has been copied, nor to rename or move an item after find().
    std::vector<Record>& records_to_edit(std::string_view section);
    // For any change but of its name. find() stays quick.
    Record& record_to_edit(std::string_view section, std::size_t index);

    const Record& table(std::string_view section) const { return records(section).front(); }
    const Record& top() const { return table(""); }
    const Record& grid() const { return table("grid"); }
    const Record& medium() const { return table("medium"); }
    const Record& view() const { return table("view"); }
    const Record& film() const { return table("film"); }
    const Record& survey() const;  // the defaults, in a physics without surveys
    std::span<const Record> shapes() const { return records("shape"); }
    std::span<const Record> sources() const { return records("source"); }
    std::span<const Record> receivers() const { return records("receiver"); }
    std::span<const Record> cues() const { return records("cue"); }

    // The item of a list with this name, or null.
    const Record* find(std::string_view section, std::string_view name) const;
    const Record* find_in_any_case(std::string_view section, std::string_view name) const;

    double duration() const { return top()[key::top::duration]; }

    bool operator==(const Scene& other) const;

    Events events;                 // in order of time
    Events steps;                  // of a lesson
    std::filesystem::path folder;  // that the paths in the scene are relative to
    ContentStore contents;         // of its files; complete() reads them
    GridFit fit;

private:
    RecordList& list_to_edit(std::string_view section);

    const Schema* schema_;
    std::map<std::string_view, std::shared_ptr<RecordList>> lists_;  // by section
};

// The dearest effect among the settings that differ.
Effect effect_between(const Scene& before, const Scene& after);

}  // namespace wt
