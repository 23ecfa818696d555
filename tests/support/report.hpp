// What the program says that its window shows: see app/ui/widget_report.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/lattice.hpp"

namespace wt::test {

struct Widget {
    std::string kind, name, window, value;
    Rect rect;
};

struct Report {
    // Of frame 0 until the program has drawn one.
    explicit Report(const std::filesystem::path& path);

    // The last that was drawn, which lies on top. An empty `kind` stands for any.
    std::optional<Widget> find(std::string_view name, std::string_view kind = {}) const;

    std::int64_t frame = 0;
    bool is_typing = false, has_queued_input = false, is_asleep = false;
    std::vector<Widget> widgets;
};

}  // namespace wt::test
