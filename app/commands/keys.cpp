// The reference of scene keys, as Markdown. docs/keys.md is this command's output.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "app/commands/commands.hpp"
#include "engine/model/registry.hpp"
#include "engine/scene/toml.hpp"

namespace wt {
namespace {

std::string values_of(const ParamInfo& param) {
    switch (param.type) {
        case Type::flag: return "true, false";
        case Type::text: return "text";
        case Type::texts:
            return param.choices.empty() ? "a list of text"
                                         : fmt::format("a list of: {}", fmt::join(param.choices, ", "));
        case Type::choice: return fmt::format("{}", fmt::join(param.choices, ", "));
        case Type::point:
            return fmt::format("{} {}",
                               param.unit == Unit::hertz || param.unit == Unit::second ? "[low, high]" : "[x, z]",
                               symbol(param.unit));
        case Type::triple: return fmt::format("[x, y, z] {}", symbol(param.unit));
        case Type::points: return fmt::format("[[x, z], ...] {}", symbol(param.unit));
        case Type::region: return "[west, east, south, north] °";
        default: break;
    }
    const Range range = param.range;
    if (range.low == Range{}.low) return "number";
    const std::string low = format_number(range.low), high = format_number(range.high);
    if (param.may_be_auto) return fmt::format("{} to {}, or `\"auto\"`", low, high);
    return fmt::format("{} {}", range.high == Range{}.high ? "from " + low : low + " to " + high, symbol(param.unit));
}

std::string row_of(const ParamInfo& param) {
    std::string values = values_of(param);
    if (values.ends_with(' ')) values.pop_back();
    return fmt::format("| `{}` | {} | {} | {}", param.key, values,
                       param.fallback ? "`" + value_to_toml(param, *param.fallback) + "`" : "", param.help);
}

// The rows of one table over all physics, each with the physics that have it.
class KeyTable {
public:
    void add(const Section& section, std::string_view physics) {
        for (const ParamInfo& param : section.params) {
            std::vector<std::string_view>& owners = row_for(param).owners;
            if (owners.empty() || owners.back() != physics) owners.push_back(physics);
        }
    }

    void print(const std::string& title) const {
        fmt::print("\n## {}\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n", title);
        for (const auto& [key, text, owners] : rows_) {
            fmt::print("{}{} |\n", text,
                       owners.size() == all_physics().size() ? "" : fmt::format(" *({})*", fmt::join(owners, ", ")));
        }
    }

private:
    struct Row {
        std::string_view key;
        std::string text;
        std::vector<std::string_view> owners;
    };

    // A new row follows the others of its key.
    Row& row_for(const ParamInfo& param) {
        const std::string text = row_of(param);
        if (const auto known = std::ranges::find(rows_, text, &Row::text); known != rows_.end()) return *known;
        const auto first = std::ranges::find(rows_, param.key, &Row::key);
        const auto after = std::find_if(first, rows_.end(), [&](const Row& row) { return row.key != param.key; });
        return *rows_.insert(after, {param.key, text, {}});
    }

    std::vector<Row> rows_;
};

std::string title_of(const Section& section) {
    if (section.name.empty()) return "At the top";
    if (section.name.starts_with("medium.")) return "`[medium.PROPERTY]`, for a property from a file";
    return section.is_list ? "`[[" + section.name + "]]`" : "`[" + section.name + "]`";
}

}  // namespace

void print_keys() {
    std::vector<std::string> titles;
    std::map<std::string, KeyTable> tables;
    for (const Physics* physics : all_physics()) {
        const auto add = [&](const Section& section) {
            if (!tables.contains(title_of(section))) titles.push_back(title_of(section));
            tables[title_of(section)].add(section, physics->traits().name);
        };
        for (const Section& section : physics->schema().sections()) add(section);
        if (const auto in_degrees = physics->traits().in_degrees) {
            for (const Section& section : in_degrees().schema().sections()) add(section);
        }
        add(key::event::section());
        add(key::step::section());
    }
    fmt::print(
        "# Scene keys\n\nMade by `wavetank keys > docs/keys.md`. [Scenes](scenes.md) explains the file as a whole.\n"
        "A key that only some physics have names them. A number with no upper limit here may not pass 1e15.\n");
    for (const std::string& title : titles) tables[title].print(title);
}

}  // namespace wt
