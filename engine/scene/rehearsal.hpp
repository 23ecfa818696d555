// Walks through a scene's events without running it, in a time that grows with their number but not with the scene.
#pragma once

#include <functional>

#include "engine/scene/scene.hpp"

namespace wt {

// A small scene is kept whole. Of a large one, each event gets the tables, the first source and the items that it
// names.
class Rehearsal {
public:
    explicit Rehearsal(Scene scene);

    bool is_whole() const { return lists_.empty(); }
    // The scene as these edits find it. They may come to name items that they addressed by index.
    Scene before(Edits& edits) const;
    // The scene as they leave it. Throws an InputError if they are refused.
    const Scene& play(Edits edits);

private:
    struct List {
        std::vector<std::string> order;
        std::map<std::string, Record> items;
    };

    void take_apart_if_large();
    void name_item(const std::string& section, std::string& item) const;
    Scene part_with(
        const std::function<std::vector<std::string>(const std::string& section, const List&)>& names) const;
    void note(const Edits& edits);

    Scene scene_;
    std::map<std::string, List> lists_;  // by section
};

}  // namespace wt
