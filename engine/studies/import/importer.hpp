// The kinds of data file that belong to one physics.
#pragma once

#include "engine/files/format.hpp"
#include "engine/files/table.hpp"
#include "engine/model/physics.hpp"
#include "engine/studies/import/ground.hpp"

namespace wt {

// What `inspect` says of a list.
struct ListSummary {
    std::string format;
    std::size_t count = 0;
    std::optional<double> magnitude;
};

enum class Suitability : int { none, poor, fair, best };

class Importer {
public:
    virtual ~Importer() = default;

    // These give nothing for a file of another kind.
    virtual Plan plan_for(const Input& file, FileFormat format) const = 0;
    virtual std::optional<ListSummary> summarise(const Input& /*file*/, FileFormat /*format*/) const { return {}; }
    // A grid of heights goes to the physics that it suits best, unless the user chooses another. `open` may be null.
    virtual Suitability suitability(const HeightGrid& /*ground*/, const Scene* /*open*/) const {
        return Suitability::none;
    }
    virtual void plan_ground(ImportWizard& /*wizard*/, const HeightGrid& /*ground*/) const {}
    // Asks whatever else the open scene needs, to take a table as what a receiver observed.
    virtual void ask_about_observed(ImportWizard& /*wizard*/, const Table& /*table*/) const {}
};

// Of every physics.
std::vector<const Importer*> all_importers();

}  // namespace wt
