// What the drawer can show.
#pragma once

#include <vector>

#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

struct Workspace;

// A setting in the drawer's header.
struct DrawerOption {
    const Record* record;
    const ParamInfo* param;
    std::string_view label;  // in place of its own
    float share = 1;         // of the usual width
};
using DrawerOptions = std::vector<DrawerOption>;

// A run that has been rewound to before its receivers still has their traces.
bool has_traces(const Session& session);

struct DrawerTab {
    std::string_view key;  // its value of view.drawer
    const char *name, *help;
    float least_share;  // of the height; all of it covers the wave view
    bool (*has_content)(const Session&) = has_traces;
    // One of these two. The first is given the traces of the shot that the user has chosen.
    void (*plot_traces)(Session&, const MutedTraces&, const Camera&, const ImRect&) = nullptr;
    void (*plot)(Session&, const Camera&, const ImRect&) = nullptr;
    void (*draw_buttons)(Session&) = nullptr;
    DrawerOptions (*options)(const Scene&) = nullptr;  // after a gain, if they have none; null leaves that out too
    float options_room = 570;                          // with less, they go into a menu
    bool hides_when_empty = false;
    bool leads = false;               // with content it opens unasked, and leaves no room for tabs that have none
    SideRunMaker side_run = nullptr;  // that fills it
    bool is_simple = false;           // it is there in simple mode
    void (*draw_tools)(Workspace&, float width) = nullptr;  // in a column to the right of the plot

    bool covers_waves() const { return least_share >= 1; }
};

// Traces, Spectrum, Gather, Wiggles, those of a survey, Locate, Profile and AVO.
std::vector<DrawerTab> common_tabs();

}  // namespace wt
