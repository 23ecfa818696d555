// The control for any setting, made from its entry in the parameter tables.
#pragma once

#include <functional>
#include <optional>

#include "app/state/workspace.hpp"

namespace wt {

struct ControlStyle {
    std::string_view label;                // in place of the setting's own
    std::optional<Value> derived_default;  // the value in force while the setting is left out
    float width = 0;                       // of the control; by default the rest of the row
    bool optional = false;                 // has a tick box that gives the value, or leaves it out
};

// Calls `change` with the new value, or with nothing when the user asks for the default by a right click.
void control(Workspace& workspace, const Record& record, const ParamInfo& param, const ControlStyle& style,
             const std::function<void(std::optional<Value>)>& change);

// For a record of the open scene: the change becomes an edit.
void control(Workspace& workspace, const Record& record, const ParamInfo& param, const ControlStyle& style = {});

// The controls of every setting that the tables put in this panel, with those that restart the run last.
void controls_of(Workspace& workspace, Panel panel, const std::function<ControlStyle(const ParamInfo&)>& style_of = {});

// Gives the keyboard to the entry that is drawn next, if a command has asked for this one.
void take_keys_if_wanted(Workspace& workspace, const Address& address);

}  // namespace wt
