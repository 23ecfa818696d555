// The wave over a patch of ocean in the course of time, as a NumPy archive. docs/nesting.md gives its arrays.
#pragma once

#include "engine/files/input.hpp"
#include "engine/files/surfer.hpp"

namespace wt {

struct OceanRecord {
    GeoGrid depth;                   // of the still sea, and 0 on land
    double start = 0, interval = 1;  // the time of the first frame, and from one to the next
    // Frame after frame, each with the nodes of `depth`. The last two are the velocity, as a mean over the depth.
    std::vector<float> height, east, north;

    std::size_t nodes() const { return depth.values.size(); }
    int frames() const { return static_cast<int>(height.size() / nodes()); }
    double end() const { return start + (frames() - 1) * interval; }
};

bool is_ocean_record(const Input& file);
OceanRecord read_ocean_record(const Input& file);
void write_ocean_record(const std::filesystem::path& path, const OceanRecord& record);

}  // namespace wt
