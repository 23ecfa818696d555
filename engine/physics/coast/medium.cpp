#include "engine/physics/coast/medium.hpp"

#include <fmt/format.h>

#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"
#include "engine/physics/coast/edge_waves.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/sources.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

constexpr double most_houses = 20'000;  // in the square around one shape

// They differ a little in size, by their place in the lattice.
Mark house_at(const Mark& plot, Spot centre, Spot turn, float pitch, int column, int row) {
    const auto half = [&](int variety) { return pitch * (0.24F + 0.03F * static_cast<float>(modulo(variety, 4))); };
    Mark house({.centre = centre,
                .half = {half(column * 7 + row * row), half(row * 5 + column * column)},
                .turn = turn,
                .sharp = true});
    house.outline = house.outline.thickened(1.05F);
    house.sets = plot.sets;
    house.erases = plot.erases;
    house.values = plot.values;
    house.fit_bounds();
    return house;
}

// On a lattice that turns with the shape.
std::vector<Mark> houses_on(const std::vector<Mark>& plots, const Record& shape, const Grid& grid) {
    Rect bounds;
    for (const Mark& plot : plots) bounds = bounds.joined(plot.bounds.cut_to(grid.cells()));
    if (bounds.empty()) return {};
    const Outline& first = plots.front().outline;
    const Spot origin = plots.front().points.empty() ? first.centre : plots.front().points.front(), turn = first.turn;
    const auto pitch = static_cast<float>(shape[key::ground::houses] / grid.spacing);
    const float reach =
        std::hypot(static_cast<float>(bounds.width()), static_cast<float>(bounds.height())) / 2 / pitch + 1;
    if (4 * reach * reach > most_houses)
        throw InputError(shape.origin(key::ground::houses),
                         "these houses would be too many; set them further apart, or in several smaller shapes");

    const Spot middle{static_cast<float>(bounds.x0 + bounds.x1) / 2 - origin.x,
                      static_cast<float>(bounds.z0 + bounds.z1) / 2 - origin.z};
    const float along = (middle.x * turn.x + middle.z * turn.z) / pitch,
                across = (middle.z * turn.x - middle.x * turn.z) / pitch;
    std::vector<Mark> houses;
    for (auto row = std::lround(across - reach); row <= std::lround(across + reach); ++row) {
        for (auto column = std::lround(along - reach); column <= std::lround(along + reach); ++column) {
            const float a = pitch * static_cast<float>(column), b = pitch * static_cast<float>(row);
            const Spot centre{origin.x + a * turn.x - b * turn.z, origin.z + a * turn.z + b * turn.x};
            const auto holds = [&](const Mark& plot) { return plot.outline.contains(plot.points.data(), centre); };
            if (std::ranges::any_of(plots, holds))
                houses.push_back(
                    house_at(plots.front(), centre, turn, pitch, static_cast<int>(column), static_cast<int>(row)));
        }
    }
    return houses;
}

// Ground with upright sides is level, and counts as built if it stands out of the sea.
void note_works(const Record& shape, Mark& mark) {
    const bool is_levelled = shape.has(key::ground::elevation) && mark.outline.feather == 1;
    if (mark.erases || is_levelled) mark.sets |= bit(Coast::bumps) | bit(Coast::built);
    if (shape.has(key::ground::height)) mark.sets |= bit(Coast::built);
    mark.values[Coast::built] =
        mark.values[Coast::structure] > 0 || (is_levelled && mark.values[Coast::elevation] > 0) ? 1 : 0;
}

class CoastMedium final : public Medium {
public:
    void paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const override {
        std::vector<Mark> marks = painted_marks(shape, scene, grid);
        if (shape.has(key::ground::houses) && !marks.empty()) marks = houses_on(marks, shape, grid);
        for (Mark& mark : marks) {
            note_works(shape, mark);
            painting.marks.push_back(std::move(mark));
        }
    }

    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        paint_terrain(scene, grid, painting);
        painting.background[Coast::natural] = painting.background[Coast::elevation];
        painting.background[Coast::tide].wash.value = static_cast<float>(scene.medium()[key::ground::tide]);
        painting.background[Coast::head].wash.value = static_cast<float>(head_of(scene));
    }

    void check(const Model& model, const MediumStats& stats) const override {
        if (stats.fastest > 0) return;
        const Scene& scene = model.scene();
        const Record& file = file_record(scene, key::ground::elevation);
        throw InputError(
            file.empty() ? scene.medium().origin(key::ground::elevation) : file.origin(key::file::path),
            fmt::format(
                "there is no water: the lowest ground is at {} and the sea at {}. Elevations are negative under "
                "the sea, so {}, or else raise the tide or add a dam",
                format_quantity(stats.low[Coast::elevation], Unit::metre),
                format_quantity(scene.medium()[key::ground::tide], Unit::metre),
                file.empty() ? "lower the elevation" : "a file of depths needs scale = -1"));
    }

    Texts review(const Model& model, const MediumStats& /*stats*/) const override {
        Texts warnings;
        for (const Record& source : model.scene().sources()) {
            const std::string doubt = key::surge::is_at_edge(source) ? doubt_about_edge_wave(model, source)
                                                                     : doubt_about_surge(model, source);
            if (!doubt.empty()) warnings.push_back(fmt::format("source \"{}\" {}", source[key::name], doubt));
        }
        return warnings;
    }

    Reference reference(const Scene& scene) const override {
        return {std::sqrt(Coast::gravity * usual_depth_of(scene))};
    }
    double slowest_speed(const Scene& scene) const override { return reference(scene).speed; }

    bool is_masked(const Material& material) const override { return still_depth_in(material) < 0; }

    MapRule map_rule(const Scene& scene) const override {
        return {.hold = 1, .threshold = static_cast<float>(arrival_height_of(scene))};
    }

    std::vector<Swatch> swatches(const Scene& scene, const Grid& grid) const override {
        const double depth = usual_depth_of(scene), tide = scene.medium()[key::ground::tide];
        const auto across = [&](double cells, double share) {
            return rounded(std::max(cells * grid.spacing, share * grid.size.x), 2);
        };
        const auto level = [&](double rise) {
            return std::clamp(rounded(tide + rise, 2), key::ground::elevation.range.low,
                              key::ground::elevation.range.high);
        };
        const double storey = rounded(std::min(0.3 * depth, 8.0), 2), soft = across(3, 0.05);
        return {
            {"Hill",
             "Land, with a slope around it.",
             {{&key::ground::elevation, level(0.6 * depth)}, {&key::shape::feather, soft}}},
            {"Bay",
             "Sea, with a slope around it.",
             {{&key::ground::elevation, level(-0.6 * depth)}, {&key::shape::feather, soft}}},
            {"Quay",
             "A level top with upright sides.",
             {{&key::ground::elevation, level(storey)}, {&key::shape::feather, 0.0}}},
            {"Houses",
             "A lattice of them, within the outline.",
             {{&key::ground::height, storey}, {&key::ground::houses, across(6, 0.015)}, {&key::shape::feather, 0.0}}},
            {"Forest", "Rough ground, which slows a flood.", {{&key::ground::manning, 0.12}}}};
    }
};

}  // namespace

const Medium& coast_medium() { return *part<CoastMedium>(); }

}  // namespace wt
