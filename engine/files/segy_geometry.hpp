// What the coordinates in trace headers say about a set of traces.
#pragma once

#include "engine/files/samples.hpp"
#include "engine/files/segy_layout.hpp"

namespace wt {

class TraceGeometry {
public:
    explicit TraceGeometry(bool has_cdp) : has_cdp_(has_cdp) {}

    void add(const segy::Header& header);

    // The axis that runs from trace to trace. `unit` is that of lengths in the file, if it says.
    Samples::Side side(const std::string& unit) const;
    // One source has fired into receivers at many offsets.
    bool is_shot() const;

private:
    bool has_cdp_;
    segy::CoordinateUnits units_{};
    Points cdps_, groups_, sources_;
    std::vector<int> offsets_;
};

}  // namespace wt
