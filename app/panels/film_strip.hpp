// The film laid out in its own seconds, with a lane for each kind of cue and one for the scene's events.
#pragma once

#include <optional>

#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

class FilmStrip {
public:
    static float height();

    // Inside the present window. It leaves the cursor at the end of its row of buttons.
    void draw(Workspace& workspace, const ImRect& area);

    // A cue or an event, as it lies in its lane.
    struct Chip {
        int lane = 0;
        Range seconds;
        std::string name, words;
        const Record* cue = nullptr;  // or else
        const Event* event = nullptr;
    };

private:
    // All is measured from how things were at the press, since a drag changes the cut that it moves over.
    struct Drag {
        Cut cut;
        Range seconds;
        Record original;
        double seconds_a_pixel;
        bool resizes;
        std::optional<Record> changed;

        Record moved_by(float pixels) const;
    };

    void work_lanes(Workspace& workspace, const Chip* pointed, bool is_at_end, double seconds_a_pixel);

    std::optional<Drag> drag_;
};

}  // namespace wt
