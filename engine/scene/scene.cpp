#include "engine/scene/scene.hpp"

#include "engine/scene/record_list.hpp"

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

// Of lists that differ. An item that comes, goes or changes its place or its name costs as much as any of its keys.
Effect effect_between(const Section& section, std::span<const Record> before, std::span<const Record> after) {
    const Effect dearest = std::ranges::max_element(section.params, {}, &ParamInfo::effect)->effect;
    if (before.size() != after.size()) return dearest;
    const auto [head, tail] = untouched_between(before, after);
    Effect effect = Effect::acquisition;
    for (std::size_t i = head; i < after.size() - tail && effect < dearest; ++i) {
        if (before[i].value_or(key::name, {}) != after[i].value_or(key::name, {})) return dearest;
        if (before[i] != after[i]) effect = std::max(effect, effect_between(before[i], after[i]));
    }
    return effect;
}

bool are_equal(std::span<const Record> a, std::span<const Record> b) {
    return a.size() == b.size() && (a.data() == b.data() || std::ranges::equal(a, b));
}

}  // namespace

Scene::Scene(const Schema& schema) : schema_(&schema) {
    for (const Section& section : schema.sections()) {
        lists_[section.name] =
            std::make_shared<RecordList>(section.is_list ? std::vector<Record>() : std::vector{Record(section)});
    }
}

std::span<const Record> Scene::records(std::string_view section) const {
    const auto found = lists_.find(section);
    return found == lists_.end() ? std::span<const Record>() : found->second->records();
}

void Scene::replace_records(std::string_view section, std::vector<Record> records) {
    lists_.at(section) = std::make_shared<RecordList>(std::move(records));
}

RecordList& Scene::list_to_edit(std::string_view section) {
    std::shared_ptr<RecordList>& list = lists_.at(section);
    if (list.use_count() > 1) list = std::make_shared<RecordList>(*list);
    return *list;
}

std::vector<Record>& Scene::records_to_edit(std::string_view section) {
    return list_to_edit(section).records_to_edit();
}

Record& Scene::record_to_edit(std::string_view section, std::size_t index) {
    return list_to_edit(section).record_to_edit(index);
}

const Record& Scene::survey() const {
    static const Section section = key::survey::section();
    static const Record single_shot(section);
    return records("survey").empty() ? single_shot : table("survey");
}

const Record* Scene::find(std::string_view section, std::string_view name) const {
    const auto list = lists_.find(section);
    return list == lists_.end() ? nullptr : list->second->find(name, RecordList::Case::exact);
}

const Record* Scene::find_in_any_case(std::string_view section, std::string_view name) const {
    const auto list = lists_.find(section);
    return list == lists_.end() ? nullptr : list->second->find(name, RecordList::Case::any);
}

bool Scene::operator==(const Scene& other) const {
    const auto is_equal = [&](const Section& section) {
        return are_equal(records(section.name), other.records(section.name));
    };
    return schema_ == other.schema_ && std::ranges::all_of(schema_->sections(), is_equal) && events == other.events &&
           steps == other.steps;
}

Effect effect_between(const Scene& before, const Scene& after) {
    if (&before.schema() != &after.schema()) return Effect::restart;
    Effect effect = Effect::redraw;
    for (const Section& section : before.schema().sections()) {
        const auto old_records = before.records(section.name), new_records = after.records(section.name);
        if (section.is_direction || are_equal(old_records, new_records)) continue;
        effect = std::max(effect, section.is_list ? effect_between(section, old_records, new_records)
                                                  : effect_between(old_records[0], new_records[0]));
    }
    return effect;
}

}  // namespace wt
