#include "engine/scene/scene.hpp"

#include "engine/physics/physics.hpp"

namespace wt {
namespace {

Effect effect_between(const Record& before, const Record& after) {
    Effect effect = Effect::redraw;
    for (const ParamInfo& param : before.section().params) {
        const Value *a = before.value(param), *b = after.value(param);
        if (a == nullptr || b == nullptr ? a != b : *a != *b) effect = std::max(effect, param.effect);
    }
    return effect;
}

}  // namespace

Scene::Scene(const Physics& physics) : physics_(&physics) {
    for (const Section& section : physics.sections()) {
        std::vector<Record>& records = records_[section.name];
        if (!section.is_list) records.emplace_back(section);
    }
}

std::span<const Record> Scene::records(std::string_view section) const {
    const auto found = records_.find(section);
    return found == records_.end() ? std::span<const Record>() : found->second;
}

std::vector<Record>& Scene::records_to_edit(std::string_view section) { return records_.at(std::string(section)); }

const Record& Scene::survey() const {
    static const Section section = key::survey::section();
    static const Record single_shot(section);
    return records("survey").empty() ? single_shot : table("survey");
}

const Record* Scene::find(std::string_view section, std::string_view name) const {
    for (const Record& item : records(section)) {
        if (item.has(key::name) && item[key::name] == name) return &item;
    }
    return nullptr;
}

const ModelFile* Scene::file_of(const ParamInfo& property) const {
    const auto found = files.find(property.key);
    return found == files.end() ? nullptr : found->second.get();
}

Effect effect_between(const Scene& before, const Scene& after) {
    if (&before.physics() != &after.physics()) return Effect::restart;
    Effect effect = Effect::redraw;
    for (const Section& section : before.physics().sections()) {
        const auto old_records = before.records(section.name), new_records = after.records(section.name);
        if (std::ranges::equal(old_records, new_records)) continue;
        effect = std::max(effect, section.is_list ? Effect::medium : effect_between(old_records[0], new_records[0]));
    }
    return effect;
}

}  // namespace wt
