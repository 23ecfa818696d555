#include "engine/model/faulting.hpp"

#include <fmt/format.h>

#include "engine/model/shapes.hpp"

namespace wt {
namespace {

constexpr std::size_t most_faults = 50;

Point slip_of(const Record& fault) { return down_dip(fault) * (fault[key::shape::fault_throw] / down_dip(fault).z); }

// The hanging wall slides along the fault, so an outline that crosses it gains a stretch along it.
Points displaced(const Points& polygon, const Record& fault) {
    const Point slip = slip_of(fault), origin = fault[key::shape::at];
    const Point upward = down_dip(fault).turned(radians(fault[key::shape::dip] > 0 ? -90 : 90));
    const auto height = [&](Point corner) { return (corner - origin).dot(upward); };
    Points moved;
    Point last = polygon.back();
    for (const Point corner : polygon) {
        const bool hangs = height(corner) > 0;
        if (hangs != (height(last) > 0)) {
            const Point cut = between(last, corner, height(last) / (height(last) - height(corner)));
            moved.insert(moved.end(), {hangs ? cut : cut + slip, hangs ? cut + slip : cut});
        }
        moved.push_back(hangs ? corner + slip : corner);
        last = corner;
    }
    return moved;
}

Record faulted(Record layer, std::span<const Record> faults, const Grid& grid) {
    namespace k = key::shape;
    // Rock slides in from beyond the model.
    double margin = 2 * layer[k::feather] + 4 * grid.spacing;
    for (const Record& fault : faults) margin += slip_of(fault).length();
    Points polygon = top_of_layer(layer, grid, margin);
    const Points top = polygon;
    if (layer.has(k::bottom)) {
        for (auto corner = top.rbegin(); corner != top.rend(); ++corner)
            polygon.push_back(*corner + Point{0, layer[k::bottom] - layer[k::top]});
    } else {
        const double floor = std::max(grid.size.z, std::ranges::max(top, {}, &Point::z).z) + margin;
        polygon.insert(polygon.end(), {{top.back().x, floor}, {top.front().x, floor}});
    }
    for (const Record& fault : faults) polygon = displaced(polygon, fault);
    return layer.set(k::kind, std::string("polygon")).set(k::points, polygon, layer.origin());
}

}  // namespace

Point down_dip(const Record& fault) {
    const double dip = fault[key::shape::dip];
    return Point{dip > 0 ? 1.0 : -1.0, 0}.turned(radians(dip));
}

std::vector<Record> with_layers_faulted(std::vector<Record> shapes, const Grid& grid) {
    std::vector<Record> faults;
    std::ranges::copy_if(shapes, std::back_inserter(faults), is_geological_fault);
    if (faults.size() > most_faults)
        throw InputError(faults.back().origin(), fmt::format("a scene holds at most {} faults", most_faults));
    std::span<const Record> later = faults;
    for (Record& shape : shapes) {
        if (later.empty()) break;
        if (is_geological_fault(shape)) later = later.subspan(1);
        if (shape[key::shape::kind] == ShapeKind::layer) shape = faulted(shape, later, grid);
    }
    return shapes;
}

}  // namespace wt
