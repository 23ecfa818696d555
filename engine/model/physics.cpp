#include "engine/model/physics.hpp"

#include "engine/model/seed_codes.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/processing_keys.hpp"
#include "engine/scene/seismogram_keys.hpp"

namespace wt {

namespace {

std::vector<Section> shared_sections(std::span<const Property> properties) {
    std::vector<ParamInfo> params;
    Section medium{"medium"};
    for (const Property& property : properties) {
        params.push_back(property.param);
        if (property.param.type == Type::number) medium.params.push_back(property.param);
    }
    std::vector<Section> sections{key::top::section(), key::grid::section(), key::edges::section(), medium};
    for (const ParamInfo& param : medium.params) sections.push_back(key::file::section(param));
    sections.insert(sections.end(), {key::picture::section(), key::picture::colour_section(params),
                                     key::output::section(), key::view::section(params), key::shape::section(params),
                                     key::source::section(), key::receiver::section()});
    return sections;
}

// What every physics has, whatever it has made of its other keys.
void add_item_keys(const Physics::Traits& traits, Schema& schema) {
    if (const ParamInfo* frequency = schema.section("source").find(key::source::frequency.key);
        frequency != nullptr && traits.size.y == 0)
        schema.add_stand_in("source", key::source::wavelength, key::source::frequency);
    Section labels = key::label::section();
    for (ParamInfo& param : labels.params) {
        if (param.unit == Unit::metre) param.unit = traits.place_unit;
    }
    schema.append_section(std::move(labels));
    for (const Section& section : schema.sections()) {
        if (!section.is_placed()) continue;
        ParamInfo off = key::item::off;
        off.effect = std::ranges::max(section.params, {}, &ParamInfo::effect).effect;
        std::vector<ParamInfo>& params = schema.section_to_edit(section.name).params;
        params.insert(params.end(), {off, key::item::locked});
    }
}

void adapt_view_to(const Physics::Traits& traits, Schema& schema) {
    for (const Theory* theory : traits.theories)
        schema.param_to_edit("view", key::view::theory).choices.push_back(theory->name);
    for (const ParamInfo* tool : {&key::view::ruler, &key::view::protractor, &key::view::profile})
        schema.param_to_edit("view", *tool).unit = traits.place_unit;
    if (traits.displays.size() == 1) return;
    ParamInfo field = key::view::field;
    field.fallback = std::string(traits.displays.front().name);
    field.choices.clear();
    for (const Display& display : traits.displays) field.choices.push_back(display.name);
    schema.add_params("view", {field}, key::view::show);
}

}  // namespace

Physics::Physics(Traits traits, const Parts& parts)
    : traits_(std::move(traits)), schema_(traits_.name, *this, shared_sections(traits_.properties)), parts_(parts) {
    const RecordedField& first = traits_.fields.front();
    if (traits_.displays.empty())
        traits_.displays.push_back({first.name, first.label, {Observable::Kind::field, first.index}});
    adapt_view_to(traits_, schema_);
    if (traits_.second_order_solver != nullptr) schema_.add_params("grid", {key::grid::order}, key::grid::detail);
    if (parts.adapt_keys != nullptr) parts.adapt_keys(schema_);
    if (schema_.has("survey")) add_processing(schema_);
    if (seed_component(first.name) != nullptr) add_seismogram_keys(schema_);
    add_item_keys(traits_, schema_);
    schema_.append_section(key::film::section());
    schema_.append_section(key::cue::section(schema_.section("view"), traits_.place_unit));
}

const Property* Physics::property(std::string_view key) const {
    const auto found =
        std::ranges::find(traits_.properties, key, [](const Property& property) { return property.param.key; });
    return found == traits_.properties.end() ? nullptr : &*found;
}

const Display& Physics::display(std::string_view name) const {
    return *std::ranges::find(traits_.displays, name, &Display::name);
}

const Display& Physics::display(const Record& view) const {
    return traits_.displays.size() > 1 ? display(view[key::view::field]) : traits_.displays.front();
}

const Property* Physics::wall() const {
    const auto found =
        std::ranges::find(traits_.properties, Type::flag, [](const Property& property) { return property.param.type; });
    return found == traits_.properties.end() ? nullptr : &*found;
}

}  // namespace wt
