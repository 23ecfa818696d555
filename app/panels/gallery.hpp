// The built-in scenes as pictures, to search and to pick from.
#pragma once

#include <map>

#include "app/panels/search.hpp"
#include "app/state/workspace.hpp"
#include "app/ui/gl.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

class Gallery {
public:
    // Once a frame. It shows while the gallery, or the choice of a blank scene, is the workspace's sheet.
    void draw(Workspace& workspace);
    // A row of the other kinds of wave, on a card above a point. Each opens the gallery at its kind.
    void draw_sampler(Workspace& workspace, ImVec2 foot, float room);
    // The blank scene of that place in the sheet.
    void open_blank(Workspace& workspace, std::size_t index);

private:
    const std::vector<Listing>& listings();
    std::vector<Listing> blanks();
    void draw_gallery(Workspace& workspace);
    void draw_blanks(Workspace& workspace);
    void draw_filters();
    bool draw_entry(const Listing& entry, float width, std::string_view note);
    const gl::Texture& thumbnail_of(const std::string& name);

    std::vector<Listing> listings_, found_;
    std::optional<std::string> searched_;
    std::map<std::string, gl::Texture> thumbnails_;
    std::string search_, family_, topic_;
};

}  // namespace wt
