#include "app/panels/gallery.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <set>

#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"
#include "engine/base/embedded.hpp"
#include "engine/session/lesson_writing.hpp"

namespace wt {

std::span<const EmbeddedFile> thumbnail_files();

namespace {

void open_listed(Workspace& workspace, const std::string& name) {
    workspace.ui.sheet = Sheet::none;
    if (!workspace.ui.is_choosing_for_step) return workspace.opener.open(name, true);
    workspace.files.rewrite([=](const Lesson& lesson) { return with_opening(lesson, name); }, true);
}

// One of a row that wraps. Choosing it again chooses nothing.
void draw_chip(const std::string& label, const std::string& value, std::string& chosen, bool is_first) {
    if (!is_first) ImGui::SameLine(0, px(4));
    if (!is_first && ImGui::GetContentRegionAvail().x < ui::text_size(label).x + px(20)) ImGui::NewLine();
    if (ui::button(label, {}, chosen == value)) chosen = chosen == value ? "" : value;
}

}  // namespace

const gl::Texture& Gallery::thumbnail_of(const std::string& name) {
    const auto [entry, is_new] = thumbnails_.try_emplace(name, gl::Texture::Format::colour);
    if (!is_new) return entry->second;
    const auto file = std::ranges::find(thumbnail_files(), name + ".png", &EmbeddedFile::name);
    const ImU32 blank = colour::canvas;
    entry->second.upload({1, 1}, &blank);
    if (file == thumbnail_files().end()) return entry->second;
    const std::string_view png = embedded(thumbnail_files(), file->name);
    glm::ivec2 size{};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()), &size.x,
                              &size.y, nullptr, 4),
        stbi_image_free);
    entry->second.upload(size, pixels.get());
    return entry->second;
}

const std::vector<Listing>& Gallery::listings() {
    if (listings_.empty()) listings_ = gallery_listings();
    return listings_;
}

std::vector<Listing> Gallery::blanks() {
    std::vector<Listing> found;
    std::ranges::copy_if(listings(), std::back_inserter(found), &Listing::is_blank);
    return found;
}

void Gallery::draw_filters() {
    draw_chip("All waves", "", family_, true);
    for (const Listing& blank : blanks()) draw_chip(blank.family, blank.family, family_, false);
    std::set<std::string> topics;
    for (const Listing& entry : listings()) {
        if (!entry.is_blank && (family_.empty() || entry.family == family_)) topics.insert(entry.card.topic);
    }
    if (!topics.contains(topic_)) topic_.clear();
    draw_chip("All topics", "", topic_, true);
    for (const std::string& topic : topics) draw_chip(topic, topic, topic_, false);
}

// Without a note, it is small.
bool Gallery::draw_entry(const Listing& entry, float width, std::string_view note) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos(), picture{width, std::round(width * 9 / 16)};
    const bool pressed = ImGui::InvisibleButton(entry.name.c_str(), picture + ImVec2(0, px(note.empty() ? 22 : 52)));
    if (!ImGui::IsItemVisible()) return pressed;
    list.AddImageRounded(ui::texture_id(thumbnail_of(entry.name).id()), corner, corner + picture, {0, 0}, {1, 1},
                         IM_COL32_WHITE, px(6));
    list.AddRect(corner, corner + picture, ImGui::IsItemHovered() ? colour::accent : colour::line, px(6), 0,
                 px(ImGui::IsItemHovered() ? 2 : 1));
    if (entry.card.is_lesson)
        ui::draw_label(list, corner + ImVec2(px(6), px(6)), {}, colour::warning, "Guided lesson", Font::small);
    list.PushClipRect(corner, ImGui::GetItemRectMax(), true);
    ui::draw_text(list, corner + ImVec2(0, picture.y + px(6)), {}, colour::text, entry.card.title,
                  note.empty() ? Font::small : Font::strong);
    ui::draw_text(list, corner + ImVec2(0, picture.y + px(25)), {}, colour::dim, note, Font::small);
    list.PopClipRect();
    ui::tooltip(
        note.empty() ? "" : entry.card.description + (entry.card.question.empty() ? "" : "\n\n" + entry.card.question));
    return pressed;
}

void Gallery::draw(Workspace& workspace) {
    if (workspace.ui.sheet == Sheet::gallery) return draw_gallery(workspace);
    workspace.ui.is_choosing_for_step = false;
    if (workspace.ui.sheet == Sheet::blanks) draw_blanks(workspace);
}

void Gallery::open_blank(Workspace& workspace, std::size_t index) {
    if (index >= blanks().size()) return;
    open_listed(workspace, blanks()[index].name);
    workspace.ui.tool = tool::source;
}

void Gallery::draw_blanks(Workspace& workspace) {
    constexpr std::size_t columns = 4;
    const ui::Overlay overlay("blanks", {std::min(px(800), ImGui::GetIO().DisplaySize.x - px(32)), 0});
    ui::text("Start a new experiment in", colour::text, Font::strong);
    const float width = std::floor((ImGui::GetContentRegionAvail().x + px(12)) / columns) - px(12);
    const std::vector<Listing> entries = blanks();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine(0, px(12));
        if (draw_entry(entries[i], width, fmt::format("Key {}", i + 1))) open_blank(workspace, i);
    }
    if (ui::button("Cancel", "Escape", false, true, px(84))) workspace.ui.sheet = Sheet::none;
}

void Gallery::draw_sampler(Workspace& workspace, ImVec2 foot, float room) {
    std::vector<Listing> others = blanks();
    std::erase_if(others, [&](const Listing& own) { return own.card.physics == workspace.scene().schema().name(); });
    const ui::Card card("sampler", foot, {0.5F, 1}, 0);
    ui::text("There are other waves to play with", colour::dim, Font::small);
    const float width = std::floor(std::min(px(88), (room - px(40)) / static_cast<float>(others.size()) - px(8)));
    for (const Listing& entry : others) {
        if (&entry != others.data()) ImGui::SameLine();
        if (!draw_entry(entry, width, {})) continue;
        family_ = entry.family;
        workspace.ui.sheet = Sheet::gallery;
    }
}

void Gallery::draw_gallery(Workspace& workspace) {
    const ui::Overlay overlay("gallery",
                              ImMin(ImGui::GetIO().DisplaySize - ImVec2(px(48), px(40)), {px(1500), px(980)}));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(92));
    const bool entered =
        ImGui::InputTextWithHint("##search", "Search the scenes", &search_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (ui::button("Close", "Escape", false, true, px(84))) workspace.ui.sheet = Sheet::none;
    draw_filters();
    ImGui::Spacing();

    ImGui::BeginChild("scenes", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float room = ImGui::GetContentRegionAvail().x, gap = px(14);
    const int columns = std::max(1, static_cast<int>(room / px(224)));
    int shown = 0;
    if (std::exchange(searched_, search_) != search_) found_ = search_listings(listings(), search_);
    for (const Listing& entry : found_) {
        if ((!family_.empty() && entry.family != family_) || (!topic_.empty() && entry.card.topic != topic_)) continue;
        if (shown++ % columns != 0) ImGui::SameLine(0, gap);
        if (draw_entry(entry, std::floor(room / static_cast<float>(columns) - gap),
                       entry.is_blank ? "A blank scene" : entry.family) ||
            (entered && shown == 1))
            open_listed(workspace, entry.name);
    }
    if (shown == 0) ui::text("No scene has all those words.", colour::dim);
    ImGui::EndChild();
}

}  // namespace wt
