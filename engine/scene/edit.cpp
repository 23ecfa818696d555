#include "engine/scene/edit.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "engine/physics/physics.hpp"

namespace wt {
namespace {

// The section with the longest name that `path` starts with, and the rest of the path.
std::pair<const Section*, std::string_view> split_section(const Physics& physics, std::string_view path,
                                                          const Origin& origin) {
    const Section* best = &physics.section("");
    std::vector<std::string_view> names;
    for (const Section& section : physics.sections()) {
        if (section.name.empty()) continue;
        if (section.name.find('.') == std::string::npos) names.emplace_back(section.name);
        if (path.starts_with(section.name + ".") && section.name.size() > best->name.size()) best = &section;
    }
    if (!best->name.empty()) return {best, path.substr(best->name.size() + 1)};
    const std::size_t dot = path.find('.');
    if (dot != std::string_view::npos) throw InputError(origin, unknown("table", path.substr(0, dot), names));
    return {best, path};
}

std::size_t index_of(const Scene& scene, const Address& address, const Origin& origin) {
    if (!address.section->is_list) return 0;
    const std::string &section = address.section->name, &item = address.item;
    const auto items = scene.records(section);
    if (const Record* named = scene.find(section, item)) return named - items.data();
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), index);
    if (error == std::errc{} && end == item.data() + item.size()) {
        if (index < items.size()) return index;
        throw InputError(
            origin, fmt::format("there is no {} {}: the scene has {}, counted from 0", section, index, items.size()));
    }
    std::vector<std::string_view> names;
    for (const Record& record : items) {
        if (const Value* name = record.value(key::name)) names.emplace_back(std::get<std::string>(*name));
    }
    throw InputError(origin, unknown(section, item, names));
}

// A property is either a number or a file, so giving one removes the other.
void drop_rival(Scene& scene, const Address& address) {
    const std::string& section = address.section->name;
    if (const std::string path = address.path(); !scene.records(path).empty()) {
        scene.records_to_edit(path) = {Record(scene.physics().section(path))};
    } else if (section.find('.') != std::string::npos && address.param->key == key::file::path.key) {
        const Address number = address_of_value(scene.physics(), section);
        scene.records_to_edit(number.section->name).front().unset(*number.param);
    }
}

bool sets(const Edits& edits, const Record& record, const ParamInfo& param) {
    return std::ranges::any_of(edits, [&](const Edit& edit) {
        const Set* set = std::get_if<Set>(&edit);
        return set != nullptr && set->path.starts_with(record.section().name + ".") &&
               set->path.ends_with(fmt::format(".{}", param.key)) && set->value == *record.value(param);
    });
}

Points lengthened(const Record& record, const ParamInfo& param, const Set& set) {
    if (param.type != Type::points)
        throw InputError(set.origin, fmt::format("only a list of points can be appended to, and {} is none", set.path));
    param.check(*set.value, set.origin);
    Points points = record.has(param) ? std::get<Points>(*record.value(param)) : Points{};
    std::ranges::copy(std::get<Points>(*set.value), std::back_inserter(points));
    return points;
}

void apply(Scene& scene, const Set& set, const Edits& together) {
    const Address address = address_of_value(scene.physics(), set.path, set.origin);
    Record& record = scene.records_to_edit(address.section->name)[index_of(scene, address, set.origin)];
    if (!set.value) return record.unset(*address.param);
    record.set(*address.param, set.appends ? lengthened(record, *address.param, set) : *set.value, set.origin);
    drop_rival(scene, address);
    for (const std::string_view key : address.param->replaces) {
        const ParamInfo& rival = *record.section().find(key);
        if (record.has(rival) && !sets(together, record, rival)) record.unset(rival);
    }
}

void apply(Scene& scene, const Add& add, const Edits& /*together*/) {
    check_keys_apply(add.item);
    std::vector<Record>& items = scene.records_to_edit(add.item.section().name);
    const std::size_t place =
        add.before.empty() ? items.size() : index_of(scene, {&add.item.section(), add.before}, add.item.origin());
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(place), add.item);
}

void apply(Scene& scene, const Remove& remove, const Edits& /*together*/) {
    const Address address = address_of_item(scene.physics(), remove.path, remove.origin);
    std::vector<Record>& items = scene.records_to_edit(address.section->name);
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index_of(scene, address, remove.origin)));
}

void drop_unused_keys(Record& record, const Edits& edits) {
    for (const ParamInfo& param : record.section().params) {
        if (record.has(param) && !record.uses(param) && !sets(edits, record, param)) record.unset(param);
    }
    check_keys_apply(record);
}

}  // namespace

std::string Address::path() const {
    std::string path = section->name;
    for (const std::string_view part : {std::string_view(item), param != nullptr ? param->key : ""}) {
        if (!part.empty()) path.append(path.empty() ? "" : ".").append(part);
    }
    return path;
}

Address address_of_value(const Physics& physics, std::string_view path, const Origin& origin) {
    const auto [section, rest] = split_section(physics, path, origin);
    if (!section->is_list) return {section, "", &section->param(rest, origin)};
    const std::size_t dot = rest.rfind('.');
    if (dot == std::string_view::npos) {
        throw InputError(origin, fmt::format("say which {0} by index or name, as in {0}.0.{1}", section->name, rest));
    }
    return {section, std::string(rest.substr(0, dot)), &section->param(rest.substr(dot + 1), origin)};
}

Address address_of_item(const Physics& physics, std::string_view path, const Origin& origin) {
    const auto [section, rest] = split_section(physics, path, origin);
    if (!section->is_list)
        throw InputError(origin, fmt::format(R"("{}" is not a shape, source or receiver such as "source.0")", path));
    return {section, std::string(rest)};
}

const Record& record_at(const Scene& scene, const Address& address, const Origin& origin) {
    return scene.records(address.section->name)[index_of(scene, address, origin)];
}

const Record* find_record(const Scene& scene, const Address& address) {
    const std::string& section = address.section->name;
    return address.section->is_list ? scene.find(section, address.item) : &scene.table(section);
}

std::string path_of(const Record& item) { return Address{&item.section(), item[key::name]}.path(); }

std::string path_of(const Record& record, const ParamInfo& param) {
    return Address{&record.section(), record.section().is_list ? record[key::name] : "", &param}.path();
}

Scene edited(Scene scene, const Edits& edits) {
    for (const Edit& edit : edits) std::visit([&](const auto& change) { apply(scene, change, edits); }, edit);
    for (const Section& section : scene.physics().sections()) {
        for (Record& record : scene.records_to_edit(section.name)) drop_unused_keys(record, edits);
    }
    return scene;
}

Edits meaningful(const Scene& scene, Edits edits) {
    Scene after = scene;
    for (const Edit& edit : edits) std::visit([&](const auto& change) { apply(after, change, edits); }, edit);
    std::erase_if(edits, [&](const Edit& edit) {
        const Set* set = std::get_if<Set>(&edit);
        if (set == nullptr) return false;
        const Address address = address_of_value(scene.physics(), set->path);
        const Record* record = find_record(after, address);
        return record != nullptr && !record->uses(*address.param);
    });
    return edits;
}

void check_keys_apply(const Record& record) {
    for (const ParamInfo& param : record.section().params) {
        if (!record.has(param) || record.uses(param)) continue;
        throw InputError(record.origin(param), fmt::format("\"{}\" has no meaning for this {}. {}", param.key,
                                                           record.section().name, param.help));
    }
}

std::set<std::string> used_names(const Scene& scene, std::string_view section) {
    std::set<std::string> used;
    const auto note = [&](const Record& item) { used.insert(item.value_or(key::name, {})); };
    std::ranges::for_each(scene.records(section), note);
    for (const Event& event : scene.events) {
        for (const Edit& edit : event.edits) {
            if (const Add* add = std::get_if<Add>(&edit)) note(add->item);
            if (const Remove* remove = std::get_if<Remove>(&edit))
                used.insert(remove->path.substr(remove->path.find('.') + 1));
        }
    }
    return used;
}

std::string unused_name(const Scene& scene, std::string_view section, std::string_view stem) {
    const std::set<std::string> used = used_names(scene, section);
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("{}{}", stem, number); !used.contains(name)) return name;
    }
}

}  // namespace wt
