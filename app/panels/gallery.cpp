#include "app/panels/gallery.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <set>
#include <sstream>

#include "app/ui/widgets.hpp"
#include "engine/base/embedded.hpp"
#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"

namespace wt {

std::span<const EmbeddedFile> thumbnail_files();

namespace {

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

bool Gallery::matches(const Entry& entry) const {
    const Card& card = entry.card;
    if ((!physics_.empty() && card.physics != physics_) || (!topic_.empty() && card.topic != topic_)) return false;
    const std::string text = fmt::format("{} {} {} {} {} {}", entry.name, card.title, card.description, card.topic,
                                         card.physics, physics_named(card.physics).traits().title);
    std::istringstream words(search_);
    for (std::string word; words >> word;) {
        if (ImStristr(text.c_str(), nullptr, word.c_str(), nullptr) == nullptr) return false;
    }
    return true;
}

// A scene that is asked for by its name comes before those that only mention it.
std::vector<Gallery::Entry> Gallery::found() const {
    std::vector<Entry> entries;
    std::ranges::copy_if(entries_, std::back_inserter(entries), [&](const Entry& entry) { return matches(entry); });
    std::stable_partition(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.name == search_; });
    return entries;
}

void Gallery::draw_filters() {
    draw_chip("All physics", "", physics_, true);
    for (const Physics* physics : all_physics())
        draw_chip(std::string(physics->traits().title), std::string(physics->traits().name), physics_, false);
    std::set<std::string> topics;
    for (const Entry& entry : entries_) {
        if (physics_.empty() || entry.card.physics == physics_) topics.insert(entry.card.topic);
    }
    if (!topics.contains(topic_)) topic_.clear();
    draw_chip("All topics", "", topic_, true);
    for (const std::string& topic : topics) draw_chip(topic, topic, topic_, false);
}

bool Gallery::draw_entry(const Entry& entry, float width) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos(), picture{width, std::round(width * 9 / 16)};
    const bool pressed = ImGui::InvisibleButton(entry.name.c_str(), picture + ImVec2(0, px(52)));
    if (!ImGui::IsItemVisible()) return pressed;
    list.AddImageRounded(ui::texture_id(thumbnail_of(entry.name).id()), corner, corner + picture, {0, 0}, {1, 1},
                         IM_COL32_WHITE, px(6));
    list.AddRect(corner, corner + picture, ImGui::IsItemHovered() ? colour::accent : colour::line, px(6), 0,
                 px(ImGui::IsItemHovered() ? 2 : 1));
    if (entry.card.is_lesson)
        ui::draw_label(list, corner + ImVec2(px(6), px(6)), {}, colour::warning, "Guided lesson", Font::small);
    list.PushClipRect(corner, ImGui::GetItemRectMax(), true);
    ui::draw_text(list, corner + ImVec2(0, picture.y + px(6)), {}, colour::text, entry.card.title, Font::strong);
    ui::draw_text(list, corner + ImVec2(0, picture.y + px(25)), {}, colour::dim,
                  physics_named(entry.card.physics).traits().title, Font::small);
    list.PopClipRect();
    ui::tooltip(entry.card.description);
    return pressed;
}

void Gallery::draw(Workspace& workspace) {
    if (workspace.ui.sheet != Sheet::gallery) return;
    if (entries_.empty()) {
        for (const std::string& name : built_in_scenes()) entries_.push_back({name, built_in_card(name)});
        std::ranges::sort(entries_, {}, [](const Entry& own) {
            return std::tuple(!own.card.is_lesson, own.card.topic, own.card.title);
        });
    }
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
    for (const Entry& entry : found()) {
        if (shown++ % columns != 0) ImGui::SameLine(0, gap);
        if (!draw_entry(entry, std::floor(room / static_cast<float>(columns) - gap)) && !(entered && shown == 1))
            continue;
        workspace.opener.open(entry.name, true);
        workspace.ui.sheet = Sheet::none;
    }
    if (shown == 0) ui::text("No scene has all those words.", colour::dim);
    ImGui::EndChild();
}

}  // namespace wt
