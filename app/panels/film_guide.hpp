// The frame of the film in the window, in which its words are typed and moved.
#pragma once

#include "app/panels/film_frame.hpp"
#include "app/state/workspace.hpp"

namespace wt {

class FilmGuide {
public:
    // In the middle of `area`, for a film whose shorter side is so many pixels.
    FilmGuide(Workspace& workspace, const ImRect& area, int shorter_side);

    const Camera& camera() const { return *camera_; }

    // These two are for the window of the waves. The second must come before the tools, whose pointer it may take.
    void draw(WavePane& pane, double elapsed);
    void edit_words() const;

private:
    // Returns whether its text box is still waiting for ImGui to hand it the keys.
    bool edit_cue(const std::string& name, const ImRect& plate) const;
    void drag_place(const Record& cue, const Param<Point>& place) const;
    void drag_arrow(const Record& cue, const ImRect& plate) const;

    Workspace& workspace_;
    const Clip& clip_;
    ImRect area_, frame_, caption_;
    float magnification_;
    std::optional<FilmFrame> film_;
    std::optional<Camera> camera_;
};

// On a card to the upper right of a corner, if the run had live edits when the directing began.
void offer_performance(Workspace& workspace, ImVec2 corner);

}  // namespace wt
