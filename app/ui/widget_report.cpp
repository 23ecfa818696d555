#include "app/ui/widget_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/base/file.hpp"
#include "engine/base/system.hpp"

namespace wt::ui {
namespace {

ImRect last_item_rect() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

// Without ImGui's ID, and without the icons on either side.
std::string_view words_of_label(std::string_view label) {
    const auto is_filler = [](unsigned char byte) { return byte == ' ' || byte > 127; };
    label = label.substr(0, label.find("##"));
    while (!label.empty() && is_filler(static_cast<unsigned char>(label.front()))) label.remove_prefix(1);
    while (!label.empty() && is_filler(static_cast<unsigned char>(label.back()))) label.remove_suffix(1);
    return label;
}

}  // namespace

std::unique_ptr<WidgetReport> WidgetReport::if_wanted() {
    const std::string path = environment_variable("WAVETANK_WIDGETS").value_or("");
    return path.empty() ? nullptr : std::make_unique<WidgetReport>(path);
}

WidgetReport::WidgetReport(std::filesystem::path path) : path_(std::move(path)) { living = this; }

void WidgetReport::add(std::string_view kind, std::string_view name, ImRect rect, std::string_view value) {
    // GetCurrentWindow would make ImGui's fallback window appear. A new popup is hidden while it is measured.
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    if (!window.Hidden && window.ClipRect.Overlaps(rect)) {
        rect.ClipWithFull(window.ClipRect);
        drawn_.push_back({std::string(kind), std::string(name), window.Name, std::string(value), rect});
    }
    scope.clear();
}

void WidgetReport::publish_frame() {
    shown_.clear();
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        if (window->Active && !window->Hidden)
            shown_.push_back({"window", window->Name, window->Name, "", window->Rect()});
    }
    shown_.insert(shown_.end(), drawn_.begin(), drawn_.end());
    drawn_.clear();
    ++frame_;
    if (has_queued_input()) last_frame_with_queue_ = frame_;
    write(false);
}

void WidgetReport::write(bool is_asleep) const {
    using nlohmann::json;
    // The frame that empties the queue does not yet show what the last of it did.
    json report{{"frame", frame_},
                {"typing", is_typing()},
                {"queued_input", frame_ <= last_frame_with_queue_ + 1},
                {"asleep", is_asleep}};
    json& widgets = report["widgets"] = json::array();
    for (const auto& [kind, name, window, value, rect] : shown_) {
        json& widget = widgets.emplace_back();
        widget["kind"] = kind;
        widget["name"] = name;
        widget["window"] = window;
        widget["value"] = value;
        for (const float side : {rect.Min.x, rect.Min.y, rect.Max.x, rect.Max.y})
            widget["rect"].push_back(std::lround(side));
    }
    OutputFile file(path_);  // write_file would wait for the disk
    file.write(report.dump(-1, ' ', false, json::error_handler_t::replace));
    file.commit();
}

void note_area(std::string_view name, const ImRect& area, std::string_view value) {
    if (WidgetReport* report = WidgetReport::current()) report->add("area", name, area, value);
}

void note_text(std::string_view words, const ImRect& area, bool is_error) {
    if (WidgetReport* report = WidgetReport::current()) report->add("text", words, area, is_error ? "error" : "");
}

void note_scope(std::string_view name) {
    if (WidgetReport* report = WidgetReport::current()) report->scope = name;
}

void note_label(std::string_view words) {
    WidgetReport* report = WidgetReport::current();
    if (report == nullptr) return;
    report->label = words;
    report->label_rect = last_item_rect();
}

void note_control(std::string_view kind, std::string_view value) {
    WidgetReport* report = WidgetReport::current();
    if (report == nullptr) return;
    const ImRect rect = last_item_rect();
    const float row = report->label_rect.GetCenter().y;
    report->add(kind, row > rect.Min.y && row < rect.Max.y ? std::string_view(report->label) : kind, rect, value);
}

void note_button(std::string_view kind, std::string_view label, std::string_view help, std::string_view value) {
    WidgetReport* report = WidgetReport::current();
    if (report == nullptr) return;
    const std::string_view words = words_of_label(label), other = report->scope.empty() ? help : report->scope;
    report->add(kind, words.empty() ? other : words, last_item_rect(), value);
}

}  // namespace wt::ui
