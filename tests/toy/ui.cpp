// What would be app/physics/toy.
#include "app/ui/widgets.hpp"
#include "tests/toy/toy.hpp"

namespace wt::toy {
namespace {

void throw_pebble(Gesture& /*gesture*/, const Pointer& pointer) {
    if (!pointer.pressed) return;
    Record pebble(pointer.workspace.scene().schema().section("pebble"));
    pointer.workspace.add(pebble.set(key::place::at, pointer.place), "pebble");
}

void draw_pebbles(Workspace& workspace) {
    if (!ui::button("Fish them out", "Removes every pebble.")) return;
    Edits edits;
    for (const Record& pebble : workspace.scene().records("pebble")) edits.emplace_back(Remove{address_of(pebble)});
    workspace.document.edit(edits);
}

}  // namespace

PhysicsUi facets() {
    const auto tools = std::make_shared<ToolFacet>();
    tools->tools.push_back({"o", "Pebble", 'J', throw_pebble, "Click to throw a pebble."});
    const auto panels = std::make_shared<PanelFacet>();
    panels->sections = {{"Pebbles", draw_pebbles}};
    return {.tools = tools, .panels = panels};
}

}  // namespace wt::toy
