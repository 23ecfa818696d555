// A scene is a value: everything that a scene file says, and nothing about a run.
#pragma once

#include <any>
#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/scene/keys.hpp"

namespace wt {

class Physics;
class RecordList;
struct ModelFile;

constexpr int scene_format = 1;

// The lists whose items have places of their own, and of which no other item speaks.
constexpr std::array<std::string_view, 4> placed_sections{"shape", "flaw", "source", "receiver"};
inline bool is_placed(std::string_view section) { return std::ranges::count(placed_sections, section) > 0; }

// Paths look like "duration", "medium.epsilon", "source.0.frequency" or "source.shot.frequency".
struct Set {
    std::string path;
    std::optional<Value> value;  // nothing restores the default
    Origin origin;
    bool appends = false;  // the value is more points for a list of them
    bool operator==(const Set& other) const {
        return path == other.path && value == other.value && appends == other.appends;
    }
};
struct Add {
    Record item;
    std::string before;  // the name of the item that it goes ahead of; without one it goes last
    bool operator==(const Add&) const = default;
};
struct Remove {
    std::string path;  // "source.shot"
    Origin origin;
    bool operator==(const Remove& other) const { return path == other.path; }
};
using Edit = std::variant<Set, Add, Remove>;
using Edits = std::vector<Edit>;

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
    explicit Scene(const Physics& physics);

    const Physics& physics() const { return *physics_; }

    // The records of a section: always one for a table, any number for a list. Empty if the physics lacks it.
    std::span<const Record> records(std::string_view section) const;
    void replace_records(std::string_view section, std::vector<Record> records);
    // These are to be used at once: not after the scene has been copied, nor to rename or move an item after find().
    std::vector<Record>& records_to_edit(std::string_view section);
    // For any change but of its name. find() stays quick.
    Record& record_to_edit(std::string_view section, std::size_t index);

    const Record& table(std::string_view section) const { return records(section).front(); }
    const Record& top() const { return table(""); }
    const Record& grid() const { return table("grid"); }
    const Record& medium() const { return table("medium"); }
    const Record& view() const { return table("view"); }
    const Record& survey() const;  // the defaults, in a physics without surveys
    std::span<const Record> shapes() const { return records("shape"); }
    std::span<const Record> sources() const { return records("source"); }
    std::span<const Record> receivers() const { return records("receiver"); }

    // The item of a list with this name, or null.
    const Record* find(std::string_view section, std::string_view name) const;
    const Record* find_in_any_case(std::string_view section, std::string_view name) const;
    // The file that gives this property of the medium, or null.
    const ModelFile* file_of(const ParamInfo& property) const;

    double duration() const { return top()[key::top::duration]; }

    bool operator==(const Scene& other) const;

    Events events;                 // in order of time
    Events steps;                  // of a lesson
    std::filesystem::path folder;  // that the paths in the scene are relative to
    std::map<std::string, std::shared_ptr<const ModelFile>, std::less<>> files;  // by property; loaded by complete()
    std::map<std::string, std::any> attachments;                                 // see attachments.hpp

private:
    RecordList& list_to_edit(std::string_view section);

    const Physics* physics_;
    std::map<std::string_view, std::shared_ptr<RecordList>> lists_;  // by section
};

// The dearest effect among the settings that differ.
Effect effect_between(const Scene& before, const Scene& after);

}  // namespace wt
