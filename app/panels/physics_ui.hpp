// All that one physics adds to the window. A facet that is left out behaves as its base class does.
#pragma once

#include <memory>

#include "app/panels/panel_facet.hpp"
#include "app/tools/handles.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/tools/trace_plots.hpp"
#include "app/view/view_facet.hpp"

namespace wt {

// Facets are shared by every window and never change. What they must remember goes in a session's `locals`.
struct PhysicsUi {
    std::shared_ptr<const ViewFacet> view;
    std::shared_ptr<const HandleFacet> handles;
    std::shared_ptr<const ToolFacet> tools;
    std::shared_ptr<const TraceFacet> traces;
    std::shared_ptr<const PanelFacet> panels;
};

// Before any scene of that physics is shown.
inline void register_ui(const std::string& physics, const PhysicsUi& parts) {
    registered_facets<ViewFacet>()[physics] = parts.view;
    registered_facets<HandleFacet>()[physics] = parts.handles;
    registered_facets<ToolFacet>()[physics] = parts.tools;
    registered_facets<TraceFacet>()[physics] = parts.traces;
    registered_facets<PanelFacet>()[physics] = parts.panels;
}

}  // namespace wt
