// The tables and keys that the scenes of one physics may hold.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/record.hpp"

namespace wt {

class Physics;

// Records and addresses point into a schema, so it changes only while its physics is being set up.
class Schema {
public:
    Schema(std::string_view name, const Physics& physics, std::vector<Section> sections)
        : name_(name), physics_(physics), sections_(std::move(sections)) {}

    std::string_view name() const { return name_; }
    // A scene carries this along for the layers above it, and never looks inside.
    const Physics& physics() const { return physics_; }
    // In the order in which a scene is saved.
    std::span<const Section> sections() const { return sections_; }
    const Section& section(std::string_view name) const;
    bool has(std::string_view section) const;

    Section& section_to_edit(std::string_view name);
    ParamInfo& param_to_edit(std::string_view section, const ParamInfo& shared);
    void add_params(std::string_view section, const std::vector<ParamInfo>& params, const ParamInfo& after);
    // A key that gives another in other terms. An edit of either takes the other away.
    void add_stand_in(std::string_view section, ParamInfo stand_in, const ParamInfo& original);
    void remove_params(std::string_view section, const std::vector<ParamInfo>& params);
    void add_section(Section section, std::string_view before = "output");
    void append_section(Section section) { sections_.push_back(std::move(section)); }
    void replace_section(const Section& section) { section_to_edit(section.name) = section; }
    void remove_section(std::string_view name);

    // What to tell someone who writes a table that does not exist, by its name.
    std::map<std::string_view, std::string> hints;

private:
    std::string_view name_;
    const Physics& physics_;
    std::vector<Section> sections_;
};

}  // namespace wt
