// Every tool. The toolbar, the keys, the hints and the pointer all read this.
#pragma once

#include <array>
#include <string_view>

#include "app/tools/gesture.hpp"

namespace wt {

struct ToolInfo {
    Tool tool;
    const char *icon, *name;
    char key;
    void (*use)(Gesture&, const Pointer&);  // in each frame
    std::string_view hint, hint_in_3d;      // the second only where it differs
};

// In the order of Tool.
extern const std::array<ToolInfo, 13> tool_table;
inline const ToolInfo& info_of(Tool tool) { return tool_table[static_cast<std::size_t>(tool)]; }

std::string_view hint_for(const Workspace& workspace, Tool tool);

}  // namespace wt
