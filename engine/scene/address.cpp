#include "engine/scene/address.hpp"

#include <fmt/format.h>

#include "engine/scene/keys.hpp"

namespace wt {
namespace {

// The section with the longest name that `path` starts with, and the rest of the path.
std::pair<const Section*, std::string_view> split_section(const Schema& schema, std::string_view path,
                                                          const Origin& origin) {
    const Section* best = &schema.section("");
    for (const Section& section : schema.sections()) {
        const std::size_t length = section.name.size();
        if (length > best->name.size() && path.starts_with(section.name) && path.substr(length).starts_with('.'))
            best = &section;
    }
    if (!best->name.empty()) return {best, path.substr(best->name.size() + 1)};
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) return {best, path};
    std::vector<std::string_view> names;
    for (const Section& section : schema.sections()) {
        if (!section.name.empty() && section.name.find('.') == std::string::npos) names.emplace_back(section.name);
    }
    throw InputError(origin, unknown("table", path.substr(0, dot), names));
}

}  // namespace

std::string Address::path() const {
    std::string path = section->name;
    for (const std::string_view part : {std::string_view(item), param != nullptr ? param->key : ""}) {
        if (!part.empty()) path.append(path.empty() ? "" : ".").append(part);
    }
    return path;
}

Address address_of_value(const Schema& schema, std::string_view path, const Origin& origin) {
    const auto [section, rest] = split_section(schema, path, origin);
    if (!section->is_list) return {section, "", &section->param(rest, origin)};
    const std::size_t dot = rest.rfind('.');
    if (dot == std::string_view::npos) {
        throw InputError(origin, fmt::format("say which {0} by index or name, as in {0}.0.{1}", section->name, rest));
    }
    return {section, std::string(rest.substr(0, dot)), &section->param(rest.substr(dot + 1), origin)};
}

Address address_of_item(const Schema& schema, std::string_view path, const Origin& origin) {
    const auto [section, rest] = split_section(schema, path, origin);
    if (!section->is_list)
        throw InputError(origin, fmt::format(R"("{}" is not a shape, source or receiver such as "source.0")", path));
    return {section, std::string(rest)};
}

Address address_of(const Record& record) {
    return {&record.section(), record.section().is_list ? record[key::name] : ""};
}

Address address_of(const Record& record, const ParamInfo& param) {
    return {&record.section(), address_of(record).item, &record.section().param(param.key, {})};
}

Address address_of(const Section& table, const ParamInfo& param) { return {&table, "", &table.param(param.key, {})}; }

Address subject_of(const Edit& edit) {
    if (const Add* add = std::get_if<Add>(&edit)) return {&add->item.section(), add->item.value_or(key::name, {})};
    if (const Set* set = std::get_if<Set>(&edit)) return set->address.record();
    return std::holds_alternative<Move>(edit) ? std::get<Move>(edit).address : std::get<Remove>(edit).address;
}

const Origin& origin_of(const Edit& edit) {
    if (const Add* add = std::get_if<Add>(&edit)) return add->item.origin();
    if (const Set* set = std::get_if<Set>(&edit)) return set->origin;
    return std::holds_alternative<Move>(edit) ? std::get<Move>(edit).origin : std::get<Remove>(edit).origin;
}

Address* target_of(Edit& edit) {
    if (Set* set = std::get_if<Set>(&edit)) return &set->address;
    if (Move* move = std::get_if<Move>(&edit)) return &move->address;
    return std::holds_alternative<Remove>(edit) ? &std::get<Remove>(edit).address : nullptr;
}

std::string* successor_of(Edit& edit) {
    if (Add* add = std::get_if<Add>(&edit)) return &add->before;
    return std::holds_alternative<Move>(edit) ? &std::get<Move>(edit).before : nullptr;
}

}  // namespace wt
