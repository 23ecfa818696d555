#include "tests/support/report.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

namespace wt::test {

Report::Report(const std::filesystem::path& path) {
    std::ifstream file(path);
    if (!file) return;
    const nlohmann::json report = nlohmann::json::parse(file);
    frame = report["frame"];
    is_typing = report["typing"];
    has_queued_input = report["queued_input"];
    is_asleep = report["asleep"];
    for (const nlohmann::json& own : report["widgets"]) {
        const nlohmann::json& rect = own["rect"];
        widgets.push_back(
            {own["kind"], own["name"], own["window"], own["value"], {rect[0], rect[1], rect[2], rect[3]}});
    }
}

std::optional<Widget> Report::find(std::string_view name, std::string_view kind) const {
    const auto found = std::find_if(widgets.rbegin(), widgets.rend(), [&](const Widget& widget) {
        return widget.name == name && (kind.empty() || widget.kind == kind);
    });
    return found == widgets.rend() ? std::nullopt : std::optional(*found);
}

}  // namespace wt::test
