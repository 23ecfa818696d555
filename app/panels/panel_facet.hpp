// What a physics adds to the inspector, the drawer, the status bar and the keys.
#pragma once

#include <functional>
#include <vector>

#include "app/panels/drawer_tabs.hpp"
#include "app/state/facets.hpp"
#include "app/state/workspace.hpp"
#include "app/tools/paint.hpp"

namespace wt {

struct InspectorSection {
    const char* title;
    void (*draw)(Workspace&);
};

struct Shortcut {
    int key;  // as in a KeyPress
    void (*act)(Document&);
};

class PanelFacet {
public:
    virtual ~PanelFacet() = default;

    // The choice of what the wave view shows, where that heads the inspector.
    virtual void draw_show(Workspace& workspace) const;
    // In the Source section, above the control of a setting.
    virtual void draw_before_setting(Workspace& /*workspace*/, const Record& /*source*/,
                                     const ParamInfo& /*param*/) const {}
    // Above the settings of any other item that is selected.
    virtual void describe_item(const Model& /*model*/, const Record& /*item*/) const {}
    // What the inspector's Add button adds; nothing if there is no such button.
    virtual std::optional<Record> new_layer(const Paint& paint, const Grid& grid) const;
    // After the drawer's tabs.
    virtual void draw_drawer_note(const Simulation& /*simulation*/) const {}
    // For the end of the status bar's read-out. `read` gives a value at the place.
    virtual std::string readings(Point /*place*/, const std::function<float(Observable)>& /*read*/) const { return {}; }

    std::vector<InspectorSection> sections;  // above Model
    bool source_leads = false;               // the Source section comes before those
    std::vector<DrawerTab> tabs = common_tabs();
    std::string_view empty_drawer = "Place a receiver to record the wave.";
    std::vector<Shortcut> shortcuts;  // in place of what those keys otherwise do
};

inline const PanelFacet& panel_facet(const Scene& scene) { return facet_of<PanelFacet>(scene); }

}  // namespace wt
