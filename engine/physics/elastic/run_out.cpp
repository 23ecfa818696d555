#include "engine/physics/elastic/run_out.hpp"

#include "engine/model/physics.hpp"
#include "engine/physics/elastic/keys.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

// A stretch of an edge between two boundaries that return most of a wave.
struct Guide {
    int cells = 0;
    double slowest = std::numeric_limits<double>::infinity(), fastest = 0;
};

std::vector<Guide> guides_at(const Model& model, Axis axis, Side side) {
    const Grid& grid = model.grid();
    const Axis along = other_than(axis);
    const int length = grid.cells().end(along);
    std::vector<Guide> guides;
    Guide open;
    bool has_start = grid.lattice.edges[along][low_side] != Edge::absorbing;
    const auto close = [&] {
        if (has_start && open.cells > 0) guides.push_back(open);
        open = {}, has_start = true;
    };
    double last_impedance = 0;
    for (int i = 0; i < length; ++i) {
        const Material here = model.material_at_edge(axis, side, i);
        const double vp = here[Elastic::vp], impedance = model.is_masked(here) ? 0 : here[Elastic::density] * vp;
        if (i > 0 && (impedance > 3 * last_impedance || last_impedance > 3 * impedance)) close();
        last_impedance = impedance;
        if (impedance == 0) continue;
        open = {open.cells + 1, std::min<double>(open.slowest, here[Elastic::vs] > 0 ? here[Elastic::vs] : vp),
                std::max(open.fastest, vp)};
    }
    if (grid.lattice.edges[along][high_side] != Edge::absorbing) close();
    return guides;
}

// Found by trial: 40 thicknesses or 40 wavelengths return under 1.5 %. A short run needs less, since the waves that a
// short one returns are slow.
double cells_for(const Model& model, const Guide& guide, const Record& source) {
    const double spacing = model.grid().spacing;
    const double wavelength = guide.slowest / source[key::source::frequency] / spacing;
    // Much shorter waves cross a guide as rays, and a probe's beam soonest. But a plane wave is always at its cut-off.
    const double rays_from = key::probe::is_probe(source) ? 5 : 14;
    if (guide.cells > rays_from * wavelength && !key::place::is_line(source)) return 0;
    return std::min({40.0 * guide.cells, 40 * wavelength, 0.45 * guide.fastest * model.scene().duration() / spacing});
}

// The S speed of the fastest solid along an edge whose waves run backward; 0 if there is none.
double backward_speed_at(const Model& model, Axis axis, Side side) {
    double fastest = 0;
    for (int i = 0; i < model.grid().cells().end(other_than(axis)); ++i) {
        const Material here = model.material_at_edge(axis, side, i);
        const float vs = here[Elastic::vs];
        if (vs <= fastest || model.is_masked(here)) continue;
        if (Elastic::backward_of([&](int property) { return here[property]; }, axis) > 1e-3F) fastest = vs;
    }
    return fastest;
}

// The ramp must look gentle to a wave that grazes the whole edge, and so span its first Fresnel zone.
double cells_for_grazing(const Model& model, Axis axis, double speed, const Record& source) {
    const double wavelength = speed / source[key::source::frequency] / model.grid().spacing;
    const double length = model.grid().cells().end(other_than(axis));
    return std::min(std::max(4 * wavelength, 1.6 * std::sqrt(wavelength * length)),
                    speed * model.scene().duration() / model.grid().spacing);
}

}  // namespace

int run_out_along(const Model& model, Axis axis) {
    const Record& edges = model.scene().table("edges");
    if (edges.has(key::edges::run_out))
        return static_cast<int>(axis == X ? edges[key::edges::run_out].x : edges[key::edges::run_out].z);
    double cells = 0;
    for (const Side side : {low_side, high_side}) {
        if (model.scene().sources().empty() || model.grid().lattice.edges[axis][side] != Edge::absorbing) continue;
        const std::vector<Guide> guides = guides_at(model, axis, side);
        const double backward_speed = backward_speed_at(model, axis, side);
        for (const Record& source : model.scene().sources()) {
            for (const Guide& guide : guides) cells = std::max(cells, cells_for(model, guide, source));
            cells = std::max(cells, cells_for_grazing(model, axis, backward_speed, source));
        }
    }
    return static_cast<int>(std::min(cells, key::edges::run_out.range.high));
}

}  // namespace wt
