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
    const int at = side == low_side ? 0 : grid.cells().end(axis) - 1, length = grid.cells().end(along);
    std::vector<Guide> guides;
    Guide open;
    bool has_start = grid.lattice.edges[along][low_side] != Edge::absorbing;
    const auto close = [&] {
        if (has_start && open.cells > 0) guides.push_back(open);
        open = {}, has_start = true;
    };
    double last_impedance = 0;
    for (int i = 0; i < length; ++i) {
        const Material here = axis == X ? model.material(at, i) : model.material(i, at);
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

}  // namespace

int run_out_along(const Model& model, Axis axis) {
    const Record& edges = model.scene().table("edges");
    if (edges.has(key::edges::run_out))
        return static_cast<int>(axis == X ? edges[key::edges::run_out].x : edges[key::edges::run_out].z);
    double cells = 0;
    for (const Side side : {low_side, high_side}) {
        if (model.scene().sources().empty() || model.grid().lattice.edges[axis][side] != Edge::absorbing) continue;
        for (const Guide& guide : guides_at(model, axis, side)) {
            for (const Record& source : model.scene().sources())
                cells = std::max(cells, cells_for(model, guide, source));
        }
    }
    return static_cast<int>(std::min(cells, key::edges::run_out.range.high));
}

}  // namespace wt
