// The kinds of data file that belong to one physics.
#pragma once

#include "engine/files/format.hpp"
#include "engine/files/table.hpp"
#include "engine/model/physics.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {

// What `inspect` says of a list.
struct ListSummary {
    std::string format;
    std::size_t count = 0;
    std::optional<double> magnitude;
};

class Importer {
public:
    virtual ~Importer() = default;

    // These give nothing for a file that is not this physics' own.
    virtual Plan plan_for(const Input& file, FileFormat format) const = 0;
    virtual std::optional<ListSummary> summarise(const Input& /*file*/, FileFormat /*format*/) const { return {}; }
    // Asks whatever else the open scene needs, to take a table as what a receiver observed.
    virtual void ask_about_observed(ImportWizard& /*wizard*/, const Table& /*table*/) const {}
};

// Of every physics that has one.
std::vector<const Importer*> all_importers();

}  // namespace wt
