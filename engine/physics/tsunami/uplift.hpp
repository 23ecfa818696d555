// How each kind of tsunami source raises the sea.
#pragma once

#include "engine/model/channels.hpp"
#include "engine/model/emitter.hpp"
#include "engine/physics/tsunami/fault.hpp"

namespace wt {

// Reads the files that the sources name, and checks each fault. Throws an InputError.
void complete_uplifts(Scene& scene, const Grid& grid);

// Its own, or those of its file; none for a hump or a grid.
std::vector<Fault> faults_of(const Scene& scene, const Record& source);
// Whether it names a table whose faults have no anchor.
bool assumes_centres(const Scene& scene, const Record& source);

// Of the surface, from the patches that slip after one time and by another. Over land as well; the solver leaves that
// dry.
Uplift uplift_of(const Model& model, const Record& source, TimeSpan slipping = {-1, INFINITY});

// Roughly, and at no cost: its highest point, and the length of its shortest wave that matters.
struct UpliftSize {
    double height = 0, wavelength = 0;
};
UpliftSize size_of_uplift(const Scene& scene, const Grid& grid, const Record& source);

double radius_of_hump(const Record& source, const Grid& grid);

// It lifts the sea as soon as it appears, or as each patch slips.
std::unique_ptr<Emitter> make_uplift_emitter(const Record& source, double now);

}  // namespace wt
