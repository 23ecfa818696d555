// The built-in scenes as pictures, to search and to pick from.
#pragma once

#include <map>

#include "app/state/workspace.hpp"
#include "app/ui/gl.hpp"
#include "engine/scene/toml.hpp"

namespace wt {

class Gallery {
public:
    // Once a frame. It shows while it is the workspace's sheet.
    void draw(Workspace& workspace);

private:
    struct Entry {
        std::string name;
        Card card;
    };

    void draw_filters();
    bool matches(const Entry& entry) const;
    std::vector<Entry> found() const;
    bool draw_entry(const Entry& entry, float width);
    const gl::Texture& thumbnail_of(const std::string& name);

    std::vector<Entry> entries_;
    std::map<std::string, gl::Texture> thumbnails_;
    std::string search_, physics_, topic_;
};

}  // namespace wt
