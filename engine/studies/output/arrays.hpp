// Snapshots, maps and the model: as NumPy arrays, and in the other formats that are wanted.
#pragma once

#include "engine/files/surfer.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/studies/output/destination.hpp"

namespace wt {

// Throws if the wavefield has overflowed.
void check_finite(const Simulation& simulation);

// STEM.npy, or STEM-FIELD.npy for each of several fields. In three dimensions only the VTK file holds more than the
// surface.
void write_snapshot(const Simulation& simulation, const Destination& to, const std::string& stem);

// A file for each property, and model.vti for all.
void write_model(const Simulation& simulation, const Destination& to);

// STEM.npy, of values over Grid::picture. Gaps are NaN.
void write_picture(const Grid& grid, std::vector<float> values, std::string_view unit, const Destination& to,
                   const std::string& stem, bool has_gaps = false);
// The root of a map of squares.
void write_peaks(const Simulation& simulation, Observable map, const Destination& to, const std::string& stem);
// Whichever of intensity and peak the view shows, unless the physics keeps maps of its own.
void write_shown_map(const Simulation& simulation, const Destination& to);

// The names of the files that those write. A map is one picture.
Texts snapshot_files(const Simulation& simulation, const Destination& to, const std::string& stem);
Texts model_files(const Simulation& simulation, const Destination& to);
Texts picture_files(const Grid& grid, const Destination& to, const std::string& stem);
Texts shown_map_files(const Scene& scene, const Grid& grid, const Destination& to);

// For a grid on the sphere.
GeoGrid on_the_map(const Grid& grid, std::vector<float> values);

}  // namespace wt
