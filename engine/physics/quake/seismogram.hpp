// The three channels of a station, as seismologists read them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/physics/quake/keys.hpp"
#include "engine/sim/traces.hpp"

namespace wt {

struct Station {
    std::string name, receiver;
    bool in_line = false;
    std::size_t first_channel = 0;  // east, with north and up after it
    Point offset;                   // on the map, from the epicentre of the first source

    double distance() const { return offset.length(); }
    // From the epicentre, in degrees clockwise from north.
    double azimuth() const { return std::fmod(degrees(std::atan2(offset.x, offset.y)) + 360, 360); }
};

std::vector<Station> stations_of(const Model& model, const std::vector<Channel>& channels);

// Up, then north and east or radial and transverse, from Traces::first_row().
using Seismogram = std::array<std::vector<float>, 3>;
Seismogram seismogram_of(const Traces& traces, const Station& station, Components components, Quantity quantity);

}  // namespace wt
