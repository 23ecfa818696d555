#include "engine/physics/quake/taps.hpp"

#include <numbers>

#include "engine/model/wavelet.hpp"
#include "engine/physics/quake/awp_input.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "kernels/equations/quake.hpp"

namespace wt {
namespace {

constexpr std::array units{Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}};  // by Axis
constexpr double most_patches = 8192;

struct Spread {
    int width;
    // It gives even and odd cells the same weight. They relax at different rates, and a source or a station would be
    // stronger or weaker with the cell that it fell in. It also keeps the grid's shortest waves from being made.
    bool is_even_handed;
};
constexpr Spread for_points{6, true}, for_patches{2, false};

struct Weights {
    int first = 0;
    std::vector<double> values;
};

// Lagrange's, on the cells that lie under a surface if there is one. `position` is in cells from the first value.
Weights weights_at(double position, Spread spread, bool has_surface) {
    const int centred = static_cast<int>(std::floor(position)) - spread.width / 2 + 1;
    if (has_surface && centred < 0) spread = {std::min(spread.width, 4), false};
    Weights weights{std::max(static_cast<int>(std::floor(position)) - spread.width / 2 + 1, has_surface ? 0 : centred)};
    double alternating = 0;
    for (int i = 0; i < spread.width; ++i) {
        weights.values.push_back(lagrange(position - (weights.first + i), i, spread.width));
        alternating += i % 2 == 0 ? weights.values.back() : -weights.values.back();
    }
    // The highest difference changes no lower moment.
    double binomial = 1;
    for (int i = 0; i < spread.width && spread.is_even_handed; ++i) {
        weights.values[i] -= std::ldexp(alternating, 1 - spread.width) * binomial;
        binomial *= -(spread.width - 1.0 - i) / (i + 1);
    }
    return weights;
}

Stagger stagger_of(int field, Axis axis) {
    return (Quake::faces_of(field) & bit(axis)) != 0 ? Stagger::face : Stagger::node;
}
bool has_surface(const Grid& grid) { return grid.lattice.edges[Z][low_side] != Edge::absorbing; }

std::vector<Tap> taps_at(const Grid& grid, Point place, int field, Spread spread) {
    const auto along = [&](Axis axis) {
        const double position =
            place.dot(units[axis]) / grid.spacing - (stagger_of(field, axis) == Stagger::node ? 0.5 : 0);
        return weights_at(position, spread, axis == Z && has_surface(grid));
    };
    const Weights x = along(X), y = along(Y), z = along(Z);
    std::vector<Tap> taps;
    for (int j = 0; j < std::ssize(y.values); ++j) {
        for (int n = 0; n < std::ssize(z.values); ++n) {
            for (int i = 0; i < std::ssize(x.values); ++i) {
                const auto weight = static_cast<float>(x.values[i] * y.values[j] * z.values[n]);
                if (std::abs(weight) > 1e-9F)
                    taps.push_back(
                        {.x = x.first + i, .z = z.first + n, .field = field, .weight = weight, .y = y.first + j});
            }
        }
    }
    return taps;
}

// As a density: `strength` over the volume of each cell.
std::vector<Tap> source_taps(const Grid& grid, Point place, int field, Spread spread, double strength) {
    std::vector<Tap> taps = taps_at(grid, place, field, spread);
    const Stagger where = stagger_of(field, Z);
    const bool is_held = grid.lattice.edges[Z][low_side] == (field == Quake::vz ? Edge::rigid : Edge::free);
    std::erase_if(taps, [&](const Tap& tap) { return tap.z == 0 && where == Stagger::face && is_held; });
    for (Tap& tap : taps) {
        const double volume = std::pow(grid.spacing, 3) * (has_surface(grid) ? closure::volume(where, tap.z) : 1);
        tap.weight = static_cast<float>(tap.weight * strength / volume);
    }
    return taps;
}

Element moment_element(const Grid& grid, const Mechanism& mechanism, Point place, Spread spread, double rate) {
    Element element{.is_half_step = true};
    for (int a = 0; a < 3; ++a) {
        for (int b = a; b < 3; ++b) {
            const double share = mechanism.tensor(units[a], units[b]);
            if (std::abs(share) > 1e-12)
                std::ranges::copy(source_taps(grid, place, Quake::stress(a, b), spread, -rate * share),
                                  std::back_inserter(element.taps));
        }
    }
    return element;
}

Element force_element(const Model& model, Point place, Point direction) {
    const double spacing = model.grid().spacing;
    Element element;
    for (const Axis axis : {X, Z, Y}) {
        if (direction.dot(units[axis]) == 0) continue;
        for (Tap tap : source_taps(model.grid(), place, axis, for_points, direction.dot(units[axis]))) {
            const Point centre = Point::xyz(tap.x + 0.5, tap.y + 0.5, tap.z + 0.5) * spacing;
            tap.weight *= 2 / (model.material(centre)[Ground::density] +
                               model.material(centre - units[axis] * spacing)[Ground::density]);
            element.taps.push_back(tap);
        }
    }
    return element;
}

std::vector<Element> listed_elements(const Grid& grid, const Record& source) {
    const Moments& moments = moments_of(source);
    const Spread spread = moments.least == moments.most ? for_points : for_patches;
    // Played faster, it keeps its moment.
    const double strength = -moments.peak * source[key::source::frequency] / moments.frequency;
    std::vector<Element> elements;
    for (const auto& [offset, a, b, rate] : moments.parts) {
        const Point place = source[key::place::at] + offset * source[key::quake::spacing];
        elements.push_back(
            {.taps = source_taps(grid, place, Quake::stress(std::min(a, b), std::max(a, b)), spread, strength),
             .is_half_step = true,
             .signal = &rate});
    }
    return elements;
}

// The peak rate of a pulse whose area is the moment. One that has no area to speak of peaks as a Gaussian would.
double peak_rate(const Record& source) {
    const Wavelet wavelet(source);
    const double area = source.has(key::source::file) ? wavelet.integral(wavelet.lead()) : 0;
    return moment_of(source) /
           (std::abs(area) * wavelet.frequency() > 0.1 ? area : std::numbers::inv_sqrtpi / wavelet.frequency());
}

struct Patch {
    Point at;
    double stiffness = 0;  // its rigidity times its area
};

// About a cell wide, or wider on a fault that would need too many.
std::vector<Patch> patches_of(const Model& model, const Rupture& rupture) {
    const double length = rupture.along.length(), width = rupture.down.length();
    const double side = std::max(model.grid().spacing, std::sqrt(length * width / most_patches));
    const int columns = static_cast<int>(std::ceil(length / side)), rows = static_cast<int>(std::ceil(width / side));
    std::vector<Patch> patches;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Point at = rupture.at((column + 0.5) / columns, (row + 0.5) / rows);
            const Material rock = model.material(at);
            patches.push_back(
                {at, length * width / (columns * rows) * rock[Ground::density] * std::pow(rock[Ground::vs], 2)});
        }
    }
    return patches;
}

double stiffness_of(const std::vector<Patch>& patches) {
    double total = 0;
    for (const Patch& patch : patches) total += patch.stiffness;
    return total;
}

}  // namespace

std::vector<Element> quake_elements(const Model& model, const Record& source) {
    const Point place = source[key::place::at];
    if (source[key::quake::kind] == QuakeKind::force)
        return {force_element(model, place, source[key::quake::direction].unit())};
    if (source[key::quake::kind] == QuakeKind::awp) return listed_elements(model.grid(), source);
    const double rate = peak_rate(source);
    const Mechanism mechanism(source);
    if (source[key::quake::kind] != QuakeKind::fault)
        return {moment_element(model.grid(), mechanism, place, for_points, rate)};

    const Rupture rupture(source, model.grid());
    const std::vector<Patch> patches = patches_of(model, rupture);
    const double total = stiffness_of(patches), speed = rupture_speed_of(model, source);
    std::vector<Element> elements;
    for (const auto& [at, stiffness] : patches) {
        elements.push_back(moment_element(model.grid(), mechanism, at, for_patches, rate * stiffness / total));
        elements.back().delay = (at - rupture.hypocentre).length() / speed;
    }
    return elements;
}

std::vector<Tap> station_taps(const Grid& grid, Point place, Axis axis) {
    std::vector<Tap> taps = taps_at(grid, place, axis, for_points);
    for (Tap& tap : taps) tap.weight *= axis == Z ? -1 : 1;
    return taps;
}

double slip_of(const Model& model, const Record& source) {
    return moment_of(source) / stiffness_of(patches_of(model, Rupture(source, model.grid())));
}

}  // namespace wt
