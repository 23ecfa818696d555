#include "app/panels/extent.hpp"

#include <fmt/format.h>

#include "app/tools/arranging.hpp"
#include "app/ui/widgets.hpp"
#include "engine/sim/resizing.hpp"

namespace wt {
namespace {

std::string question_about(const std::vector<Record>& outside) {
    const std::string first = outside.front()[key::name];
    return outside.size() == 1
               ? fmt::format("“{}” would lie outside the model.", first)
               : fmt::format("“{}” and {} more would lie outside the model.", first, outside.size() - 1);
}

void answer_offer(Workspace& workspace, PendingResize resize, bool removes) {
    Scene after = edited(workspace.scene(), resize.edits);
    after.physics().setup().load_medium(after);
    const Grid grid = grid_of(after);
    for (const Record& item : items_left_outside(workspace.scene(), resize.edits))
        std::ranges::move(removes ? Edits{Remove{address_of(item)}} : edits_into(item, moved_inside(item, grid)),
                          std::back_inserter(resize.edits));
    workspace.document.edit(resize.edits);
}

}  // namespace

void change_extent(Workspace& workspace, const ParamInfo& param, const std::optional<Value>& value) {
    workspace.messages.attempt([&] {
        if (value) param.check(*value, {});
        const Point* size = value ? std::get_if<Point>(&*value) : nullptr;
        const Edits edits = size != nullptr ? resizing(workspace.simulation(), *size)
                                            : Edits{set_value(workspace.scene().grid(), param, value)};
        std::vector<Record> outside = items_left_outside(workspace.scene(), edits);
        workspace.ui.resize.reset();
        if (outside.empty()) {
            workspace.document.edit(edits);
        } else {
            workspace.ui.resize = {edits, std::move(outside)};
        }
    });
}

void draw_extent_offer(Workspace& workspace, ImVec2 corner) {
    std::optional<PendingResize>& resize = workspace.ui.resize;
    if (!resize) return;
    const auto choice =
        ui::offer_card("outside", corner, question_about(resize->outside), {"Remove", "Move inside", "Cancel"});
    if (!choice) return;
    if (*choice < 2) workspace.messages.attempt([&] { answer_offer(workspace, *resize, *choice == 0); });
    resize.reset();
}

void draw_scale_control(Workspace& workspace) {
    constexpr std::string_view help =
        "Type a new width. Every length, wavelength and time grows or shrinks with it, so the experiment looks the "
        "same.";
    const Grid& grid = workspace.simulation().grid();
    if (grid.is_geographic()) return;
    const ui::ScopedId id("scale");
    const Scale scale = scale_for(grid.size.x, Unit::metre);
    const auto typed = ui::entry(format_quantity(grid.size.x, scale), ui::row_label("Scale to width", help));
    ui::tooltip(help);
    if (!typed) return;
    workspace.document.control([=, width = grid.size.x](Player& player) {
        const double wanted = parse_quantity(*typed, Unit::metre, {}, scale.factor);
        key::grid::size.check(Point{wanted, wanted}, {});
        player.adopt(rescaled(player.timeline().latest(), wanted / width));
    });
}

}  // namespace wt
