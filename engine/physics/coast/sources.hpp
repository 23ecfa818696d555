// What stirs the water of a coast. This file has what all sources share, and those that act at once: a hump, a solitary
// wave and a dam. edge_waves.hpp and ocean.hpp have the rest.
#pragma once

#include "engine/model/emitter.hpp"

namespace wt {

// Throws an InputError for a source that cannot be.
void complete_surge(Scene& scene, Record& source);
std::unique_ptr<Emitter> make_surge_emitter(const Record& source, double now);

// In metres, with the defaults.
double height_of_surge(const Scene& scene, const Record& source);
double radius_of_surge(const Record& hump, const Grid& grid);
double length_of_surge(const Model& model, const Record& source);  // 0 if it has none
double arrival_height_of(const Scene& scene);

// Where a solitary wave or the water of a dam goes: a unit vector in metres, right and down the screen.
Point heading_of_surge(const Model& model, const Record& source);

// Why it will do nothing, as the rest of a sentence about it; or nothing.
std::string doubt_about_surge(const Model& model, const Record& source);

// `value(x, z)` for each cell.
template <class Function>
std::vector<float> over_cells(const Rect& cells, Function value) {
    std::vector<float> values(cells.area());
#pragma omp parallel for if (values.size() > 10'000)
    for (int z = cells.z0; z < cells.z1; ++z) {
        for (int x = cells.x0; x < cells.x1; ++x)
            values[static_cast<std::size_t>(z - cells.z0) * cells.width() + (x - cells.x0)] =
                static_cast<float>(value(x, z));
    }
    return values;
}

}  // namespace wt
