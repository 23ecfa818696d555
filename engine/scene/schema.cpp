#include "engine/scene/schema.hpp"

namespace wt {

bool Schema::has(std::string_view section) const { return std::ranges::count(sections_, section, &Section::name) > 0; }

const Section& Schema::section(std::string_view name) const {
    const auto found = std::ranges::find(sections_, name, &Section::name);
    if (found == sections_.end()) throw std::logic_error("no section is named " + std::string(name));
    return *found;
}

Section& Schema::section_to_edit(std::string_view name) { return sections_[&section(name) - sections_.data()]; }

ParamInfo& Schema::param_to_edit(std::string_view section, const ParamInfo& shared) {
    return *std::ranges::find(section_to_edit(section).params, shared.key, &ParamInfo::key);
}

void Schema::add_params(std::string_view section, const std::vector<ParamInfo>& params, const ParamInfo& after) {
    std::vector<ParamInfo>& own = section_to_edit(section).params;
    own.insert(std::ranges::find(own, after.key, &ParamInfo::key) + 1, params.begin(), params.end());
}

void Schema::add_stand_in(std::string_view section, ParamInfo stand_in, const ParamInfo& original) {
    ParamInfo& own = param_to_edit(section, original);
    own.replaces.push_back(stand_in.key);
    stand_in.replaces = {own.key};
    stand_in.stands_for = own.key;
    stand_in.effect = own.effect;
    stand_in.applies = own.applies;
    add_params(section, {stand_in}, original);
}

void Schema::remove_params(std::string_view section, const std::vector<ParamInfo>& params) {
    std::erase_if(section_to_edit(section).params,
                  [&](const ParamInfo& own) { return std::ranges::count(params, own.key, &ParamInfo::key) > 0; });
}

void Schema::add_section(Section section, std::string_view before) {
    sections_.insert(std::ranges::find(sections_, before, &Section::name), std::move(section));
}

void Schema::remove_section(std::string_view name) {
    sections_.erase(std::ranges::find(sections_, name, &Section::name));
}

}  // namespace wt
