// Walks through a scene's events without running it, in a time that grows with their number but not with the scene.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// A small scene is kept whole. Of a large one, each event gets the tables, the first source and the items that it
// names. Of many materials, it gets those that are in use.
class EventValidator {
public:
    explicit EventValidator(Scene scene);
    EventValidator(const EventValidator&) = delete;
    EventValidator& operator=(const EventValidator&) = delete;
    ~EventValidator() = default;

    bool is_whole() const { return !lists_.contains("shape"); }
    // The scene as these edits find it. They may come to name items that they addressed by index.
    Scene before(Edits& edits) const;
    // The scene as they leave it. Throws an InputError if they are refused.
    const Scene& play(Edits edits);

private:
    struct List {
        std::map<std::string, std::optional<Record>> items;  // by name
        std::vector<const std::string*> order;               // of those names

        void insert(const std::string& name, const std::string& before);
        void erase(const std::string& name);
    };

    void take_apart(std::string_view section);
    void take_apart_if_large();
    const Record* find(const std::string& section, const std::string& name) const;
    void name_item(const std::string& section, std::string& item) const;
    Scene whole() const;
    void note(const Edits& edits);

    Scene scene_;
    std::map<std::string, List, std::less<>> lists_;  // by section
};

}  // namespace wt
