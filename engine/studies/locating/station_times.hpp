// How long P and S waves take between a station and any place, and so how far behind P the S wave comes: its lag.
//
// A flat model is taken as it is. In three dimensions the ground under the station is taken to go on in level layers,
// as an observatory would take it, so that the times depend on range and depth alone.
#pragma once

#include <memory>
#include <optional>

#include "engine/model/model.hpp"

namespace wt {

class StationTimes {
public:
    StationTimes(const Model& model, Point station);
    // The same, kept for as long as the medium stays as it is.
    static std::shared_ptr<const StationTimes> of(const Model& model, Point station);

    Point station() const { return station_; }
    // Nothing where the wave does not come: in empty space, and for S in a liquid.
    std::optional<double> p_time(Point place) const { return read(p_, place); }
    std::optional<double> lag(Point place) const { return read(lag_, place); }

    // The places that have this lag. In three dimensions they are those at one depth, as they lie on the map.
    std::vector<Points> locus(double wanted, double depth) const;

private:
    std::optional<double> read(const std::vector<float>& values, Point place) const;
    std::vector<Points> circle(double wanted, double depth) const;

    Point station_;
    bool is_3d_;
    int nx_ = 0, nz_ = 0;
    double spacing_ = 1;
    std::vector<float> p_, lag_;  // at the nodes of an Eikonal; NaN where there is none
};

}  // namespace wt
