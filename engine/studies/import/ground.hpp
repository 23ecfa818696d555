// Grids of heights, which more than one physics may take for its ground.
#pragma once

#include "engine/files/geographic.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {

struct HeightGrid {
    const Input& file;
    const GeoGrid& grid;
    std::optional<double> scale;  // from its values to elevations in metres; none if they are an uplift
};

// Asks what the values are and which physics is to have them, and leaves the rest to that one's Importer.
Plan plan_for_ground(const Input& file);

// Starts a scene that has the file for its elevation.
void start_on_ground(ImportWizard& wizard, std::string_view physics, const HeightGrid& ground);

}  // namespace wt
