#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "app/ui/widget_report.hpp"
#include "engine/base/units.hpp"

namespace wt::ui {
namespace {

constexpr double tooltip_delay = 0.45;

Topic last_topic;
int topic_frame = -2;

// The text outlives the frames in which it is typed, until the field is left. `input` returns whether it has changed.
std::optional<std::string> typed_text(ImGuiID id, const std::string& shown,
                                      const std::function<bool(std::string&, bool is_edited)>& input) {
    static std::string typed;
    static ImGuiID typed_in = 0;
    std::string words = typed_in == id ? typed : shown;
    if (input(words, typed_in == id)) {
        typed = words;
        typed_in = id;
    }
    if (typed_in != id || ImGui::GetActiveID() == id) return std::nullopt;
    typed_in = 0;
    return typed == shown ? std::nullopt : std::optional(typed);
}

void show(std::string_view words, ImU32 colour, Font which, float wrap) {
    const ImVec2 size = text_size(words, which, wrap);
    const float baseline = ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    const float centring = wrap > 0 ? 0 : (ImGui::GetFontSize() - height_of(*font(which))) / 2;
    draw_text(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos() + ImVec2(0, baseline + centring), {}, colour,
              words, which, wrap);
    ImGui::Dummy(size + ImVec2(0, baseline));
}

// Over the panels, but under any menu that is open. A new window starts on top of all.
void raise_under_menus() {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    for (const ImGuiPopupData& popup : ImGui::GetCurrentContext()->OpenPopupStack) {
        if (popup.Window != nullptr) ImGui::BringWindowToDisplayFront(popup.Window->RootWindow);
    }
}

}  // namespace

Pane::Pane(const char* name, const ImRect& area, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.Min);
    ImGui::SetNextWindowSize(area.GetSize());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
}

Overlay::Overlay(const char* name, ImVec2 size) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(display);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_ModalWindowDimBg));
    ImGui::Begin("veil", nullptr, flags);
    ImGui::PopStyleColor();
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    ImGui::End();
    ImGui::SetNextWindowPos(display / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
    ImGui::Begin(name, nullptr, flags);
    ImGui::PopStyleVar(2);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

void text(std::string_view words, ImU32 colour, Font which) {
    show(words, colour, which, 0);
    note_label(words);
}

void paragraph(std::string_view words, ImU32 colour, Font which) {
    show(words, colour, which, ImGui::GetContentRegionAvail().x);
}

void tooltip(std::string_view words) {
    static ImVec2 item;
    static double since = 0;
    static int last_frame = 0;
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    set_topic({"", std::string(words)});
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (corner.x != item.x || corner.y != item.y || ImGui::GetFrameCount() > last_frame + 1) since = ImGui::GetTime();
    item = corner;
    last_frame = ImGui::GetFrameCount();
    if (ImGui::GetTime() - since < tooltip_delay) return;
    ImGui::BeginTooltip();
    show(words, colour::text, Font::body, px(340));
    ImGui::EndTooltip();
}

void set_topic(Topic topic) {
    last_topic = std::move(topic);
    topic_frame = ImGui::GetFrameCount();
}

Topic hovered_topic() { return topic_frame + 1 >= ImGui::GetFrameCount() ? last_topic : Topic{}; }

bool button(const std::string& label, std::string_view help, bool chosen, bool enabled, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? colour::chosen : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? colour::chosen : colour::hovered);
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label.c_str(), {width, 0});
    note_button("button", label, help, !enabled ? "disabled" : chosen ? "chosen" : "");
    ImGui::EndDisabled();
    ImGui::PopStyleColor(2);
    tooltip(help);
    return pressed;
}

float share_of_row(std::size_t parts) {
    return (ImGui::GetContentRegionAvail().x + px(4)) / static_cast<float>(parts) - px(4);
}

std::optional<std::size_t> button_grid(std::span<const Option> options, std::size_t chosen, std::size_t columns) {
    const float width = share_of_row(columns);
    std::optional<std::size_t> pressed;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (i % columns != 0) ImGui::SameLine(0, px(4));
        if (button(std::string(options[i].name), options[i].help, i == chosen, true, width)) pressed = i;
    }
    return pressed;
}

bool heading(const char* title, bool open_at_first) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title), open_at_first);
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(0, px(3)),
                 size{ImGui::GetContentRegionAvail().x, px(30)};
    ImGui::SetCursorScreenPos(corner);
    if (ImGui::InvisibleButton(title, size)) open = !open;
    const float middle = corner.y + size.y / 2 + px(3);
    list.AddRectFilled(corner, corner + ImVec2(size.x, px(1)), colour::raised);
    draw_text(list, {corner.x, middle}, {0, 0.5F}, colour::text, title, Font::strong);
    draw_text(list, {corner.x + size.x, middle}, {1, 0.5F}, ImGui::IsItemHovered() ? colour::text : colour::faint,
              open ? icon::down : icon::right);
    note_button("heading", title, {}, open ? "open" : "closed");
    return open;
}

void reveal_heading(const char* title) {
    ImGui::GetStateStorage()->SetBool(ImGui::GetID(title), true);
    const float below_top = ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y;
    if (below_top < 0 || below_top > 0.6F * ImGui::GetWindowHeight()) ImGui::SetScrollFromPosY(below_top, 0);
}

bool begin_menu(const std::string& name) {
    const bool is_open = ImGui::BeginMenu(name.c_str());
    if (!is_open) note_button("menu", name, {}, "");
    return is_open;
}

bool menu_item(const std::string& name, const std::string& key, std::string_view help, bool is_on, bool enabled) {
    const bool pressed = ImGui::MenuItem(name.c_str(), key.c_str(), is_on, enabled);
    note_button("item", name, help, !enabled ? "disabled" : is_on ? "chosen" : "");
    tooltip(help);
    return pressed;
}

// A long label takes smaller type, and then two lines, so that every control has the same length.
float row_label(std::string_view label, std::string_view help) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float column = px(120), room = std::max(column - ImGui::GetCursorPosX() - px(3), px(24));
    ImGui::AlignTextToFramePadding();
    if (text_size(label).x <= room) {
        text(label, colour::dim);
    } else {
        ImGui::Dummy({room, ImGui::GetFrameHeight()});
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImRect clip{corner - ImVec2(0, px(3)), corner + ImVec2(room, ImGui::GetFrameHeight() + px(3))};
        const float spare = std::max(clip.GetHeight() - text_size(label, Font::small, room).y, 0.0F);
        list.PushClipRect(clip.Min, clip.Max, true);
        draw_text(list, clip.Min + ImVec2(0, spare / 2), {}, colour::dim, label, Font::small, room);
        list.PopClipRect();
        note_label(label);
    }
    tooltip(help);
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + px(3), column));
    return ImGui::GetContentRegionAvail().x;
}

void readout(std::string_view label, std::string_view value, std::string_view help) {
    row_label(label, help);
    text(value);
    note_area(label, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, value);
    tooltip(help);
}

bool progress_card(const char* name, ImVec2 corner, std::string_view words, double share) {
    const ImVec2 size{px(330), px(62)};
    ImGui::SetNextWindowPos(corner - size);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    raise_under_menus();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect bar{corner - ImVec2(size.x - px(12), px(18)), corner - ImVec2(px(96), px(13))};
    list.PushClipRect(corner - size, bar.Max, true);
    draw_text(list, bar.Min - ImVec2(0, px(10)), {0, 1}, colour::text, words);
    list.PopClipRect();
    list.AddRectFilled(bar.Min, bar.Max, colour::line, px(2));
    list.AddRectFilled(bar.Min, {ImLerp(bar.Min.x, bar.Max.x, static_cast<float>(share)), bar.Max.y}, colour::accent,
                       px(2));
    ImGui::SetCursorScreenPos(corner - ImVec2(px(84), (size.y + ImGui::GetFrameHeight()) / 2));
    const bool cancelled = button("Cancel", {}, false, true, px(72));
    ImGui::End();
    return cancelled;
}

std::optional<double> slider(double value, Range span, bool logarithmic, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size{std::max(width, px(24)), ImGui::GetFrameHeight()};
    ImGui::InvisibleButton("slider", size);
    const float radius = px(6), left = corner.x + radius, right = corner.x + size.x - radius,
                middle = std::round(corner.y + size.y / 2);
    const auto warp = [&](double number) { return logarithmic ? std::log(std::max(number, 1e-300)) : number; };
    const auto position = [&](double number) {
        const double share =
            span.high > span.low ? (warp(number) - warp(span.low)) / (warp(span.high) - warp(span.low)) : 0;
        return ImLerp(left, right, static_cast<float>(std::clamp(share, 0.0, 1.0)));
    };

    std::optional<double> picked;
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
        const double raw =
            std::lerp(warp(span.low), warp(span.high), ImSaturate((ImGui::GetMousePos().x - left) / (right - left)));
        const double grain = decade_of((span.high - span.low) / 50);
        const double tidy = logarithmic ? rounded(std::exp(raw), 3) : rounded_to(raw, grain);
        if (std::isfinite(tidy)) picked = value = std::clamp(tidy, span.low, span.high);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float knob = position(value), zero = logarithmic ? left : position(0), half = px(3) / 2;
    list.AddRectFilled({left, middle - half}, {right, middle + half}, colour::line, half);
    list.AddRectFilled({std::min(zero, knob), middle - half}, {std::max(zero, knob), middle + half}, colour::accent,
                       half);
    list.AddCircleFilled({knob, middle}, radius,
                         ImGui::IsItemHovered() || ImGui::IsItemActive() ? colour::text : colour::knob);
    if (WidgetReport::current() != nullptr) note_control("slider", format_number(value, 6));
    return picked;
}

Card::Card(const char* name, ImVec2 at, ImVec2 anchor, float width) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    raise_under_menus();
}

std::optional<std::size_t> offer_card(const char* name, ImVec2 corner, std::string_view words,
                                      std::initializer_list<const char*> buttons) {
    const Card card(name, corner, {0, 1}, px(420));
    paragraph(words, colour::text, Font::body);
    std::optional<std::size_t> pressed;
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (button(buttons.begin()[i], {}, i == 0)) pressed = i;
    }
    return pressed;
}

std::optional<std::string> entry(const std::string& shown, float width, bool dimmed) {
    return typed_text(ImGui::GetID("##entry"), shown, [&](std::string& words, bool is_edited) {
        ImGui::SetNextItemWidth(width);
        ImGui::PushStyleColor(ImGuiCol_Text, dimmed && !is_edited ? colour::dim : colour::text);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6), ImGui::GetStyle().FramePadding.y});
        const bool entered = ImGui::InputText("##entry", &words, ImGuiInputTextFlags_AutoSelectAll);
        note_control("entry", words);
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        return entered;
    });
}

// ImGui cannot wrap what is being typed, so the line that takes the keys stands above the wrapped text.
std::optional<std::string> text_box(const std::string& shown, std::string_view hint) {
    const ScopedId scope(hint);
    const ImGuiID id = ImGui::GetID("##box");
    return typed_text(id, shown, [&](std::string& words, bool /*is_edited*/) {
        const float width = ImGui::GetContentRegionAvail().x;
        ImGui::SetNextItemWidth(width);
        const bool entered = ImGui::InputTextWithHint("##box", std::string(hint).c_str(), &words);
        note_area(hint, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, words);
        if (text_size(words).x > width - px(16)) paragraph(words);
        return entered;
    });
}

std::optional<std::size_t> choice(std::string_view shown, std::span<const std::string_view> options, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size{width, ImGui::GetFrameHeight()},
                 padding = ImGui::GetStyle().FramePadding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##choice", nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < options.size(); ++i) {
            const ScopedId id(options[i]);
            const ImVec2 at = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable("##option", options[i] == shown)) picked = i;
            note_button("item", options[i], "", "");
            draw_text(*ImGui::GetWindowDrawList(), at, {}, colour::text, options[i]);
        }
        ImGui::EndCombo();
    }
    list.PushClipRect(corner, corner + size - ImVec2(px(22), 0), true);
    draw_text(list, corner + padding, {}, colour::text, shown);
    list.PopClipRect();
    draw_text(list, corner + ImVec2(size.x - padding.x, padding.y), {1, 0}, colour::dim, icon::down);
    note_control("choice", shown);
    return picked;
}

}  // namespace wt::ui
