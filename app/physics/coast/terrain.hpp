// The lie of the land without what is built on it, and how much taller than life it is drawn.
#pragma once

#include <memory>

#include "app/view/relief.hpp"
#include "engine/model/model.hpp"

namespace wt {

class Terrain {
public:
    explicit Terrain(const Model& model);

    // In metres, as are all these. It is the still sea where that covers the ground.
    double height_at(Point offset) const;

    Range heights;        // of the ground
    double tide = 0;      // the level of the still sea
    double head = 0;      // that of the highest water at rest
    double datum = 0;     // the height that the camera looks at
    Point cell;           // its sides, as they are drawn
    double length = 1;    // of the model's longer side
    double exaggeration;  // before `view.relief`

private:
    double ground_at(int x, int z) const;

    Grid grid_;
    Painting painting_;
};

// One of these steps from 1 to 10, times a power of ten.
double nearest_of(std::initializer_list<double> steps, double wanted);

std::shared_ptr<const Terrain> terrain_of(const Model& model);
// With `view.relief`.
double exaggeration_of(const Model& model);
Relief relief_of(const Model& model);

}  // namespace wt
