#include "app/panels/object_list.hpp"

#include "app/panels/controls.hpp"
#include "app/tools/arranging.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

constexpr std::size_t rows_in_view = 7;

// Shift takes all from the last one that was picked, and Ctrl adds or drops one.
void pick_row(Workspace& workspace, std::span<const Record* const> items, std::size_t row) {
    const auto last = std::ranges::find(items, workspace.selected());
    workspace.ui.tool = tool::select;
    if (ImGui::GetIO().KeyCtrl) return workspace.selection.toggle(*items[row]);
    if (!ImGui::GetIO().KeyShift || last == items.end()) return workspace.selection.select(*items[row]);
    const auto from = static_cast<std::size_t>(last - items.begin());
    std::vector<Record> run;
    for (std::size_t i = std::min(from, row); i <= std::max(from, row); ++i) run.push_back(*items[i]);
    workspace.selection.select(run);
}

// A row that is dropped on another of its list takes that one's place.
void drag_row(Workspace& workspace, std::span<const Record* const> items, std::size_t row) {
    if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
        ImGui::SetDragDropPayload("row", &row, sizeof(row));
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return;
    const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload("row");
    const std::size_t from = dropped != nullptr ? *static_cast<const std::size_t*>(dropped->Data) : row;
    ImGui::EndDragDropTarget();
    if (from == row || from >= items.size() || &items[from]->section() != &items[row]->section()) return;
    const std::size_t next = from < row ? row + 1 : row;
    const bool is_last = next == items.size() || &items[next]->section() != &items[row]->section();
    workspace.document.edit({Move{address_of(*items[from]), is_last ? "" : (*items[next])[key::name]}});
}

void draw_flag(Workspace& workspace, const Record& item, const Param<bool>& flag, const char* off, const char* on) {
    const ui::ScopedId id(std::string(flag.label) + " " + item[key::name]);
    ImGui::SameLine(0, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, item[flag] ? colour::warning : colour::faint);
    if (ui::button(std::string(item[flag] ? on : off) + "###flag", flag.help, false, true, px(28)))
        workspace.document.set(item, flag, item[flag] ? std::nullopt : std::optional<Value>(true));
    ImGui::PopStyleColor();
}

void draw_object(Workspace& workspace, std::span<const Record* const> items, std::size_t row) {
    const Record& item = *items[row];
    const ui::ScopedId section(item.section().name), name(item[key::name]);
    const ImVec2 corner = ImGui::GetCursorScreenPos(),
                 size{ImGui::GetContentRegionAvail().x - px(56), ImGui::GetFrameHeight()};
    if (ImGui::Selectable("##row", workspace.selection.contains(item), 0, size)) pick_row(workspace, items, row);
    ui::note_area("row " + item[key::name], {corner, corner + size});
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        workspace.ui.wanted_entry = address_of(item, key::name);
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        if (!workspace.selection.contains(item)) workspace.selection.select(item);
        workspace.ui.wants_context_menu = true;
    }
    drag_row(workspace, items, row);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string kind = kind_of_item(item);
    ui::draw_text(list, corner + size * ImVec2(1, 0.5F) - ImVec2(px(4), 0), {1, 0.5F}, colour::dim, kind, Font::small);
    list.PushClipRect(corner, corner + size - ImVec2(ui::text_size(kind, Font::small).x + px(10), 0), true);
    ui::draw_text(list, corner + ImVec2(px(6), size.y / 2), {0, 0.5F}, is_off(item) ? colour::faint : colour::text,
                  item[key::name]);
    list.PopClipRect();
    draw_flag(workspace, item, key::item::off, icon::reveal, icon::hide);
    draw_flag(workspace, item, key::item::locked, icon::unlock, icon::lock);
}

}  // namespace

void draw_object_list(Workspace& workspace) {
    const std::vector<const Record*> items = listed_items(workspace.scene());
    if (items.empty()) return ui::paragraph("Whatever you place, draw or add is listed here.");
    const ui::FlatButtons flat;
    ImGui::BeginChild("objects",
                      {0, ImGui::GetFrameHeight() * static_cast<float>(std::min(items.size(), rows_in_view))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(items.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_object(workspace, items, row);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void draw_name_row(Workspace& workspace, const Record& item) {
    const float button = px(30), width = ui::row_label("Name", key::name.help);
    take_keys_if_wanted(workspace, address_of(item, key::name));
    if (const auto name = ui::entry(item[key::name], width - button - px(4)))
        workspace.messages.attempt([&] { rename_item(workspace, item, *name); });
    ImGui::SameLine(0, px(4));
    if (ui::button(icon::remove, "Remove it (Delete)", false, !is_locked(item), button))
        remove_items(workspace, std::span(&item, 1));
}

}  // namespace wt
